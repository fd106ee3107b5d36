use std::cmp::Reverse;

use glam::IVec3;
use vestibule_model::{Block, BlockExt, COVERED, Chunk, ChunkExt, Cover, Section};

use super::{BRIGHT, DARK, Layer, columns};
use crate::registry::MAX_SECTIONS;
use crate::world::uniform::sole;

/// All that light needs to know of a chunk's blocks. It is small, so that one can be kept for
/// every chunk in view.
#[derive(Debug, Default)]
pub struct LightProfile {
    /// Every other height here counts from this y.
    pub(super) min_y: i32,
    /// Below this height, all is opaque.
    floor: usize,
    /// From the floor to the highest block.
    slices: Box<[Slice]>,
    pub(super) lamps: Vec<Lamp>,
    /// From the top down, and then by z and x.
    pub(super) partial: Vec<PartialBlock>,
}

/// One height of a chunk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slice {
    /// Where light can pass.
    pub(super) open: Layer,
    /// Where the sky's light falls undimmed.
    pub(super) sunlit: Layer,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lamp {
    pub(super) x: u8,
    pub(super) y: u16,
    pub(super) z: u8,
    pub(super) level: u8,
    pub(super) is_opaque: bool,
}

/// A block that stops light at some of its sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct PartialBlock {
    pub(super) x: u8,
    pub(super) y: u16,
    pub(super) z: u8,
    pub(super) cover: Cover,
}

const SKY: Slice = Slice { open: BRIGHT, sunlit: BRIGHT };
const ROCK: Slice = Slice { open: DARK, sunlit: DARK };

impl LightProfile {
    /// Works it out in one pass, from the top down.
    pub fn of(chunk: &Chunk) -> Self {
        let (mut slices, mut lamps, mut partial) = (Vec::new(), Vec::new(), Vec::new());
        // Those of the last height, which are partial blocks too.
        let mut above: Vec<PartialBlock> = Vec::new();
        let (mut optics, mut sunlit) = (Optics::new(), BRIGHT);
        let sections = &chunk.sections()[..chunk.sections().len().min(MAX_SECTIONS)];
        for y in (0..sections.len() * 16).rev() {
            let layer = Blocks::at(&sections[y / 16], y % 16);
            if slices.is_empty() && matches!(layer, Blocks::All(Block::AIR)) {
                continue;
            }
            let [opaque, mut shading, glowing, covering] = optics.masks(layer);
            for mut block in above.drain(..) {
                let (z, bit, underside) =
                    (usize::from(block.z), 1 << block.x, &mut block.cover[1][0]);
                shading[z] |= if *underside == COVERED { bit } else { 0 };
                // Snow on the ground stops nothing, and so need not be kept.
                if opaque[z] & !glowing[z] & bit != 0 {
                    *underside = 0;
                }
                partial.extend((block.cover != Cover::default()).then_some(block));
            }
            for (x, z, block) in layer.among(covering) {
                let cover = block.light_cover();
                shading[usize::from(z)] |= u16::from(cover[1][1] == COVERED) << x;
                above.push(PartialBlock { x, y: y as u16, z, cover });
            }
            sunlit = std::array::from_fn(|z| sunlit[z] & !shading[z]);
            slices.push(Slice { open: opaque.map(|row| !row), sunlit });
            lamps.extend(layer.among(glowing).map(|(x, z, block)| {
                let (level, is_opaque) = (block.light_emitted(), block.blocks_light());
                Lamp { x, y: y as u16, z, level, is_opaque }
            }));
        }
        partial.append(&mut above);
        let floor = slices.iter().rev().take_while(|slice| **slice == ROCK).count();
        let slices = slices.into_iter().rev().skip(floor).collect();
        Self { min_y: chunk.min().y, floor, slices, lamps, partial }
    }

    /// Of the block at `at`, whose x and z may be those of another chunk.
    pub(super) fn cover(&self, at: IVec3) -> Cover {
        let wanted = (Reverse(at.y as u16), at.z as u8 & 15, at.x as u8 & 15);
        let found = self.partial.binary_search_by_key(&wanted, |it| (Reverse(it.y), it.z, it.x));
        found.map_or(Cover::default(), |index| self.partial[index].cover)
    }

    pub(super) fn floor(&self) -> usize {
        self.floor
    }

    /// The height just above its highest block.
    pub(super) fn top(&self) -> usize {
        self.floor + self.slices.len()
    }

    pub(super) fn slice(&self, y: usize) -> &Slice {
        y.checked_sub(self.floor).map_or(&ROCK, |index| self.slices.get(index).unwrap_or(&SKY))
    }
}

/// The blocks at one height.
#[derive(Clone, Copy)]
enum Blocks<'a> {
    All(Block),
    Mixed(&'a [Block; 256]),
}

impl<'a> Blocks<'a> {
    fn at(section: &'a Section, y: usize) -> Self {
        match section {
            Section::Uniform(block) => Self::All(*block),
            Section::Mixed(blocks) => {
                let layer = &blocks.as_chunks::<256>().0[y];
                sole(layer).map_or(Self::Mixed(layer), Self::All)
            }
        }
    }

    /// The x and z of each block that is in `mask`, by z and then x.
    fn among(self, mask: Layer) -> impl Iterator<Item = (u8, u8, Block)> {
        let rows = (0..if mask == DARK { 0 } else { 16 }).zip(mask);
        let cells = rows.flat_map(|(z, row): (u8, _)| columns(row).map(move |x| (x as u8, z)));
        cells.map(move |(x, z)| match self {
            Self::All(block) => (x, z, block),
            Self::Mixed(blocks) => (x, z, blocks[usize::from(z << 4 | x)]),
        })
    }
}

/// Remembers whether the blocks met lately are opaque, cast shade, give light and have any cover. The
/// flags are 16 bits apart, so that one shift and one `|` add a block to a row of each mask.
struct Optics([(Block, u64); 64]);

impl Optics {
    fn new() -> Self {
        Self([(Block::AIR, 0); 64])
    }

    fn masks(&mut self, layer: Blocks<'_>) -> [Layer; 4] {
        let rows: [u64; 16] = match layer {
            Blocks::All(block) => {
                let flags = self.flags(block) * 0xffff;
                return std::array::from_fn(|lane| [(flags >> (16 * lane)) as u16; 16]);
            }
            Blocks::Mixed(blocks) => std::array::from_fn(|z| self.row(&blocks.as_chunks().0[z])),
        };
        std::array::from_fn(|lane| rows.map(|row| (row >> (16 * lane)) as u16))
    }

    fn row(&mut self, row: &[Block; 16]) -> u64 {
        if let Some(block) = sole(row) {
            return self.flags(block) * 0xffff;
        }
        row.iter().rfold(0, |bits, block| bits << 1 | self.flags(*block))
    }

    #[inline]
    fn flags(&mut self, block: Block) -> u64 {
        let slot = &mut self.0[block.index() % 64];
        if slot.0 != block {
            *slot = (block, flags_of(block));
        }
        slot.1
    }
}

#[cold]
fn flags_of(block: Block) -> u64 {
    let has_cover = block.light_cover() != Cover::default();
    let flags = [block.blocks_light(), block.dims_light(), block.light_emitted() > 0, has_cover];
    flags.into_iter().rfold(0, |all, flag| all << 16 | u64::from(flag))
}
