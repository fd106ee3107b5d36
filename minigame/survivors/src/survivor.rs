//! The player, as a match knows them: all that goes with them from world to world.

use std::collections::BTreeSet;

use serde::Deserialize;
use vestibule_api::rand::Rng as _;
use vestibule_api::{Rng, Within};
use vestibule_combat::Vitals;

use crate::Config;
use crate::config::{Amount, Factor};
use crate::equipment::{Equipment, Loadout, Stats};
use crate::experience::Experience;
use crate::meta::Perks;
use crate::reward::{Origin, Rarity, Reward};
use crate::time::{Seconds, per_tick};
use crate::weapon::Weapon;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct PlayerRules {
    pub(crate) health: Within<f64, 1, 1_000_000>,
    pub(crate) luck: Within<f64, 0, 100>,
    pub(crate) speed: Within<f64, 0, 5>,
    pub(crate) weapon_slots: Within<usize, 1, 2>,
    pub(crate) passive_slots: Within<usize, 0, 6>,
    pub(crate) jumps: Within<u32, 1, 10>,
    grace_seconds: Seconds,
    opening_grace_seconds: Seconds,
    second_wind_seconds: Seconds,
    pub(crate) critical_multiplier: Factor,
    pub(crate) shields: ShieldRules,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct ShieldRules {
    pub(crate) points: Amount,
    recharge_delay_seconds: Seconds,
    pub(crate) recharge_per_second: Amount,
}

#[derive(Clone, Debug)]
pub(crate) struct Survivor {
    pub(crate) loadout: Loadout,
    /// What the loadout adds up to.
    pub(crate) stats: Stats,
    pub(crate) vitals: Vitals,
    pub(crate) experience: Experience,
    pub(crate) emeralds: u64,
    pub(crate) kills: u32,
    /// What they started with. Its lives and tokens are what is left of them.
    pub(crate) perks: Perks,
    pub(crate) banned: BTreeSet<Equipment>,
    /// At chests and shrines together. Each raises the price of the next.
    pub(crate) purchases: u32,
    pub(crate) tributes: u32,
    /// A cheat: nothing hurts them.
    pub(crate) immortal: bool,
    /// The ticks until anything at all can hurt them again.
    immunity: u32,
    /// The ticks until an ordinary enemy can hurt them again.
    grace: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blow {
    Dodged,
    Taken,
}

impl PlayerRules {
    pub(crate) fn grace(&self, wave_level: u32) -> u32 {
        if wave_level == 1 { self.opening_grace_seconds } else { self.grace_seconds }.ticks()
    }
}

impl Survivor {
    pub(crate) fn new(weapon: Weapon, perks: Perks, config: &Config) -> Self {
        let mut loadout = Loadout::new(perks.weapon_slots, perks.passive_slots);
        loadout.acquire(Equipment::Weapon(weapon), Rarity::Common, Origin::Usual, config);
        let stats = Stats::of(&loadout, &perks, config);
        Self {
            loadout,
            stats,
            vitals: Vitals::new(stats.max_health, stats.max_shields),
            experience: Experience::START,
            emeralds: 0,
            kills: 0,
            perks,
            banned: BTreeSet::new(),
            purchases: 0,
            tributes: 0,
            immortal: false,
            immunity: 0,
            grace: 0,
        }
    }

    pub(crate) fn take(&mut self, reward: Reward, config: &Config) {
        match reward {
            Reward::Equipment(equipment, rarity, origin) => {
                self.refit(config, |loadout| loadout.acquire(equipment, rarity, origin, config));
            }
            Reward::Healing => {
                self.vitals.heal(self.stats.max_health * *config.rewards.fallback_healing);
            }
            Reward::Emeralds => self.earn(*config.rewards.fallback_emeralds),
        }
    }

    /// Changes the loadout, and all that follows from it.
    pub(crate) fn refit(&mut self, config: &Config, change: impl FnOnce(&mut Loadout)) {
        change(&mut self.loadout);
        self.stats = Stats::of(&self.loadout, &self.perks, config);
        self.vitals.resize(self.stats.max_health, self.stats.max_shields);
    }

    pub(crate) fn earn(&mut self, emeralds: u64) {
        self.emeralds = self.emeralds.saturating_add(emeralds);
    }

    /// Lets one tick pass.
    pub(crate) fn recover(&mut self, rules: &PlayerRules) {
        self.grace = self.grace.saturating_sub(1);
        self.immunity = self.immunity.saturating_sub(1);
        let ShieldRules { recharge_delay_seconds, recharge_per_second, .. } = rules.shields;
        self.vitals.recharge(recharge_delay_seconds.ticks(), per_tick(*recharge_per_second));
    }

    pub(crate) fn is_immune(&self) -> bool {
        self.immortal || self.immunity > 0
    }

    pub(crate) fn is_vulnerable(&self) -> bool {
        self.grace == 0 && !self.is_immune()
    }

    /// Spends an extra life, and returns whether there was one.
    pub(crate) fn revive(&mut self, rules: &PlayerRules) -> bool {
        let Some(lives) = self.perks.lives.checked_sub(1) else { return false };
        self.perks.lives = lives;
        self.vitals = Vitals::new(self.stats.max_health, self.stats.max_shields);
        self.immunity = rules.second_wind_seconds.ticks();
        true
    }

    pub(crate) fn suffer(&mut self, damage: f64, grace: u32, rng: &mut Rng) -> Blow {
        self.grace = grace;
        if rng.random::<f64>() < self.stats.dodge_chance {
            return Blow::Dodged;
        }
        self.vitals.hurt(damage);
        Blow::Taken
    }

    /// Vampirism is both the chance that a hit heals and the share of its damage that does.
    pub(crate) fn feed_on(&mut self, damage: f64, rng: &mut Rng) {
        if rng.random::<f64>() < self.stats.vampirism {
            self.vitals.heal(damage * self.stats.vampirism);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::equipment::Passive;
    use crate::testing::{assert_near, defaults, fresh, rng};

    fn with(passive: Passive, rarity: Rarity) -> Survivor {
        let mut survivor = Survivor::new(Weapon::Scythe, fresh(), defaults());
        survivor.take(
            Reward::Equipment(Equipment::Passive(passive), rarity, Origin::Usual),
            defaults(),
        );
        survivor
    }

    #[test]
    fn dodge_turns_its_share_of_blows_aside() {
        let (mut survivor, mut rng) = (with(Passive::Dodge, Rarity::Legendary), rng());
        let blows = (0..10_000).map(|_| survivor.suffer(0.0, 0, &mut rng));
        assert!((430..570).contains(&blows.filter(|blow| *blow == Blow::Dodged).count()));
    }

    #[test]
    fn vampirism_is_a_chance_and_a_share() {
        let (mut survivor, mut rng) = (with(Passive::Vampirism, Rarity::Legendary), rng());
        survivor.vitals.hurt(9.0);
        (0..2000).for_each(|_| survivor.feed_on(0.01, &mut rng));
        assert!((5.7..6.3).contains(&survivor.vitals.health()));
    }

    #[test]
    fn shields_return_a_point_a_second_after_three() {
        let mut survivor = with(Passive::Shields, Rarity::Common);
        survivor.suffer(4.0, 0, &mut rng());
        (0..5 * 20).for_each(|_| survivor.recover(&defaults().player));
        assert_near([survivor.vitals.health(), survivor.vitals.shields()], [10.0, 3.5]);
    }
}
