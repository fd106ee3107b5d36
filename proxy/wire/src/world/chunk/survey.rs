//! What a chunk's blocks are like, as one bit for each block.

use vestibule_model::Block;

use super::block_entity::BlockEntity;
use super::palette::Palette;
use crate::prelude::*;
use crate::world::light::{Layer, columns};
use crate::world::uniform::sole;

/// Each mask has a [`Layer`] for every height, from the bottom.
#[derive(Default)]
pub(super) struct Survey {
    /// Anything but air.
    pub(super) present: Vec<Layer>,
    /// What stops a fall or the rain.
    pub(super) blocking: Vec<Layer>,
    pub(super) block_entities: Vec<BlockEntity>,
}

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) x: u8,
    pub(super) y: u16,
    pub(super) z: u8,
}

/// What matters of one block of a palette.
struct Traits {
    /// Four flags, 16 bits apart, so that one shift and one `|` add a block to a row of each mask.
    lanes: u64,
    block_entity: Option<u32>,
}

impl Survey {
    /// Adds the next section up, and counts its blocks that are not air and that hold a fluid.
    pub(super) fn add(&mut self, palette: &Palette, protocol: &Protocol) -> (u16, u16) {
        let traits: Vec<_> =
            palette.blocks.iter().map(|block| Traits::of(*block, protocol)).collect();
        let (mut present_count, mut fluid_count) = (0, 0);
        for layer in palette.indices.as_chunks::<256>().0 {
            let y = self.present.len() as u16;
            let traits_at = |x: usize, z: usize| match &traits[..] {
                [only] => only,
                traits => &traits[usize::from(layer[z << 4 | x])],
            };
            let only = if traits.len() == 1 { Some(0) } else { sole(layer) };
            let [present, blocking, fluid, notable] = match only {
                Some(index) => {
                    let lanes = traits[usize::from(index)].lanes * 0xffff;
                    std::array::from_fn(|lane| [(lanes >> (16 * lane)) as u16; 16])
                }
                None => {
                    let row = |z| (0..16).rfold(0, |row, x| row << 1 | traits_at(x, z).lanes);
                    let rows: [u64; 16] = std::array::from_fn(row);
                    std::array::from_fn(|lane| rows.map(|row| (row >> (16 * lane)) as u16))
                }
            };

            present_count += count(&present);
            fluid_count += count(&fluid);
            self.present.push(present);
            self.blocking.push(blocking);
            for (z, row) in notable.into_iter().enumerate() {
                for x in columns(row) {
                    let (spot, kind) =
                        (Spot { x: x as u8, y, z: z as u8 }, traits_at(x, z).block_entity);
                    self.block_entities.extend(kind.map(|kind| BlockEntity { spot, kind }));
                }
            }
        }
        (present_count, fluid_count)
    }
}

impl Traits {
    fn of(block: Block, protocol: &Protocol) -> Self {
        let block = protocol.shown_block(block);
        let (fluid, block_entity) = (block.holds_fluid(), BlockEntity::kind_for(block, protocol));
        let flags = [!block.is_air(), block.is_solid() || fluid, fluid, block_entity.is_some()];
        let lanes = flags.into_iter().rfold(0, |lanes, flag| lanes << 16 | u64::from(flag));
        Self { lanes, block_entity }
    }
}

fn count(layer: &Layer) -> u16 {
    layer.iter().map(|row| row.count_ones() as u16).sum()
}
