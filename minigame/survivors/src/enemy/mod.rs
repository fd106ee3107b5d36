//! Enemies: how strong they are, when they come and what they do.

mod ghost_army;
pub(crate) mod scorpion;
mod slime;
mod strength;
mod waves;

use vestibule_api::{SoundKind, sound};

pub(crate) use self::ghost_army::{GhostArmy, GhostArmyRules};
pub(crate) use self::scorpion::BossRules;
pub(crate) use self::strength::{EnemyRules, Strength};
pub(crate) use self::waves::{Quarry, WaveRules};

/// What a match knows of a mob that weapons can hit.
#[derive(Debug)]
pub(crate) struct Enemy {
    pub(crate) species: Species,
    pub(crate) contact_damage: f64,
    pub(crate) shards: u64,
    pub(crate) emeralds: u64,
}

#[derive(Debug)]
pub(crate) enum Species {
    Slime,
    Scorpion(scorpion::Tactic),
}

impl Enemy {
    fn new(species: Species, strength: &Strength) -> Self {
        Self {
            species,
            contact_damage: strength.damage,
            shards: strength.shards,
            emeralds: strength.emeralds,
        }
    }

    pub(crate) fn is_boss(&self) -> bool {
        matches!(self.species, Species::Scorpion(_))
    }

    pub(crate) fn cry(&self, alive: bool) -> SoundKind {
        match (&self.species, alive) {
            (Species::Slime, true) => sound!("entity.slime.hurt"),
            (Species::Slime, false) => sound!("entity.slime.death"),
            (Species::Scorpion(_), true) => sound!("entity.spider.hurt"),
            (Species::Scorpion(_), false) => sound!("entity.spider.death"),
        }
    }
}
