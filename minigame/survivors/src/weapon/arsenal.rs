use std::collections::BTreeMap;

use vestibule_combat::Ground;

use super::censer::Aura;
use super::crossbow::Arrow;
use super::{Fray, Weapon, WeaponRules};
use crate::equipment::Equipment;
use crate::survivor::Survivor;

/// The weapons' cooldowns, and their attacks that are still under way.
#[derive(Default)]
pub(crate) struct Arsenal {
    /// In ticks at the usual attack speed. A weapon that is ready has none.
    cooldowns: BTreeMap<Weapon, f64>,
    aura: Option<Aura>,
    arrows: Vec<Arrow>,
}

impl Arsenal {
    /// Lets one tick pass, and returns whether a weapon was swung. One that is ready waits for
    /// something to hit.
    pub(crate) fn advance(
        &mut self,
        fray: &mut Fray<'_>,
        ground: &impl Ground,
        survivor: &Survivor,
        rules: &WeaponRules,
    ) -> bool {
        let mut swung = false;
        for (equipment, piece) in survivor.loadout.pieces() {
            let Equipment::Weapon(weapon) = equipment else { continue };
            let left =
                self.cooldowns.get(&weapon).map_or(0.0, |left| left - survivor.stats.attack_speed);
            if left > 0.0 {
                self.cooldowns.insert(weapon, left);
            } else if self.attack(fray, weapon, piece.level, rules) {
                // What is left over counts towards the next, so small gains in speed are not lost.
                let cooldown = f64::from(rules.basics(weapon).cooldown);
                self.cooldowns.insert(weapon, (cooldown + left).max(0.0));
                swung = true;
            } else {
                self.cooldowns.remove(&weapon);
            }
        }
        self.aura.take_if(|aura| !aura.burn(fray, &rules.censer));
        self.arrows.retain_mut(|arrow| arrow.fly(fray, ground, &rules.crossbow));
        swung
    }

    /// How long until `weapon` is ready, in ticks at the usual attack speed.
    pub(crate) fn wait(&self, weapon: Weapon) -> f64 {
        self.cooldowns.get(&weapon).copied().unwrap_or_default()
    }

    fn attack(
        &mut self,
        fray: &mut Fray<'_>,
        weapon: Weapon,
        level: u32,
        rules: &WeaponRules,
    ) -> bool {
        match weapon {
            Weapon::Scythe => rules.scythe.sweep(fray),
            Weapon::Censer => rules.censer.light(fray, &mut self.aura),
            Weapon::Whip => rules.whip.crack(fray, level),
            Weapon::Crossbow => rules.crossbow.shoot(fray, level, &mut self.arrows),
        }
    }
}
