//! The four weapons. Each finds who it hits and shows its swing; the run deals the damage.

mod arsenal;
mod censer;
mod crossbow;
mod scythe;
mod whip;

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use vestibule_api::glam::Quat;

pub(crate) use self::arsenal::Arsenal;
use self::censer::CenserRules;
use self::crossbow::CrossbowRules;
use self::scythe::ScytheRules;
use self::whip::WhipRules;
use crate::enemy::Enemy;
use crate::prelude::*;
use crate::world::Land;

const CHEST: DVec3 = DVec3::new(0.0, 1.0, 0.0);

/// A weapon. Each is the starting weapon of one class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "they go by their names")]
pub enum Weapon {
    Censer,
    Crossbow,
    Scythe,
    Whip,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct WeaponRules {
    pub(crate) damage_per_rarity: Factor,
    scythe: ScytheRules,
    censer: CenserRules,
    whip: WhipRules,
    pub(crate) crossbow: CrossbowRules,
}

/// What every weapon has.
pub(crate) struct WeaponStats {
    pub(crate) damage: f64,
    pub(crate) cooldown: u32,
    pub(crate) knockback: f64,
}

/// What one player's weapons read and change in one tick.
pub(crate) struct WeaponContext<'a> {
    pub(crate) stage: &'a mut Stage,
    pub(crate) effects: &'a mut Effects,
    pub(crate) enemies: &'a Crowd<Enemy>,
    pub(crate) land: &'a Land,
    pub(crate) rules: &'a WeaponRules,
    pub(crate) feet: DVec3,
    pub(crate) facing: DVec2,
    /// What the size of every attack is multiplied by.
    pub(crate) area: f64,
    /// What the weapons have hit so far.
    pub(crate) hits: Vec<WeaponHit>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WeaponHit {
    pub(crate) weapon: Weapon,
    /// Its index among the enemies.
    pub(crate) target: usize,
}

impl WeaponContext<'_> {
    /// Hits each enemy in `area` that is not in `already_hit`, and adds it there.
    fn hit_once(&mut self, weapon: Weapon, area: Area, already_hit: &mut Vec<EntityId>) {
        for (target, mob) in self.enemies.within(area) {
            if !already_hit.contains(&mob.entity()) {
                already_hit.push(mob.entity());
                self.hits.push(WeaponHit { weapon, target });
            }
        }
    }
}

impl Weapon {
    /// In the order of the classes. The variants are in the order of the hotbar.
    pub const ALL: &[Self] = &[Self::Scythe, Self::Censer, Self::Whip, Self::Crossbow];

    /// The class that starts with it, in English.
    pub fn class(self) -> &'static str {
        match self {
            Self::Scythe => "reaper",
            Self::Censer => "mystic",
            Self::Whip => "duelist",
            Self::Crossbow => "marksman",
        }
    }

    /// What config, locales and records call it.
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub(crate) fn icon(self) -> ItemKind {
        match self {
            Self::Scythe => item!("netherite_hoe"),
            Self::Censer => item!("soul_lantern"),
            Self::Whip => item!("breeze_rod"),
            Self::Crossbow => item!("crossbow"),
        }
    }
}

impl WeaponRules {
    pub(crate) fn stats(&self, weapon: Weapon) -> WeaponStats {
        let Self { scythe, censer, whip, crossbow, .. } = self;
        let (damage, cooldown, knockback) = match weapon {
            Weapon::Scythe => (scythe.damage, scythe.cooldown_seconds, scythe.knockback),
            Weapon::Censer => (censer.damage, censer.cooldown_seconds, censer.knockback),
            Weapon::Whip => (whip.damage, whip.cooldown_seconds, whip.knockback),
            Weapon::Crossbow => (crossbow.damage, crossbow.cooldown_seconds, crossbow.knockback),
        };
        WeaponStats { damage: *damage, cooldown: cooldown.ticks(), knockback: *knockback }
    }

    /// How near an enemy must be for it to strike.
    pub(crate) fn reach(&self, weapon: Weapon) -> f64 {
        *match weapon {
            Weapon::Scythe => self.scythe.radius,
            Weapon::Censer => self.censer.radius,
            Weapon::Whip => self.whip.range,
            Weapon::Crossbow => self.crossbow.aim_range,
        }
    }

    /// What a weapon gains with its levels besides damage, and how many it has at `level`.
    pub(crate) fn extra(&self, weapon: Weapon, level: u32) -> Option<(Text, u32)> {
        match weapon {
            Weapon::Scythe | Weapon::Censer => None,
            Weapon::Whip => Some((tr!("survivors.stat.bounces"), self.whip.bounces(level))),
            Weapon::Crossbow => Some((tr!("survivors.stat.arrows"), self.crossbow.arrows(level))),
        }
    }
}

/// A tool's sprite, which is drawn on the diagonal, laid flat to point where its entity faces.
fn pointing(item: ItemKind, scale: f32) -> Appearance {
    Appearance::new(Shape::Item(item.into())).scaled(scale).with(|look| {
        look.rotation = Quat::from_rotation_x(FRAC_PI_2) * Quat::from_rotation_z(-FRAC_PI_4);
        look.bright = true;
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::defaults;

    #[test]
    fn each_deals_ten_a_second_over_three_enemies() {
        let stats = Weapon::ALL.iter().map(|&weapon| defaults().weapons.stats(weapon));
        assert!(stats.clone().map(|stats| stats.cooldown).eq([40, 40, 30, 40]));
        for WeaponStats { damage, cooldown, .. } in stats {
            assert!((damage * 3.0 * 20.0 / f64::from(cooldown) - 10.0).abs() < 0.01);
        }
    }
}
