//! A chunk's light as its packet has it: a nibble for each block, in the sections that have any.

use crate::prelude::*;
use crate::world::light::{BRIGHT, ChunkLight, DARK, Levels};

const SECTION_BYTES: usize = 2048;

pub(super) fn put(out: &mut Vec<u8>, light: &ChunkLight, protocol: &Protocol) {
    let kinds = [&light.sky, &light.lamps].map(|levels| levels.as_chunks::<16>().0);
    let is_lit = |section: &[Levels; 16]| *section != [[DARK; 4]; 16];
    for lit in [true, false] {
        for sections in kinds {
            put_mask(out, sections.iter().map(|section| is_lit(section) == lit), protocol);
        }
    }
    for sections in kinds {
        let lit: Vec<_> = sections.iter().filter(|section| is_lit(section)).collect();
        out.put_list(lit, put_section);
    }
}

/// A bit set of sections, in which bit 0 is the one under the world.
fn put_mask(out: &mut Vec<u8>, sections: impl Iterator<Item = bool>, protocol: &Protocol) {
    let width = if protocol.has(Change::ByteBitSets) { 8 } else { 64 };
    let mut words = Vec::new();
    for (bit, _) in (1..).zip(sections).filter(|(_, set)| *set) {
        words.resize(bit / width + 1, 0);
        words[bit / width] |= 1 << (bit % width);
    }
    out.put_list(words, |out, word| out.put_uint(word, width / 8));
}

fn put_section(out: &mut Vec<u8>, section: &[Levels; 16]) {
    out.put_count(SECTION_BYTES);
    for planes in section {
        if *planes == [BRIGHT; 4] {
            out.extend_from_slice(&[u8::MAX; SECTION_BYTES / 16]);
            continue;
        }
        let nibbles = |z: usize| (0..4).fold(0, |row, bit| row | spread(planes[bit][z]) << bit);
        let rows: [[u8; 8]; 16] = std::array::from_fn(|z| u64::to_le_bytes(nibbles(z)));
        out.extend_from_slice(rows.as_flattened());
    }
}

/// Moves bit `n` to bit `4n`.
fn spread(row: u16) -> u64 {
    let row = u64::from(row);
    let row = (row | row << 24) & 0x0000_00ff_0000_00ff;
    let row = (row | row << 12) & 0x000f_000f_000f_000f;
    let row = (row | row << 6) & 0x0303_0303_0303_0303;
    (row | row << 3) & 0x1111_1111_1111_1111
}
