//! Paletted containers: the blocks or biomes of a section, in as few bits as they allow.

use std::cell::RefCell;

use vestibule_model::{BiomeId, Block, Section};

use crate::prelude::*;
use crate::registry::BiomeIds;
use crate::world::uniform::sole;

const MIN_BLOCK_BITS: usize = 4;
const MAX_BLOCK_BITS: usize = 8;
const MAX_BIOME_BITS: usize = 3;
const UNSEEN: u16 = u16::MAX;

/// The distinct blocks of one section at a time, and which of them is where.
pub(super) struct Palette {
    pub(super) blocks: Vec<Block>,
    /// An index into `blocks` for each position. Meaningless when there is only one block.
    pub(super) indices: Box<[u16; 4096]>,
    /// The index of each block state, or [`UNSEEN`].
    index_of: Vec<u16>,
}

impl Palette {
    /// Lends this thread's palette, whose tables are too large to set up for each chunk.
    pub(super) fn with(use_palette: impl FnOnce(&mut Self)) {
        thread_local! {
            static PALETTE: RefCell<Palette> = RefCell::new(Palette {
                blocks: Vec::new(),
                indices: Box::new([0; 4096]),
                index_of: vec![UNSEEN; Block::all().len()],
            });
        }
        PALETTE.with_borrow_mut(use_palette);
    }

    pub(super) fn index(&mut self, section: &Section) {
        for block in self.blocks.drain(..) {
            self.index_of[block.index()] = UNSEEN;
        }
        let blocks = match section {
            Section::Uniform(block) => return self.blocks.push(*block),
            Section::Mixed(blocks) => blocks,
        };
        let mut index_of = |block: Block| {
            let known = &mut self.index_of[block.index()];
            if *known == UNSEEN {
                *known = self.blocks.len() as u16;
                self.blocks.push(block);
            }
            *known
        };
        let layers = blocks.as_chunks::<256>().0.iter().zip(self.indices.as_chunks_mut().0);
        for (blocks, indices) in layers {
            match sole(blocks) {
                Some(block) => *indices = [index_of(block); 256],
                None => blocks.iter().zip(indices).for_each(|(block, at)| *at = index_of(*block)),
            }
        }
    }

    pub(super) fn put(&self, out: &mut Vec<u8>, protocol: &Protocol) {
        let id = |index: usize| protocol.state_id(self.blocks[index]);
        let ids = (0..self.blocks.len()).map(id);
        match bits_for(self.blocks.len()) {
            0 => put_single(out, id(0)),
            bits @ ..=MAX_BLOCK_BITS => {
                put_indexed(out, bits.max(MIN_BLOCK_BITS), ids, &*self.indices)
            }
            _ => put_direct(out, bits_for(protocol.state_count()), &*self.indices, id),
        }
    }
}

/// The container that every section of a chunk shares.
pub(super) fn put_biomes(
    out: &mut Vec<u8>,
    columns: &[BiomeId; 16],
    ids: BiomeIds,
    protocol: &Protocol,
) {
    let columns = columns.map(|biome| ids.of(biome));
    let mut palette = columns.to_vec();
    palette.sort_unstable();
    palette.dedup();
    if let [only] = palette[..] {
        return put_single(out, only);
    }
    let is_per_block = protocol.has(Change::BiomePerBlock);
    if is_per_block {
        // It is not known how a wider palette is laid out.
        palette.truncate(1 << MAX_BIOME_BITS);
    }
    let places = columns.map(|id| palette.binary_search(&id).unwrap_or(0) as u16);
    let indices: Vec<u16> = match is_per_block {
        true => (0..4096).map(|block| places[block >> 4 & 0b1100 | block >> 2 & 0b11]).collect(),
        false => places.repeat(4),
    };
    match bits_for(palette.len()) {
        bits @ ..=MAX_BIOME_BITS => put_indexed(out, bits, palette.into_iter(), &indices),
        _ => put_direct(out, bits_for(ids.count()), &indices, |index| palette[index]),
    }
}

fn put_single(out: &mut Vec<u8>, id: u16) {
    out.put_u8(0);
    out.put_varint(id.into());
}

fn put_indexed(
    out: &mut Vec<u8>,
    bits: usize,
    ids: impl ExactSizeIterator<Item = u16>,
    indices: &[u16],
) {
    out.put_u8(bits as u8);
    out.put_list(ids, |out, id| out.put_varint(id.into()));
    put_packed(out, bits, indices, |index| index);
}

fn put_direct(out: &mut Vec<u8>, bits: usize, indices: &[u16], id: impl Fn(usize) -> u16) {
    out.put_u8(bits as u8);
    put_packed(out, bits, indices, |index| id(index.into()));
}

/// Packs values into longs from the lowest bit up. None spans two longs.
pub(super) fn put_packed(out: &mut Vec<u8>, bits: usize, values: &[u16], map: impl Fn(u16) -> u16) {
    for values in values.chunks(64 / bits) {
        let long = values.iter().rfold(0, |long, value| long << bits | u64::from(map(*value)));
        out.extend_from_slice(&long.to_be_bytes());
    }
}

fn bits_for(distinct: usize) -> usize {
    distinct.next_power_of_two().ilog2() as usize
}
