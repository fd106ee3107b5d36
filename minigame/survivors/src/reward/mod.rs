//! What a reward screen offers.

mod card;

use vestibule_api::rand::seq::SliceRandom;

pub(crate) use self::card::Card;
use crate::Config;
use crate::equipment::{Equipment, Origin, Rarity};
use crate::prelude::*;
use crate::survivor::Survivor;

pub(crate) const OPTIONS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reward {
    Equipment(Equipment, Rarity, Origin),
    Healing,
    Emeralds,
}

/// How rewards are drawn on one occasion.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draw {
    pub(crate) origin: Origin,
    pub(crate) least: Rarity,
    /// Added to the player's luck.
    pub(crate) luck: f64,
}

impl Draw {
    pub(crate) const USUAL: Self = Self { origin: Origin::Usual, least: Rarity::Common, luck: 0.0 };
    pub(crate) const CHEST: Self = Self { origin: Origin::Chest, ..Self::USUAL };

    /// All the equipment that the player could take, in a random order; then healing and emeralds.
    pub(crate) fn deal(self, survivor: &Survivor, config: &Config, rng: &mut Rng) -> Vec<Reward> {
        let mut pool: Vec<_> = Equipment::all()
            .filter(|equipment| self.origin == Origin::Usual || !equipment.is_weapon())
            .filter(|equipment| !survivor.banned.contains(equipment))
            .filter(|&equipment| survivor.loadout.can_take(equipment, config))
            .collect();
        pool.shuffle(rng);
        let (luck, spread) = (survivor.stats.luck + self.luck, *config.rewards.luck_spread);
        let equipment = pool.into_iter().map(|equipment| {
            let rarity = Rarity::roll(luck, spread, rng).max(self.least);
            Reward::Equipment(equipment, rarity, self.origin)
        });
        equipment.chain([Reward::Healing, Reward::Emeralds]).collect()
    }
}

impl Reward {
    pub(crate) fn give(self, survivor: &mut Survivor, config: &Config) {
        match self {
            Self::Equipment(equipment, rarity, origin) => {
                survivor.update_loadout(config, |it| it.acquire(equipment, rarity, origin, config));
            }
            Self::Healing => {
                survivor.vitals.heal(survivor.stats.max_health * *config.rewards.fallback_healing);
            }
            Self::Emeralds => survivor.earn(*config.rewards.fallback_emeralds),
        }
    }

    pub(crate) fn equipment(self) -> Option<Equipment> {
        match self {
            Self::Equipment(equipment, ..) => Some(equipment),
            Self::Healing | Self::Emeralds => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::{defaults, fresh, rng};
    use crate::weapon::Weapon;

    fn dealt(draw: Draw, survivor: &Survivor) -> BTreeSet<Equipment> {
        let rewards = draw.deal(survivor, defaults(), &mut rng());
        rewards.into_iter().filter_map(Reward::equipment).collect()
    }

    #[test]
    fn the_pool_is_all_that_fits_and_a_chest_s_has_no_weapon() {
        let mut survivor = Survivor::new(Weapon::Whip, fresh(), defaults());
        assert_eq!(dealt(Draw::USUAL, &survivor).len(), 1 + 13);
        survivor.loadout.weapon_slots = 2;
        assert_eq!(dealt(Draw::USUAL, &survivor).len(), 4 + 13);
        assert_eq!(dealt(Draw::CHEST, &survivor).len(), 13);
    }

    #[test]
    fn an_exhausted_pool_offers_healing_or_emeralds_and_never_what_is_banned() {
        let mut survivor = Survivor::new(Weapon::Whip, fresh(), defaults());
        survivor.banned.extend(Equipment::all());
        let rewards = Draw::USUAL.deal(&survivor, defaults(), &mut rng());
        assert_eq!(rewards, [Reward::Healing, Reward::Emeralds]);
    }
}
