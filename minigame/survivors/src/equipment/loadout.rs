//! Slots, and how equipment grows.

use std::collections::BTreeMap;

use super::Equipment;
use crate::Config;
use crate::reward::Rarity;

/// Sums of tenths fall short of a round limit by less than this.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Loadout {
    pub(crate) weapon_slots: usize,
    pub(crate) passive_slots: usize,
    pieces: BTreeMap<Equipment, Piece>,
}

/// How far one piece of equipment has grown. One that is not carried is at level 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Piece {
    pub(crate) level: u32,
    /// A weapon's damage, or the total of a passive's bonuses.
    pub(crate) power: f64,
}

impl Loadout {
    pub(crate) fn new(weapon_slots: usize, passive_slots: usize) -> Self {
        Self { weapon_slots, passive_slots, pieces: BTreeMap::new() }
    }

    pub(crate) fn piece(&self, equipment: Equipment) -> Piece {
        self.pieces.get(&equipment).copied().unwrap_or_default()
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Equipment, Piece)> {
        self.pieces.iter().map(|(&equipment, &piece)| (equipment, piece))
    }

    /// Whether it has a slot, and something to gain from another level.
    pub(crate) fn can_take(&self, equipment: Equipment, config: &Config) -> bool {
        let piece = self.piece(equipment);
        let (slots, can_grow) = match equipment {
            Equipment::Weapon(_) => (self.weapon_slots, true),
            Equipment::Passive(passive) => {
                (self.passive_slots, piece.power + ROUNDING < config.passives[&passive].limit())
            }
        };
        let same_sort = self.pieces.keys().filter(|held| held.is_weapon() == equipment.is_weapon());
        can_grow && (piece.level > 0 || same_sort.count() < slots)
    }

    pub(crate) fn acquire(&mut self, equipment: Equipment, rarity: Rarity, config: &Config) {
        let piece = self.pieces.entry(equipment).or_default();
        piece.level += 1;
        piece.power = match equipment {
            Equipment::Weapon(weapon) if piece.level == 1 => config.weapons.basics(weapon).damage,
            Equipment::Weapon(_) => {
                let growth = 1.0 + *config.weapons.damage_per_rarity * rarity.rank();
                (piece.power * growth).min(f64::from(f32::MAX))
            }
            Equipment::Passive(passive) => {
                let rules = &config.passives[&passive];
                (piece.power + *rules.base * rarity.rank()).min(rules.limit())
            }
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::equipment::Passive;
    use crate::testing::{assert_near, defaults};
    use crate::weapon::Weapon;

    #[test]
    fn rarity_multiplies_an_upgrade_but_not_a_new_weapon() {
        let (mut loadout, whip) = (Loadout::new(1, 2), Equipment::Weapon(Weapon::Whip));
        let rarities = [Rarity::Legendary, Rarity::Common, Rarity::Uncommon, Rarity::Legendary];
        let damage = rarities.map(|rarity| {
            loadout.acquire(whip, rarity, defaults());
            loadout.piece(whip).power
        });
        assert_near(damage, [5.0, 6.0, 8.4, 16.8]);
    }

    #[test]
    fn full_slots_and_reached_limits_take_no_more() {
        let mut loadout = Loadout::new(1, 2);
        let [scythe, luck, glide] = [
            Equipment::Weapon(Weapon::Scythe),
            Equipment::Passive(Passive::Luck),
            Equipment::Passive(Passive::ShadowGlide),
        ];
        for equipment in [scythe, luck].into_iter().chain([glide; 7]) {
            assert!(loadout.can_take(equipment, defaults()));
            loadout.acquire(equipment, Rarity::Common, defaults());
        }
        let open = Equipment::all().filter(|&equipment| loadout.can_take(equipment, defaults()));
        assert_eq!(open.collect::<Vec<_>>(), [scythe, luck]);
    }
}
