//! What a player carries, and what it adds up to.

mod loadout;
mod rarity;
mod stats;

pub(crate) use self::loadout::{Loadout, Piece};
pub(crate) use self::rarity::Rarity;
pub(crate) use self::stats::Stats;
use crate::passive::Passive;
use crate::prelude::*;
use crate::weapon::Weapon;

/// In the order of the hotbar: weapons first, and each kind by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Equipment {
    Weapon(Weapon),
    Passive(Passive),
}

/// Where a reward comes from. A chest's is always a passive, and a weaker one if it is new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Usual,
    Chest,
}

impl Equipment {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Weapon::ALL.iter().copied().map(Self::Weapon).chain(Passive::offered().map(Self::Passive))
    }

    pub(crate) fn is_weapon(self) -> bool {
        matches!(self, Self::Weapon(_))
    }

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Weapon(weapon) => weapon.key(),
            Self::Passive(passive) => passive.into_str(),
        }
    }

    pub(crate) fn name(self) -> Text {
        self.text("name")
    }

    pub(crate) fn about(self) -> Text {
        self.text("about")
    }

    pub(crate) fn icon(self) -> ItemKind {
        match self {
            Self::Weapon(weapon) => weapon.icon(),
            Self::Passive(passive) => passive.icon(),
        }
    }

    pub(crate) fn text(self, part: &str) -> Text {
        tr!(format!("survivors.equipment.{}.{part}", self.key()))
    }
}
