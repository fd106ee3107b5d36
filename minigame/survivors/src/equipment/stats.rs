//! What the passives do.

use super::Loadout;
use crate::Config;
use crate::meta::Perks;
use crate::passive::Passive;
use crate::prelude::*;

/// Keeps gravity and the hourglass time above zero, whatever limits an owner sets.
const MIN_SHARE: f64 = 0.05;

/// A player's numbers. Those that are neither points nor chances are multiples of the usual.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stats {
    pub(crate) max_health: f64,
    pub(crate) max_shields: f64,
    pub(crate) luck: f64,
    pub(crate) critical_chance: f64,
    pub(crate) dodge_chance: f64,
    pub(crate) vampirism: f64,
    pub(crate) attack_speed: f64,
    pub(crate) area: f64,
    pub(crate) experience: f64,
    pub(crate) speed: f64,
    pub(crate) jump: f64,
    pub(crate) gravity: f64,
    pub(crate) hourglass_time: f64,
}

impl Stats {
    pub(crate) fn of(loadout: &Loadout, base: &Perks, config: &Config) -> Self {
        let bonus = |passive| loadout.bonus(passive, config);
        let shields =
            if bonus(Passive::Shields) > 0.0 { *config.player.shields.points } else { 0.0 };
        Self {
            max_health: (base.health + bonus(Passive::HealthBoost))
                * (1.0 + bonus(Passive::EbonyHeart)),
            max_shields: shields * (1.0 + bonus(Passive::Shields)),
            luck: base.luck + bonus(Passive::Luck) + bonus(Passive::TwilightCoin),
            critical_chance: bonus(Passive::CriticalChance),
            dodge_chance: bonus(Passive::Dodge),
            vampirism: bonus(Passive::Vampirism),
            attack_speed: 1.0 + bonus(Passive::AttackSpeed),
            area: 1.0 + loadout.area,
            experience: 1.0 + bonus(Passive::ExperienceBoost),
            speed: base.speed + bonus(Passive::ShadowStep),
            jump: 1.0 + bonus(Passive::ShadowJump),
            gravity: (1.0 - bonus(Passive::ShadowGlide)).max(MIN_SHARE),
            hourglass_time: (1.0 - bonus(Passive::Chronomancer)).max(MIN_SHARE),
        }
    }

    /// The stat that `passive` changes, as a player reads it.
    pub(crate) fn display(&self, passive: Passive) -> String {
        match passive {
            Passive::AttackSpeed => percent(self.attack_speed),
            Passive::Chronomancer => percent(self.hourglass_time),
            Passive::CriticalChance => percent(self.critical_chance),
            Passive::Dodge => percent(self.dodge_chance),
            Passive::EbonyHeart | Passive::HealthBoost => figure(self.max_health, 1),
            Passive::ExperienceBoost => percent(self.experience),
            Passive::Luck | Passive::TwilightCoin => figure(self.luck, 1),
            Passive::ShadowGlide => percent(self.gravity),
            Passive::ShadowJump => percent(self.jump),
            Passive::ShadowStep => percent(self.speed),
            Passive::Shields => figure(self.max_shields, 1),
            Passive::Vampirism => percent(self.vampirism),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::equipment::{Equipment, Origin, Rarity};
    use crate::testing::{defaults, fresh};

    fn reading(passive: Passive, rewards: &[Rarity]) -> String {
        let mut loadout = Loadout::new(1, 1);
        for &rarity in rewards {
            loadout.acquire(Equipment::Passive(passive), rarity, Origin::Usual, defaults());
        }
        Stats::of(&loadout, &fresh(), defaults()).display(passive)
    }

    #[test]
    fn each_passive_adds_its_base_times_the_rarity() {
        for (passive, expected) in [
            (Passive::AttackSpeed, ["100%", "105%", "125%"]),
            (Passive::Chronomancer, ["100%", "90%", "50%"]),
            (Passive::CriticalChance, ["0%", "5%", "25%"]),
            (Passive::Dodge, ["0%", "1%", "5%"]),
            (Passive::EbonyHeart, ["10", "11", "15"]),
            (Passive::ExperienceBoost, ["100%", "110%", "150%"]),
            (Passive::HealthBoost, ["10", "15", "35"]),
            (Passive::Luck, ["0", "1", "5"]),
            (Passive::ShadowGlide, ["100%", "90%", "50%"]),
            (Passive::ShadowJump, ["100%", "110%", "150%"]),
            (Passive::ShadowStep, ["100%", "106.7%", "133.3%"]),
            (Passive::Shields, ["0", "5.5", "7.5"]),
            (Passive::Vampirism, ["0%", "10%", "50%"]),
            (Passive::TwilightCoin, ["0", "1", "5"]),
        ] {
            let rewards = [&[][..], &[Rarity::Common], &[Rarity::Legendary]];
            assert_eq!(rewards.map(|rewards| reading(passive, rewards)), expected, "{passive:?}");
        }
    }

    #[test]
    fn dodge_gravity_and_the_hourglass_have_limits() {
        let limited = [Passive::Dodge, Passive::ShadowGlide, Passive::Chronomancer];
        let readings = limited.map(|passive| reading(passive, &[Rarity::Legendary; 20]));
        assert_eq!(readings, ["75%", "30%", "50%"]);
    }
}
