//! What a miner puts on their pickaxe or themselves. Its bonuses add up to one multiplier.

mod armour;
mod crystal;
mod skin;

pub(crate) use self::armour::{ArmourSet, Piece, Wardrobe};
pub(crate) use self::crystal::{Crystal, Crystals, FUSED, Pouch};
pub(crate) use self::skin::Skin;
