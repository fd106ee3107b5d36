//! A build's blocks, by section.

use std::collections::BTreeMap;

use glam::{IVec2, IVec3};
use vestibule_model::Block;

use crate::section::{CELLS, PackedSection, cell, offset};

/// The sections that are not all air. They go by x, z and y, so a chunk's are together.
#[derive(Default, Hash)]
pub(crate) struct Grid(BTreeMap<[i32; 3], PackedSection>);

impl Grid {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn memory(&self) -> usize {
        self.0.values().map(PackedSection::memory).sum()
    }

    pub(crate) fn block(&self, at: IVec3) -> Block {
        self.section(at >> 4).map_or(Block::AIR, |section| section.get(cell(at)))
    }

    pub(crate) fn section(&self, position: IVec3) -> Option<&PackedSection> {
        self.0.get(&key(position))
    }

    pub(crate) fn set_section(&mut self, position: IVec3, section: PackedSection) {
        match section.palette() {
            [Block::AIR] => self.0.remove(&key(position)),
            _ => self.0.insert(key(position), section),
        };
    }

    /// A chunk's sections from the bottom, each with the y of its lowest blocks.
    pub(crate) fn chunk(&self, position: IVec2) -> impl Iterator<Item = (i32, &PackedSection)> {
        let [first, last] = [i32::MIN, i32::MAX].map(|y| [position.x, position.y, y]);
        self.0.range(first..=last).map(|([.., y], section)| (y * 16, section))
    }

    /// Only the sections whose palette has a wanted block are searched.
    pub(crate) fn find(
        &self,
        is_wanted: impl Fn(Block) -> bool,
    ) -> impl Iterator<Item = (IVec3, Block)> {
        self.0.iter().flat_map(move |(&[x, z, y], section)| {
            let mut wanted = section.palette().to_vec();
            wanted.retain(|block| !block.is_air() && is_wanted(*block));
            wanted.sort_unstable();
            let cells = 0..if wanted.is_empty() { 0 } else { CELLS };
            cells
                .map(move |cell| (IVec3::new(x, y, z) * 16 + offset(cell), section.get(cell)))
                .filter(move |(_, block)| wanted.binary_search(block).is_ok())
        })
    }
}

fn key(section: IVec3) -> [i32; 3] {
    [section.x, section.z, section.y]
}
