use std::sync::Arc;

use glam::{DVec3, IVec2, IVec3};

use super::{BiomeId, Chunk, DimensionId};
use crate::Block;

/// The blocks of a world before anything changes them.
///
/// Chunks are made again whenever they are needed, so the same position must always give the
/// same blocks.
pub trait Terrain: Send + Sync + 'static {
    /// Fills a chunk that starts as air.
    fn generate(&self, chunk: &mut Chunk);
}

impl<F: Fn(&mut Chunk) + Send + Sync + 'static> Terrain for F {
    fn generate(&self, chunk: &mut Chunk) {
        self(chunk);
    }
}

/// How a world's blocks and biomes look to one viewer. Keep the walkable shape: the host checks
/// movement and digging against the blocks as they are.
pub trait Look: Send + Sync + 'static {
    /// What the viewer sees at `at`.
    fn block(&self, at: IVec3, actual: Block) -> Block;

    /// The biome that the viewer sees at `(x, z)`.
    fn biome(&self, _x: i32, _z: i32, actual: BiomeId) -> BiomeId {
        actual
    }
}

/// The place where a world is played.
#[derive(Clone)]
#[non_exhaustive]
pub struct Scene {
    /// Its height and sky.
    pub dimension: DimensionId,
    /// Its biome, where the terrain sets no other.
    pub biome: BiomeId,
    /// Where players appear.
    pub spawn: DVec3,
    /// Where they face as they appear.
    pub spawn_yaw: f32,
    /// The furthest that chunks are sent, in chunks, if less than the proxy's setting.
    pub view_distance: u8,
    terrain: Arc<dyn Terrain>,
}

impl Scene {
    /// A scene whose players appear at `spawn`, facing +z.
    pub fn new(
        dimension: DimensionId,
        biome: BiomeId,
        terrain: impl Terrain,
        spawn: DVec3,
    ) -> Self {
        let terrain = Arc::new(terrain);
        Self { dimension, biome, spawn, spawn_yaw: 0.0, view_distance: u8::MAX, terrain }
    }

    /// Sets where players face as they appear.
    #[must_use]
    pub fn facing(self, spawn_yaw: f32) -> Self {
        Self { spawn_yaw, ..self }
    }

    /// Sends fewer chunks, for a small or foggy place.
    #[must_use]
    pub fn view_distance(self, view_distance: u8) -> Self {
        Self { view_distance: view_distance.max(2), ..self }
    }

    /// A chunk as the terrain makes it.
    pub fn generate(&self, position: IVec2) -> Chunk {
        let mut chunk = Chunk::new(position, self.dimension, self.biome);
        self.terrain.generate(&mut chunk);
        chunk
    }
}
