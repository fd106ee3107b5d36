use std::sync::Arc;

use glam::{DVec3, IVec2, IVec3};
use serde::Deserialize;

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

/// What a click does to a door, a trapdoor or a fence gate that is not of iron.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Doors {
    /// Nothing: it stays as the world has it.
    #[default]
    Fixed,
    /// It moves for the player who clicked, and goes back once they have left it. Those nearby see
    /// a door or a gate open, but nobody can shut one on another or take a trapdoor from under
    /// them. The stage's blocks do not change. This suits a lobby.
    Personal,
    /// It moves for everyone and stays so, as in the game.
    Shared,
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
    /// Whether players can open doors.
    pub doors: Doors,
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
        let (doors, terrain) = (Doors::default(), Arc::new(terrain));
        Self { dimension, biome, spawn, spawn_yaw: 0.0, view_distance: u8::MAX, doors, terrain }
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

    /// Sets what a click does to doors, trapdoors and fence gates.
    #[must_use]
    pub fn doors(self, doors: Doors) -> Self {
        Self { doors, ..self }
    }

    /// A chunk as the terrain makes it.
    pub fn generate(&self, position: IVec2) -> Chunk {
        let mut chunk = Chunk::new(position, self.dimension, self.biome);
        self.terrain.generate(&mut chunk);
        chunk
    }
}
