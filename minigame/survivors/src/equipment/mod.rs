//! What a player carries, and what it adds up to.

mod loadout;
mod passive;
mod stats;

use vestibule_api::{ItemKind, Text, tr};
use vestibule_combat::figure;

pub(crate) use self::loadout::{Loadout, Piece};
pub(crate) use self::passive::{Passive, PassiveRules};
pub(crate) use self::stats::Stats;
use crate::Config;
use crate::survivor::Survivor;
use crate::weapon::Weapon;

/// In the order of the hotbar: weapons first, and each sort by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Equipment {
    Weapon(Weapon),
    Passive(Passive),
}

/// A number that a piece of equipment governs, as a player reads it.
pub(crate) struct Reading {
    pub(crate) stat: Text,
    pub(crate) value: String,
}

impl Equipment {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Weapon::ALL.map(Self::Weapon).into_iter().chain(Passive::ALL.map(Self::Passive))
    }

    pub(crate) fn is_weapon(self) -> bool {
        matches!(self, Self::Weapon(_))
    }

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Weapon(weapon) => weapon.key(),
            Self::Passive(passive) => passive.key(),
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

    /// The numbers that it governs, as they stand for `survivor`, who need not have it.
    pub(crate) fn readings(self, survivor: &Survivor, config: &Config) -> Vec<Reading> {
        let weapon = match self {
            Self::Weapon(weapon) => weapon,
            Self::Passive(passive) => {
                let value = passive.reading(&survivor.stats);
                return vec![Reading { stat: self.text("stat"), value }];
            }
        };
        let Piece { level, power, .. } = survivor.loadout.piece(self);
        let damage = Reading { stat: tr!("survivors.stat.damage"), value: figure(power, 2) };
        let extra = config.weapons.extra(weapon, level).map(|(stat, count)| Reading {
            stat,
            value: if level == 0 { 0 } else { count }.to_string(),
        });
        [damage].into_iter().chain(extra).collect()
    }

    fn text(self, part: &str) -> Text {
        tr!(format!("survivors.equipment.{}.{part}", self.key()))
    }
}

pub(crate) fn percent(share: f64) -> String {
    format!("{}%", figure(share * 100.0, 1))
}
