//! The blocks and biomes of a shot, in one array that is quick to look around in.

use std::collections::HashMap;
use std::hash::DefaultHasher;

use indicatif::ProgressIterator;
use vestibule_api::glam::{IVec2, IVec3, Vec3, Vec3Swizzles, ivec2, ivec3};
use vestibule_api::{Biome, Block, Chunk};
use vestibule_model::ChunkExt;
use vestibule_wire::LightProfile;

use super::Shot;
use super::lighting::Lighting;
use super::paint::Paints;
use crate::progress;

/// How much ground shows under the lowest of the surface.
const FOUNDATION: i32 = 6;

pub(super) struct Volume<'a> {
    pub(super) min: IVec3,
    pub(super) max: IVec3,
    pub(super) ceiling: Option<i32>,
    pub(super) paints: Paints,
    lighting: Lighting<'a>,
    /// The lowest height of the dimension.
    bottom: i32,
    /// Row by row, along x.
    columns: Vec<Column<'a>>,
}

#[derive(Clone)]
struct Column<'a> {
    /// From the bottom to the last that is drawn.
    blocks: Vec<Block>,
    biome: &'a Biome,
}

impl<'a> Volume<'a> {
    pub(super) fn read(shot: &Shot<'a>) -> Self {
        let (min, max) = (shot.area.min.min(shot.area.max), shot.area.min.max(shot.area.max));
        let biome = &shot.declared.biomes[shot.scene.biome.index()];
        let empty = Column { blocks: Vec::new(), biome };
        let mut volume = Self {
            min: ivec3(min.x, 0, min.y),
            max: ivec3(max.x, 0, max.y),
            ceiling: shot.ceiling,
            paints: Paints::default(),
            lighting: Lighting::new(&shot.declared.dimensions[shot.scene.dimension.index()]),
            bottom: shot.scene.dimension.min_y(),
            columns: vec![empty; (max - min + 1).element_product() as usize],
        };
        // The chunks next to the area light its edge.
        let (first, last) = (Chunk::containing(volume.min) - 1, Chunk::containing(volume.max) + 1);
        let positions =
            (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| ivec2(x, z)));
        let bar = progress::bar("Generating", (last - first + 1).element_product() as u64);
        let mut profiles = HashMap::new();
        for position in positions.progress_with(bar) {
            let mut chunk = match shot.stage {
                Some((stage, _)) => stage.chunk(position).into_owned(),
                None => shot.scene.generate(position),
            };
            if let Some(look) = shot.look {
                chunk.repaint(look, &mut DefaultHasher::new());
            }
            volume.copy(&chunk, shot);
            profiles.insert(position, LightProfile::of(&chunk));
        }
        volume.lighting.light(&profiles);
        volume.trim(shot.floor);
        volume
    }

    fn copy(&mut self, chunk: &Chunk, shot: &Shot<'a>) {
        let ceiling = shot.ceiling.unwrap_or(i32::MAX).min(chunk.max().y);
        for (x, z) in chunk.columns() {
            let Some(index) = self.index(ivec2(x, z)) else { continue };
            let mut blocks: Vec<_> =
                (self.bottom..=ceiling).map(|y| chunk.get(ivec3(x, y, z))).collect();
            blocks.iter().for_each(|block| self.paints.learn(*block));
            let top = blocks.iter().rposition(|block| self.paints.of(*block).is_some());
            blocks.truncate(top.map_or(0, |top| top + 1));
            blocks.shrink_to_fit();

            let biome = chunk.biomes()[((z & 12) | (x & 15) >> 2) as usize];
            self.columns[index] = Column { blocks, biome: &shot.declared.biomes[biome.index()] };
        }
    }

    /// Leaves out the sky, and the depths under the lowest ground.
    fn trim(&mut self, floor: Option<i32>) {
        let columns = || self.columns.iter().map(|column| &column.blocks);
        let surfaces = columns().filter_map(|blocks| blocks.iter().rposition(|b| b.blocks_light()));
        let under_ground = self.bottom + (surfaces.min().unwrap_or(0) as i32 - FOUNDATION).max(0);
        self.min.y = floor.unwrap_or(under_ground);
        self.max.y = self.bottom + columns().map(Vec::len).max().unwrap_or(0) as i32 - 1;
    }

    /// Air, outside the volume.
    pub(super) fn block(&self, at: IVec3) -> Block {
        let column = self.index(at.xz()).map(|index| &self.columns[index]);
        column
            .and_then(|column| column.blocks.get((at.y - self.bottom) as usize))
            .copied()
            .unwrap_or_default()
    }

    pub(super) fn is_opaque(&self, at: IVec3) -> bool {
        self.paints.of(self.block(at)).is_some_and(|paint| paint.hides_neighbours)
    }

    /// The light on whatever is at `at`, as a player sees it from `biome`.
    pub(super) fn light(&self, at: IVec3, biome: &Biome) -> Vec3 {
        self.lighting.at(at, biome)
    }

    /// The biome of a column, unless it is outside.
    pub(super) fn biome(&self, at: IVec3) -> Option<&'a Biome> {
        self.index(at.xz()).map(|index| self.columns[index].biome)
    }

    pub(super) fn middle_biome(&self) -> &'a Biome {
        self.biome(self.min + (self.max - self.min) / 2).expect("the middle is inside")
    }

    fn index(&self, column: IVec2) -> Option<usize> {
        let (x, z) = (column.x - self.min.x, column.y - self.min.z);
        let (width, depth) = (self.max.x - self.min.x + 1, self.max.z - self.min.z + 1);
        ((0..width).contains(&x) && (0..depth).contains(&z)).then(|| (z * width + x) as usize)
    }
}
