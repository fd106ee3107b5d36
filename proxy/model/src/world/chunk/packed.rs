use glam::IVec2;

use super::{BlockEntities, Chunk, Section};
use crate::{BiomeId, Block};

/// A [`Chunk`] as runs of one block, to be kept for later in a fraction of the memory.
#[derive(Debug)]
pub struct PackedChunk {
    position: IVec2,
    min_y: i32,
    sections: Vec<Box<[Run]>>,
    biomes: [BiomeId; 16],
    block_entities: BlockEntities,
}

/// A block, and how many times it repeats.
type Run = (Block, u16);

impl PackedChunk {
    /// Packs a chunk.
    pub fn new(chunk: &Chunk) -> Self {
        let sections = chunk.sections.iter().map(pack).collect();
        let Chunk { position, min_y, biomes, .. } = *chunk;
        Self { position, min_y, sections, biomes, block_entities: chunk.block_entities.clone() }
    }

    /// The chunk as it was.
    pub fn unpack(&self) -> Chunk {
        let sections = self.sections.iter().map(|runs| unpack(runs)).collect();
        let Self { position, min_y, biomes, .. } = *self;
        Chunk { position, min_y, sections, biomes, block_entities: self.block_entities.clone() }
    }
}

fn pack(section: &Section) -> Box<[Run]> {
    let blocks = match section {
        Section::Uniform(block) => return Box::new([(*block, 4096)]),
        Section::Mixed(blocks) => blocks,
    };
    let (mut runs, mut run) = (Vec::new(), (blocks[0], 0));
    for row in blocks.as_chunks::<16>().0 {
        // With no early exit, this is a few vector operations.
        if row.iter().fold(true, |same, block| same & (*block == run.0)) {
            run.1 += 16;
            continue;
        }
        for &block in row {
            if block != run.0 {
                runs.push(std::mem::replace(&mut run, (block, 0)));
            }
            run.1 += 1;
        }
    }
    runs.push(run);
    runs.into()
}

fn unpack(runs: &[Run]) -> Section {
    let (mut section, mut start) = (Section::Uniform(runs[0].0), usize::from(runs[0].1));
    for &(block, length) in &runs[1..] {
        section.blocks_mut()[start..][..length.into()].fill(block);
        start += usize::from(length);
    }
    section
}
