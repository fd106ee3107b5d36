use vestibule_model::{Block, Chunk, ChunkExt, Section};

use super::{BRIGHT, DARK, Layer};
use crate::registry::MAX_SECTIONS;

/// All that light needs to know of a chunk's blocks. It is small, so that one can be kept for
/// every chunk in view.
#[derive(Debug, Default)]
pub struct LightProfile {
    /// Below this height, all is opaque.
    floor: usize,
    /// From the floor to the highest block.
    slices: Box<[Slice]>,
    pub(super) lamps: Vec<Lamp>,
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

const SKY: Slice = Slice { open: BRIGHT, sunlit: BRIGHT };
const ROCK: Slice = Slice { open: DARK, sunlit: DARK };

impl LightProfile {
    /// Works it out in one pass, from the top down.
    pub fn of(chunk: &Chunk) -> Self {
        let (mut slices, mut lamps) = (Vec::new(), Vec::new());
        let (mut optics, mut sunlit) = (Optics::new(), BRIGHT);
        let sections = &chunk.sections()[..chunk.sections().len().min(MAX_SECTIONS)];
        for y in (0..sections.len() * 16).rev() {
            let layer = Blocks::at(&sections[y / 16], y % 16);
            if slices.is_empty() && matches!(layer, Blocks::All(Block::AIR)) {
                continue;
            }
            let [opaque, shading, glowing] = optics.masks(layer);
            sunlit = std::array::from_fn(|z| sunlit[z] & !shading[z]);
            slices.push(Slice { open: opaque.map(|row| !row), sunlit });
            if glowing != DARK {
                lamps.extend(layer.lamps(glowing, y as u16));
            }
        }
        let floor = slices.iter().rev().take_while(|slice| **slice == ROCK).count();
        Self { floor, slices: slices.into_iter().rev().skip(floor).collect(), lamps }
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
                if is_uniform(layer) { Self::All(layer[0]) } else { Self::Mixed(layer) }
            }
        }
    }

    fn lamps(self, glowing: Layer, y: u16) -> impl Iterator<Item = Lamp> {
        let cells = (0..16).flat_map(|z| (0..16).map(move |x| (x, z)));
        cells.filter(move |(x, z)| glowing[usize::from(*z)] >> x & 1 != 0).map(move |(x, z)| {
            let block = match self {
                Self::All(block) => block,
                Self::Mixed(blocks) => blocks[usize::from(z << 4 | x)],
            };
            Lamp { x, y, z, level: block.light_emitted(), is_opaque: block.blocks_light() }
        })
    }
}

/// With no early exit, this is a few vector operations.
fn is_uniform<const N: usize>(blocks: &[Block; N]) -> bool {
    blocks.iter().fold(true, |same, block| same & (*block == blocks[0]))
}

/// Remembers whether the blocks met lately are opaque, cast shade and give light. The three flags
/// are 16 bits apart, so that one shift and one `|` add a block to a row of each mask.
struct Optics([(Block, u64); 64]);

impl Optics {
    fn new() -> Self {
        Self([(Block::AIR, 0); 64])
    }

    fn masks(&mut self, layer: Blocks<'_>) -> [Layer; 3] {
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
        if is_uniform(row) {
            return self.flags(row[0]) * 0xffff;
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
    let flags = [block.blocks_light(), casts_shade(block), block.light_emitted() > 0];
    flags.into_iter().rfold(0, |all, flag| all << 16 | u64::from(flag))
}

/// Under these the sky's light fades with every block, though it may pass through them.
fn casts_shade(block: Block) -> bool {
    let name = block.name();
    block.blocks_light()
        || block.holds_fluid()
        || name.ends_with("_leaves")
        || matches!(name, "ice" | "frosted_ice" | "slime_block" | "honey_block" | "cobweb")
}
