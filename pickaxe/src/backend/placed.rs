//! Where players have placed blocks, so that mining them earns nothing.
//!
//! The world is cut into cubes of 4 blocks a side, each with a bit for each block. A cube's salted
//! hash says which of many small records has it. A full record forgets the cube that has gone
//! unchanged for longest. The salt is secret, so a player cannot choose which record to fill.
//!
//! A block that falls or is pushed leaves its mark behind. So where that can happen, a break takes
//! the nearest mark on the way, and each placing still cancels one break.

use crate::prelude::*;
use crate::rules::WorldPosition;

/// Stored cubes are found by it, so it can never change.
const PARTS: u16 = 2048;
/// About 3.5 KiB of JSON.
const CUBES_PER_PART: usize = 100;

/// The most blocks that a piston pushes, and the furthest that one can fall.
const PUSHED: i32 = 12;
const FALL: i32 = 384;

const DIRECTIONS: [(&str, IVec3); 6] = [
    ("down", IVec3::NEG_Y),
    ("up", IVec3::Y),
    ("north", IVec3::NEG_Z),
    ("south", IVec3::Z),
    ("west", IVec3::NEG_X),
    ("east", IVec3::X),
];

/// Each cube's hash and marks, the longest unchanged first.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Cubes(Vec<(u32, u64)>);

impl Record for Cubes {
    const NAME: &'static str = "pickaxe.placed";
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Salt(Option<u32>);

impl Record for Salt {
    const NAME: &'static str = "pickaxe.placed-salt";
}

/// What a mark says of its position. The numbers are stored.
#[derive(Clone, Copy)]
enum Layer {
    Placed = 0,
    PlacedFalling = 1,
    BeforePiston = 2,
}

pub(super) struct Placed {
    parts: Vec<Shared<Cubes>>,
    salt: Shared<Salt>,
}

/// One position's bit in one layer.
struct Mark<'a> {
    part: &'a Shared<Cubes>,
    cube: u32,
    bit: u64,
}

impl Placed {
    pub(super) fn declare(setup: &mut Setup<'_, impl Module>) -> Self {
        Self { parts: setup.shared_parts(PARTS), salt: setup.shared() }
    }

    /// Called at the start, so that proxies that share a store agree before a block is marked.
    pub(super) fn choose_salt(&self, rng: &mut Rng) {
        if self.salt.get().0.is_none() {
            let new: u32 = rng.random();
            self.salt.update(move |Salt(salt)| *salt = salt.or(Some(new)));
        }
    }

    pub(super) fn insert(&self, at: &WorldPosition, block: Block) {
        self.marks_for(at, block).find(|mark| !mark.is_set()).inspect(|mark| mark.set());

        let facing = block.property("facing").filter(|_| block.name().ends_with("piston"));
        if let Some((_, step)) = DIRECTIONS.into_iter().find(|(name, _)| Some(*name) == facing) {
            for distance in 1..=PUSHED + 1 {
                self.mark(Layer::BeforePiston, at, step * distance).set();
            }
        }
    }

    /// Returns whether a player had placed it.
    pub(super) fn remove(&self, at: &WorldPosition, block: Block) -> bool {
        self.marks_for(at, block).find(Mark::is_set).inspect(|mark| mark.clear()).is_some()
    }

    /// The marks that may stand for such a block: its own, and those of where it may have come from.
    fn marks_for<'a>(
        &'a self,
        at: &'a WorldPosition,
        block: Block,
    ) -> impl Iterator<Item = Mark<'a>> {
        let (layer, fall) =
            if falls(block) { (Layer::PlacedFalling, FALL) } else { (Layer::Placed, 0) };
        let is_in_line = move |offset: &IVec3| self.mark(Layer::BeforePiston, at, *offset).is_set();
        let reach = if is_in_line(&IVec3::ZERO) { PUSHED } else { 0 };
        let around = (1..=reach).flat_map(|distance| DIRECTIONS.map(|(_, step)| step * distance));
        let above = (0..=fall).map(|height| IVec3::Y * height);
        above.chain(around.filter(is_in_line)).map(move |offset| self.mark(layer, at, offset))
    }

    fn mark(&self, layer: Layer, at: &WorldPosition, offset: IVec3) -> Mark<'_> {
        let block = at.position.block + offset;
        let (cube, within) =
            (block.to_array().map(|it| it >> 2), block.to_array().map(|it| it & 3));
        let hash = stable_hash(&[
            &self.salt.get().0.unwrap_or_default().to_le_bytes(),
            &[layer as u8],
            cube.map(i32::to_le_bytes).as_flattened(),
            at.backend.as_deref().unwrap_or_default().as_bytes(),
            b" ",
            at.position.dimension.as_bytes(),
        ]);
        Mark {
            part: &self.parts[usize::from((hash >> 32) as u16 % PARTS)],
            cube: hash as u32,
            bit: 1 << (within[0] + 4 * within[1] + 16 * within[2]),
        }
    }
}

impl Mark<'_> {
    fn is_set(&self) -> bool {
        self.part.get().0.iter().any(|&(cube, marks)| cube == self.cube && marks & self.bit != 0)
    }

    fn set(&self) {
        self.change(|marks, bit| marks | bit);
    }

    fn clear(&self) {
        self.change(|marks, bit| marks & !bit);
    }

    fn change(&self, change: fn(u64, u64) -> u64) {
        let Self { cube, bit, .. } = *self;
        self.part.update(move |Cubes(cubes)| {
            let index = cubes.iter().position(|(other, _)| *other == cube);
            let marks = change(index.map_or(0, |index| cubes.remove(index).1), bit);
            cubes.extend((marks != 0).then_some((cube, marks)));
            cubes.drain(..cubes.len().saturating_sub(CUBES_PER_PART));
        });
    }
}

fn falls(block: Block) -> bool {
    let name = block.name();
    matches!(name, "sand" | "red_sand" | "gravel" | "dragon_egg")
        || name.ends_with("anvil")
        || name.ends_with("concrete_powder")
}

/// FNV-1a with SplitMix64's last steps. The standard library's may change between releases.
fn stable_hash(pieces: &[&[u8]]) -> u64 {
    let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    let hash = pieces.iter().copied().flatten().fold(0xcbf2_9ce4_8422_2325, step);
    let hash = (hash ^ (hash >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let hash = (hash ^ (hash >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ (hash >> 31)
}
