//! What a few blocks show besides their state.

use uuid::Uuid;

use crate::{Block, Text, TextExt};

/// In the order of their ids.
const DYES: [&str; 16] = [
    "white",
    "orange",
    "magenta",
    "light_blue",
    "yellow",
    "lime",
    "pink",
    "gray",
    "light_gray",
    "cyan",
    "purple",
    "blue",
    "brown",
    "green",
    "red",
    "black",
];

/// The looks of one block.
#[derive(Clone, Debug, PartialEq)]
pub enum BlockEntity {
    /// The front and the back.
    Sign(Box<[SignSide; 2]>),
    /// Whose skin it wears.
    Head(HeadOwner),
    /// From the cloth up.
    Banner(Vec<BannerLayer>),
}

/// Which [`BlockEntity`] a block can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum BlockEntityKind {
    Sign,
    Head,
    Banner,
}

/// One side of a sign.
#[derive(Clone, Debug, PartialEq)]
pub struct SignSide {
    /// They are literal: nobody localizes them.
    pub lines: [Text; 4],
    /// Of the letters that have no colour of their own.
    pub color: Dye,
    /// Whether glow ink was put on it.
    pub is_glowing: bool,
}

/// A skin, or what a client looks one up by.
#[derive(Clone, Debug, PartialEq)]
pub enum HeadOwner {
    /// The value of a profile's `textures` property.
    Textures(String),
    /// An account's UUID.
    Id(Uuid),
    /// An account's name.
    Name(String),
}

/// One pattern on a banner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BannerLayer {
    /// One of the game's, without `minecraft:`.
    pub pattern: &'static str,
    /// What it is dyed in.
    pub color: Dye,
}

/// One of the sixteen colours of dye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dye(u8);

impl BlockEntity {
    /// Whether `block` can show it.
    pub fn suits(&self, block: Block) -> bool {
        let kind = match self {
            Self::Sign(_) => BlockEntityKind::Sign,
            Self::Head(_) => BlockEntityKind::Head,
            Self::Banner(_) => BlockEntityKind::Banner,
        };
        BlockEntityKind::of(block) == Some(kind)
    }

    /// About how many bytes of memory it takes.
    pub fn weight(&self) -> usize {
        const SPAN: usize = 100;
        let contents = match self {
            Self::Sign(sides) => {
                let pieces = sides.iter().flat_map(|side| &side.lines).flat_map(Text::pieces);
                size_of::<[SignSide; 2]>() + pieces.map(|it| SPAN + it.text.len()).sum::<usize>()
            }
            Self::Head(HeadOwner::Textures(text) | HeadOwner::Name(text)) => text.len(),
            Self::Head(HeadOwner::Id(_)) => 0,
            Self::Banner(layers) => size_of_val(layers.as_slice()),
        };
        2 * size_of::<Self>() + contents
    }
}

impl BlockEntityKind {
    /// `None` for most blocks.
    pub fn of(block: Block) -> Option<Self> {
        match block.name() {
            "player_head" | "player_wall_head" => Some(Self::Head),
            name if name.ends_with("_sign") => Some(Self::Sign),
            name if name.ends_with("_banner") => Some(Self::Banner),
            _ => None,
        }
    }
}

impl Dye {
    /// That of a sign that nobody has dyed.
    pub const BLACK: Self = Self(15);

    /// By a name such as `light_blue`.
    pub fn named(name: &str) -> Option<Self> {
        DYES.iter().position(|known| *known == name).map(|id| Self(id as u8))
    }

    /// By the game's id, from 0 for white.
    pub fn numbered(id: i32) -> Option<Self> {
        (0..16).contains(&id).then_some(Self(id as u8))
    }

    /// The game's name for it.
    pub fn name(self) -> &'static str {
        DYES[usize::from(self.0)]
    }
}
