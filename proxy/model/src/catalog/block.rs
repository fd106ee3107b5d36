use std::fmt;
use std::str::FromStr;

use super::generated::blocks::{BLOCKS, STATES};
use super::lookup::{UnknownName, deserialize_by_name, normalise, search};

/// The [`Block`](crate::Block) with this name, checked at compile time: `block!("stone")`.
#[macro_export]
macro_rules! block {
    ($name:expr) => {
        const { $crate::Block::named($name) }
    };
}

/// A block in one particular state, such as a log lying along the x axis. The default is air.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(u16);

impl Block {
    /// Empty space.
    pub const AIR: Self = Self(0);

    /// The default state of the block with this exact name, for use in constants.
    ///
    /// # Panics
    /// If there is none. Use [`str::parse`] for a name that is not a literal.
    pub const fn named(name: &str) -> Self {
        match search!(BLOCKS, name) {
            Some(index) => Self(BLOCKS[index].default),
            None => panic!("there is no block with this name"),
        }
    }

    /// The name, without the `minecraft:` namespace or the state.
    pub const fn name(self) -> &'static str {
        self.row().name
    }

    /// Its place in [`all`](Self::all), for tables. It may differ in the next release.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Every state of every block. Those of one block are together.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..STATES as u16).map(Self)
    }

    /// Each of its properties, with the values that it can have. Its states count through those
    /// in order, the last property fastest.
    pub fn properties(self) -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
        self.row().properties.iter().map(|property| (property.name, property.values))
    }

    /// The same block with one property changed, if it has that property and value.
    pub fn with(self, property: &str, value: &str) -> Option<Self> {
        let digit = self.digits().find(|digit| digit.property.name == property)?;
        let wanted = digit.property.values.iter().position(|known| *known == value)? as u16;
        Some(Self(self.0 - digit.value * digit.stride + wanted * digit.stride))
    }

    /// The value of a property, if the block has it.
    pub fn property(self, name: &str) -> Option<&'static str> {
        self.digits().find(|digit| digit.property.name == name).map(|digit| digit.text())
    }

    /// Whether it is one of the three kinds of air.
    pub const fn is_air(self) -> bool {
        self.has(traits::AIR)
    }

    /// Whether entities collide with the block in its default state.
    pub const fn is_solid(self) -> bool {
        self.has(traits::SOLID)
    }

    /// Whether it fills its whole space in every state, as stone and glass do and a slab does not.
    pub const fn is_cube(self) -> bool {
        self.has(traits::CUBE)
    }

    /// Whether it is water or lava.
    pub const fn is_fluid(self) -> bool {
        self.has(traits::FLUID)
    }

    /// Whether it is a fluid or stands in one, as kelp and waterlogged stairs do.
    pub fn holds_fluid(self) -> bool {
        self.has(traits::FLUID | traits::SUBMERGED) || self.property("waterlogged") == Some("true")
    }

    /// How long it resists digging; `None` if it cannot be broken.
    pub const fn hardness(self) -> Option<f32> {
        let hardness = self.row().hardness;
        if hardness < 0.0 { None } else { Some(hardness) }
    }

    /// Whether it drops nothing, and digs more slowly, without the right tool.
    pub const fn needs_tool(self) -> bool {
        self.has(traits::NEEDS_TOOL)
    }

    /// Whether a pickaxe digs it faster than a hand.
    pub const fn is_mined_by_pickaxe(self) -> bool {
        self.has(traits::PICKAXE)
    }

    /// Whether a tool such as `shovel` digs it faster than a hand.
    pub(super) fn is_mined_by(self, tool: &str) -> bool {
        self.has(match tool {
            "pickaxe" => traits::PICKAXE,
            "shovel" => traits::SHOVEL,
            "axe" => traits::AXE,
            "hoe" => traits::HOE,
            _ => 0,
        })
    }

    /// The light that it gives, from 0 to 15.
    pub const fn light_emitted(self) -> u8 {
        (self.optics() >> 28) as u8
    }

    /// Whether no light passes through it.
    pub const fn blocks_light(self) -> bool {
        self.opacity() == 15
    }

    const fn opacity(self) -> u32 {
        self.optics() >> 24 & 15
    }

    const fn optics(self) -> u32 {
        let row = self.row();
        row.optics[(self.0 - row.first) as usize % row.optics.len()]
    }

    const fn has(self, traits: u16) -> bool {
        self.row().traits & traits != 0
    }

    const fn row(self) -> &'static Row {
        &BLOCKS[ROW_OF_STATE[self.0 as usize] as usize]
    }

    /// A block's states count in mixed radix, with the last property as the lowest digit.
    fn digits(self) -> impl Iterator<Item = Digit> {
        let offset = self.0 - self.row().first;
        self.row().properties.iter().rev().scan(1, move |next_stride, property| {
            let (stride, radix) = (*next_stride, property.values.len() as u16);
            *next_stride *= radix;
            Some(Digit { property, stride, value: offset / stride % radix })
        })
    }
}

/// For each axis, the quarters that are covered of the side towards lower and towards higher
/// coordinates, with a bit for each quarter. Sides that face each other number them alike.
pub type Cover = [[u8; 2]; 3];

/// All four quarters of a side.
pub const COVERED: u8 = 0b1111;

/// What the proxy needs of a block, to light a chunk.
pub trait BlockExt {
    /// Whether the sky's light fades with every block under it, as under water and leaves.
    fn dims_light(self) -> bool;

    /// Where it stops light that may enter it elsewhere, as the underside of a slab does.
    fn light_cover(self) -> Cover;
}

impl BlockExt for Block {
    fn dims_light(self) -> bool {
        self.opacity() > 0
    }

    fn light_cover(self) -> Cover {
        let [x, y, z, _] = self.optics().to_le_bytes();
        [x, y, z].map(|sides| [sides & COVERED, sides >> 4])
    }
}

impl FromStr for Block {
    type Err = UnknownName;

    /// Reads `stone`, `minecraft:stone`, `STONE` or `oak_log[axis=x]`.
    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let normal = normalise(text);
        let (name, state) = normal.split_once('[').unwrap_or((&normal, "]"));
        let index =
            search!(BLOCKS, name).ok_or_else(|| UnknownName::new("block", name, Self::names))?;
        let set = |block: Self, pair: &str| {
            let (property, value) = pair.split_once('=')?;
            block.with(property.trim(), value.trim())
        };
        let default = Self(BLOCKS[index].default);
        state
            .strip_suffix(']')
            .and_then(|pairs| pairs.split_terminator(',').try_fold(default, set))
            .ok_or_else(|| UnknownName::new("block state", text, Vec::new))
    }
}

deserialize_by_name!(Block, BLOCKS, "block");

impl fmt::Debug for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pairs: Vec<_> = self
            .digits()
            .map(|digit| format!("{}={}", digit.property.name, digit.text()))
            .collect();
        pairs.reverse();
        f.write_str(self.name())?;
        if pairs.is_empty() { Ok(()) } else { write!(f, "[{}]", pairs.join(",")) }
    }
}

struct Digit {
    property: &'static Property,
    stride: u16,
    value: u16,
}

impl Digit {
    fn text(&self) -> &'static str {
        self.property.values[usize::from(self.value)]
    }
}

static ROW_OF_STATE: [u16; STATES] = {
    const UNSET: u16 = u16::MAX;
    let mut rows = [UNSET; STATES];
    let mut index = 0;
    while index < BLOCKS.len() {
        rows[BLOCKS[index].first as usize] = index as u16;
        index += 1;
    }
    let mut state = 1;
    while state < STATES {
        if rows[state] == UNSET {
            rows[state] = rows[state - 1];
        }
        state += 1;
    }
    rows
};

pub(super) struct Row {
    name: &'static str,
    first: u16,
    default: u16,
    hardness: f32,
    /// For each state, and repeating. From the top: four bits of light given, four of opacity, and
    /// a byte of [`Cover`] for z, y and x.
    optics: &'static [u32],
    traits: u16,
    properties: &'static [Property],
}

pub(super) const fn row(
    name: &'static str,
    first: u16,
    default: u16,
    hardness: f32,
    optics: &'static [u32],
    traits: u16,
    properties: &'static [Property],
) -> Row {
    Row { name, first, default, hardness, optics, traits, properties }
}

pub(super) struct Property {
    pub(super) name: &'static str,
    pub(super) values: &'static [&'static str],
}

pub(super) mod traits {
    pub(crate) const AIR: u16 = 1;
    pub(crate) const SOLID: u16 = 1 << 1;
    pub(crate) const FLUID: u16 = 1 << 2;
    pub(crate) const SUBMERGED: u16 = 1 << 3;
    pub(crate) const NEEDS_TOOL: u16 = 1 << 4;
    pub(crate) const PICKAXE: u16 = 1 << 5;
    pub(crate) const CUBE: u16 = 1 << 6;
    pub(crate) const SHOVEL: u16 = 1 << 7;
    pub(crate) const AXE: u16 = 1 << 8;
    pub(crate) const HOE: u16 = 1 << 9;
}
