//! What a reward screen offers.

mod card;
mod rarity;

use serde::Deserialize;
use vestibule_api::rand::seq::SliceRandom;
use vestibule_api::{Rng, Within};

pub(crate) use self::card::Card;
pub(crate) use self::rarity::Rarity;
use crate::Config;
use crate::config::Share;
use crate::equipment::Equipment;
use crate::survivor::Survivor;

const OPTIONS: usize = 3;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct RewardRules {
    luck_spread: Within<f64, 0, 100>,
    pub(crate) fallback_healing: Share,
    pub(crate) fallback_emeralds: Within<u64, 0, 1_000_000>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reward {
    Equipment(Equipment, Rarity),
    Healing,
    Emeralds,
}

/// Three different options, none of a rarity below `least`.
pub(crate) fn offer(
    survivor: &Survivor,
    least: Rarity,
    config: &Config,
    rng: &mut Rng,
) -> Vec<Reward> {
    let mut pool: Vec<_> = Equipment::all()
        .filter(|&equipment| survivor.loadout.can_take(equipment, config))
        .collect();
    pool.shuffle(rng);
    let equipment = pool.into_iter().map(|equipment| {
        let rarity = Rarity::roll(survivor.stats.luck, *config.rewards.luck_spread, rng);
        Reward::Equipment(equipment, rarity.max(least))
    });
    equipment.chain([Reward::Healing, Reward::Emeralds]).take(OPTIONS).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::{defaults, rng};
    use crate::weapon::Weapon;

    #[test]
    fn offers_differ_and_cover_all_that_fits() {
        let (survivor, mut rng) = (Survivor::new(Weapon::Whip, defaults()), rng());
        let mut seen = BTreeSet::new();
        for _ in 0..100 {
            let offer = offer(&survivor, Rarity::Rare, defaults(), &mut rng).into_iter();
            let offered = offer.filter_map(|reward| match reward {
                Reward::Equipment(equipment, rarity) if rarity >= Rarity::Rare => Some(equipment),
                _ => None,
            });
            let offered: BTreeSet<_> = offered.collect();
            assert_eq!(offered.len(), 3);
            seen.extend(offered);
        }
        assert_eq!(seen.len(), 1 + 13);
    }

    #[test]
    fn an_exhausted_pool_offers_healing_or_emeralds() {
        let mut survivor = Survivor::new(Weapon::Whip, defaults());
        survivor.loadout.passive_slots = 0;
        let offer = offer(&survivor, Rarity::Common, defaults(), &mut rng());
        assert_eq!(offer[1..], [Reward::Healing, Reward::Emeralds]);
    }
}
