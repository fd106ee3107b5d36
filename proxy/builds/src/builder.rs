//! What every format's reader writes into.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use glam::{IVec2, IVec3};
use vestibule_model::{Block, BlockEntity, Chunk};

use crate::block_entity;
use crate::bounds::Bounds;
use crate::error::{BuildError, Result};
use crate::grid::Grid;
use crate::limits::{MAX_BLOCK_ENTITY_BYTES, MAX_SECTION_WRITES};
use crate::nbt::Compound;
use crate::section::{CELLS, PackedSection, Packer, cell};
use crate::state::{Palette, UnknownBlocks};

/// All that was read of a build.
pub(crate) struct Contents {
    pub(crate) bounds: Bounds,
    pub(crate) grid: Grid,
    /// By chunk, and then by block.
    pub(crate) block_entities: HashMap<IVec2, HashMap<IVec3, Arc<BlockEntity>>>,
    /// Where whoever saved it stood, or the spawn of its world.
    pub(crate) origin: Option<IVec3>,
    pub(crate) warnings: Vec<String>,
    pub(crate) digest: u64,
}

pub(crate) struct Builder {
    bounds: Bounds,
    grid: Grid,
    block_entities: HashMap<IVec2, HashMap<IVec3, Arc<BlockEntity>>>,
    unknown: UnknownBlocks,
    packer: Packer,
    section_writes: usize,
    block_entity_bytes: usize,
    digest: DefaultHasher,
}

impl Builder {
    pub(crate) fn new(bounds: Bounds) -> Self {
        let (grid, block_entities, unknown, digest) = Default::default();
        let (packer, section_writes, block_entity_bytes) = (Packer::new(), 0, 0);
        Self {
            bounds,
            grid,
            block_entities,
            unknown,
            packer,
            section_writes,
            block_entity_bytes,
            digest,
        }
    }

    /// Has `write` change the section at `position`, which counts sections.
    pub(crate) fn edit(
        &mut self,
        position: IVec3,
        write: impl FnOnce(&mut [Block; CELLS]) -> Result<()>,
    ) -> Result<()> {
        self.section_writes += 1;
        if self.section_writes > MAX_SECTION_WRITES {
            let what = "sections of 16 blocks a side in its regions";
            return Err(BuildError::TooMany(MAX_SECTION_WRITES as u64, what));
        }
        let known = self.grid.section(position);
        let mut blocks = known.map_or([Block::AIR; CELLS], PackedSection::blocks);
        write(&mut blocks)?;
        self.grid.set_section(position, self.packer.pack(&blocks));
        Ok(())
    }

    /// Has `write` fill each piece of each row of `area`, given where it starts. The pieces of one
    /// row come in the order of x.
    pub(crate) fn fill(
        &mut self,
        area: Bounds,
        mut write: impl FnMut(IVec3, &mut [Block]) -> Result<()>,
    ) -> Result<()> {
        area.sections().positions().try_for_each(|position| {
            let part = area.intersection(Bounds::of_section(position));
            let length = part.size().x as usize;
            self.edit(position, |blocks| {
                part.rows().try_for_each(|start| write(start, &mut blocks[cell(start)..][..length]))
            })
        })
    }

    /// Counts the unknown blocks that were taken from a palette.
    pub(crate) fn tally(&mut self, palette: &Palette) {
        self.unknown.add(palette);
    }

    /// Keeps what shows of the data of a block that has been written.
    pub(crate) fn add_block_entity(
        &mut self,
        at: IVec3,
        data: Compound<'_>,
        data_version: i32,
    ) -> Result<()> {
        let Some(entity) = block_entity::read(self.grid.block(at), data, data_version) else {
            return Ok(());
        };
        self.block_entity_bytes += entity.weight();
        if self.block_entity_bytes > MAX_BLOCK_ENTITY_BYTES {
            let what = "MiB of signs, heads and banners";
            return Err(BuildError::TooMany(MAX_BLOCK_ENTITY_BYTES as u64 >> 20, what));
        }
        let mut bytes = Vec::new();
        data.write(&mut bytes);
        (at, bytes).hash(&mut self.digest);
        self.block_entities.entry(Chunk::containing(at)).or_default().insert(at, Arc::new(entity));
        Ok(())
    }

    pub(crate) fn finish(self, origin: Option<IVec3>) -> Contents {
        let Self { bounds, grid, block_entities, unknown, mut digest, .. } = self;
        (bounds, &grid, origin).hash(&mut digest);
        let (warnings, digest) = (unknown.into_warnings(), digest.finish());
        Contents { bounds, grid, block_entities, origin, warnings, digest }
    }
}
