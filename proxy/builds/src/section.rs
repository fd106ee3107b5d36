//! A cube of 16 blocks a side, as a palette and indices into it.

use glam::IVec3;
use vestibule_model::{Block, Section};

pub(crate) const CELLS: usize = 4096;

/// Where a block is in its section.
pub(crate) fn cell(at: IVec3) -> usize {
    ((at.y & 15) << 8 | (at.z & 15) << 4 | at.x & 15) as usize
}

/// The reverse, from the section's lowest corner.
pub(crate) fn offset(cell: usize) -> IVec3 {
    IVec3::new(cell as i32 & 15, cell as i32 >> 8, cell as i32 >> 4 & 15)
}

#[derive(Hash)]
pub(crate) struct PackedSection {
    palette: Box<[Block]>,
    /// Of an index. It is a power of two, so none lies across two words.
    bits: usize,
    /// None if there is only one block.
    words: Box<[u64]>,
}

impl PackedSection {
    pub(crate) fn palette(&self) -> &[Block] {
        &self.palette
    }

    pub(crate) fn memory(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.palette) + size_of_val(&*self.words)
    }

    #[inline]
    pub(crate) fn get(&self, cell: usize) -> Block {
        let bit = cell * self.bits;
        let word = self.words.get(bit / 64).copied().unwrap_or(0);
        self.palette[(word >> (bit % 64)) as usize & ((1 << self.bits) - 1)]
    }

    pub(crate) fn blocks(&self) -> [Block; CELLS] {
        std::array::from_fn(|cell| self.get(cell))
    }

    pub(crate) fn unpack(&self) -> Section {
        match *self.palette {
            [only] => Section::Uniform(only),
            _ => Section::Mixed(Box::new(self.blocks())),
        }
    }
}

/// Packs sections. It has a slot for every block, which is empty between them.
pub(crate) struct Packer(Vec<Option<u16>>);

impl Packer {
    pub(crate) fn new() -> Self {
        Self(vec![None; Block::all().len()])
    }

    pub(crate) fn pack(&mut self, blocks: &[Block; CELLS]) -> PackedSection {
        let mut palette = Vec::new();
        let indices = blocks.map(|block| {
            *self.0[block.index()].get_or_insert_with(|| {
                palette.push(block);
                palette.len() as u16 - 1
            })
        });
        palette.iter().for_each(|block| self.0[block.index()] = None);

        let bits = index_bits(palette.len()).next_power_of_two();
        let word =
            |indices: &[u16]| indices.iter().rfold(0, |all, it| all << bits | u64::from(*it));
        let words = match palette.len() {
            1 => Box::default(),
            _ => indices.chunks(64 / bits).map(word).collect(),
        };
        PackedSection { palette: palette.into(), bits, words }
    }
}

/// The fewest bits that can index a palette.
pub(crate) fn index_bits(palette_length: usize) -> usize {
    palette_length.next_power_of_two().ilog2() as usize
}
