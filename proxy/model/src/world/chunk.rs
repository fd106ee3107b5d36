mod packed;

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::sync::Arc;

use glam::{IVec2, IVec3};

use super::{BiomeId, BlockEntity, DimensionId, Look};
use crate::Block;

pub use self::packed::PackedChunk;

/// A column of the world, 16 blocks square, for a [`Terrain`](super::Terrain) to fill.
///
/// All positions are the world's own, and those outside the chunk are ignored. So a structure
/// that crosses chunks is simply drawn whole into each of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    position: IVec2,
    min_y: i32,
    sections: Vec<Section>,
    biomes: [BiomeId; 16],
    block_entities: BlockEntities,
}

/// By position. One outlasts its block, so that a sign that is put back has its text again.
type BlockEntities = BTreeMap<[i32; 3], Arc<BlockEntity>>;

/// A cube of 16 blocks a side, indexed by `y << 8 | z << 4 | x`.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Section {
    Uniform(Block),
    Mixed(Box<[Block; 4096]>),
}

impl Chunk {
    /// A chunk of air. `position` counts chunks, not blocks.
    pub fn new(position: IVec2, dimension: DimensionId, biome: BiomeId) -> Self {
        let sections = vec![Section::Uniform(Block::AIR); usize::from(dimension.height / 16)];
        let (min_y, block_entities) = (dimension.min_y(), BlockEntities::new());
        Self { position, min_y, sections, biomes: [biome; 16], block_entities }
    }

    /// The position of the chunk that holds a block.
    pub fn containing(block: IVec3) -> IVec2 {
        IVec2::new(block.x >> 4, block.z >> 4)
    }

    /// Where it is, in chunks.
    pub fn position(&self) -> IVec2 {
        self.position
    }

    /// Its lowest block on every axis.
    pub fn min(&self) -> IVec3 {
        IVec3::new(self.position.x << 4, self.min_y, self.position.y << 4)
    }

    /// Its highest block on every axis.
    pub fn max(&self) -> IVec3 {
        self.min() + IVec3::new(15, self.sections.len() as i32 * 16 - 1, 15)
    }

    /// The `(x, z)` of each of its 256 columns.
    pub fn columns(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let min = self.min();
        (0..256).map(move |index| (min.x + index % 16, min.z + index / 16))
    }

    /// The block at `at`; air outside the chunk.
    pub fn get(&self, at: IVec3) -> Block {
        if self.holds(at) { self.sections[self.level(at.y)].get(index(at)) } else { Block::AIR }
    }

    /// Places a block.
    pub fn set(&mut self, at: IVec3, block: Block) {
        if self.holds(at) {
            let level = self.level(at.y);
            self.sections[level].blocks_mut()[index(at)] = block;
        }
    }

    /// Fills the box from `min` to `max`, both included.
    pub fn fill(&mut self, min: IVec3, max: IVec3, block: Block) {
        let (min, max) = (min.max(self.min()), max.min(self.max()));
        if min.cmpgt(max).any() {
            return;
        }
        for level in self.level(min.y)..=self.level(max.y) {
            let bottom = self.min_y + level as i32 * 16;
            let (low, high) = (min.y.max(bottom), max.y.min(bottom + 15));
            let section = &mut self.sections[level];
            if (max.x - min.x, high - low, max.z - min.z) == (15, 15, 15) {
                *section = Section::Uniform(block);
                continue;
            }
            let blocks = section.blocks_mut();
            // Terrain is mostly laid a column at a time.
            if (min.x, min.z) == (max.x, max.z) {
                let column = index(min.with_y(low))..=index(min.with_y(high));
                blocks[column].iter_mut().step_by(256).for_each(|slot| *slot = block);
                continue;
            }
            for y in low..=high {
                for z in min.z..=max.z {
                    let row = index(IVec3::new(min.x, y, z))..=index(IVec3::new(max.x, y, z));
                    blocks[row].fill(block);
                }
            }
        }
    }

    /// Sets the biome of the 4 by 4 columns that include `(x, z)`.
    pub fn set_biome(&mut self, x: i32, z: i32, biome: BiomeId) {
        if self.holds(IVec3::new(x, self.min_y, z)) {
            self.biomes[((z & 12) | (x & 15) >> 2) as usize] = biome;
        }
    }

    fn holds(&self, at: IVec3) -> bool {
        Self::containing(at) == self.position && (self.min_y..=self.max().y).contains(&at.y)
    }

    /// The index of the section at a height that the chunk has.
    fn level(&self, y: i32) -> usize {
        (y - self.min_y) as usize / 16
    }
}

impl Section {
    fn get(&self, index: usize) -> Block {
        match self {
            Self::Uniform(block) => *block,
            Self::Mixed(blocks) => blocks[index],
        }
    }

    fn blocks_mut(&mut self) -> &mut [Block; 4096] {
        match self {
            Self::Mixed(blocks) => blocks,
            Self::Uniform(block) => {
                *self = Self::Mixed(Box::new([*block; 4096]));
                self.blocks_mut()
            }
        }
    }
}

fn index(at: IVec3) -> usize {
    ((at.y & 15) << 8 | (at.z & 15) << 4 | at.x & 15) as usize
}

/// What the proxy needs of a chunk, to send it.
pub trait ChunkExt: Sized {
    /// From the bottom up.
    fn sections(&self) -> &[Section];

    /// Indexed by `z / 4 << 2 | x / 4`, and the same at every height.
    fn biomes(&self) -> &[BiomeId; 16];

    /// Replaces the section that includes the height `y`.
    fn set_section(&mut self, y: i32, section: Section);

    /// What the block at `at` shows, if it is a sign, a head or a banner that has been given any.
    fn block_entity(&self, at: IVec3) -> Option<&BlockEntity>;

    /// It shows whenever a block that it suits is at `at`.
    fn set_block_entity(&mut self, at: IVec3, entity: Arc<BlockEntity>);

    /// Changes this copy of a chunk into what a viewer with `look` sees, and tells `changes` of
    /// each difference.
    fn repaint(&mut self, look: &dyn Look, changes: &mut impl Hasher);
}

impl ChunkExt for Chunk {
    fn sections(&self) -> &[Section] {
        &self.sections
    }

    fn biomes(&self) -> &[BiomeId; 16] {
        &self.biomes
    }

    fn set_section(&mut self, y: i32, section: Section) {
        if self.holds(self.min().with_y(y)) {
            let level = self.level(y);
            self.sections[level] = section;
        }
    }

    fn block_entity(&self, at: IVec3) -> Option<&BlockEntity> {
        let entity = self.block_entities.get(&at.to_array())?;
        entity.suits(self.get(at)).then_some(entity)
    }

    fn set_block_entity(&mut self, at: IVec3, entity: Arc<BlockEntity>) {
        if self.holds(at) {
            self.block_entities.insert(at.to_array(), entity);
        }
    }

    fn repaint(&mut self, look: &dyn Look, changes: &mut impl Hasher) {
        let min = self.min();
        for (level, section) in (0..).zip(&mut self.sections) {
            for index in 0..4096 {
                let at = min + IVec3::new(index & 15, level << 4 | index >> 8, index >> 4 & 15);
                let actual = section.get(index as usize);
                let shown = look.block(at, actual);
                if shown != actual {
                    section.blocks_mut()[index as usize] = shown;
                    changes.write_i32(level << 12 | index);
                    changes.write_usize(shown.index());
                }
            }
        }
        for (cell, biome) in (0..).zip(&mut self.biomes) {
            let shown = look.biome(min.x + cell % 4 * 4, min.z + cell / 4 * 4, *biome);
            if std::mem::replace(biome, shown) != shown {
                changes.write_i32(!cell);
                changes.write_usize(shown.index());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{Dimension, Sky, block};

    fn corner() -> impl Strategy<Value = IVec3> {
        (-24..8, -24..40, 8..40).prop_map(IVec3::from)
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(32))]

        #[test]
        fn a_fill_covers_its_box_and_no_more_even_once_packed(min in corner(), max in corner(), is_column: bool, is_sunk: bool) {
            let max = if is_column { min.with_y(max.y) } else { max };
            let bottom = if is_sunk { -16 } else { 0 };
            let dimension = DimensionId::new(0, &Dimension::new("test", 32, Sky::Day).starting_at(bottom));
            let mut chunk = Chunk::new(IVec2::new(-1, 1), dimension, BiomeId::new(0));
            chunk.fill(min, max, block!("stone"));
            let chunk = PackedChunk::new(&chunk).unpack();
            for (x, z) in chunk.columns() {
                for at in (bottom..bottom + 32).map(|y| IVec3::new(x, y, z)) {
                    let inside = at.cmpge(min).all() && at.cmple(max).all();
                    prop_assert_eq!(chunk.get(at) == block!("stone"), inside);
                }
            }
        }
    }
}
