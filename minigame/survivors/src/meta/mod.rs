//! What outlasts a match: soul echoes, and the upgrades that they buy at the shrine.

#[cfg(test)]
mod tests;

use crate::config::{Config, Track};
use crate::prelude::*;

/// The currency's id.
pub(crate) const ECHOES: &str = "echoes";

/// The levels that an account has bought, by the key of each track.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Upgrades {
    levels: BTreeMap<String, usize>,
}

impl Record for Upgrades {
    const NAME: &'static str = "survivors.upgrades";
}

impl Upgrades {
    /// Levels beyond a cap that the owner has lowered are kept, and count again if it is raised.
    pub(crate) fn level(&self, track: Track, config: &Config) -> usize {
        self.levels
            .get(track.into_str())
            .map_or(0, |&level| level.min(config.meta[&track].prices.len()))
    }

    pub(crate) fn set(&mut self, track: Track, level: usize) {
        self.levels.insert(track.into_str().to_owned(), level);
    }
}

/// What a player starts a match with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Perks {
    pub(crate) health: f64,
    pub(crate) luck: f64,
    pub(crate) speed: f64,
    pub(crate) weapon_slots: usize,
    pub(crate) passive_slots: usize,
    pub(crate) lives: u32,
    pub(crate) bans: u32,
    pub(crate) rerolls: u32,
}

impl Perks {
    pub(crate) fn of(upgrades: &Upgrades, config: &Config) -> Self {
        let value = |track: Track| track.value(upgrades.level(track, config), config);
        Self {
            health: value(Track::Hp),
            luck: value(Track::Luck),
            speed: value(Track::Speed),
            weapon_slots: value(Track::WeaponSlots) as usize,
            passive_slots: value(Track::PassiveSlots) as usize,
            lives: value(Track::ExtraLives) as u32,
            bans: value(Track::BanTokens) as u32,
            rerolls: value(Track::RerollTokens) as u32,
        }
    }
}
