//! An aura that follows the player for a moment, and burns each enemy once.

use serde::Deserialize;
use vestibule_api::glam::{Vec3, Vec3Swizzles};
use vestibule_api::{EntityId, Particles, Sound, particle, sound};
use vestibule_combat::{Area, horizontal};

use super::{Fray, Strike, Weapon};
use crate::config::{Amount, Distance};
use crate::time::Seconds;

/// The flames spread out to the aura's edge in this many rings, one every other tick.
const RINGS: u32 = 3;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct CenserRules {
    pub(super) damage: Amount,
    pub(super) cooldown_seconds: Seconds,
    pub(super) knockback: Distance,
    pub(super) radius: Distance,
    active_seconds: Seconds,
}

#[derive(Default)]
pub(super) struct Aura {
    age: u32,
    burnt: Vec<EntityId>,
}

impl CenserRules {
    /// Returns whether there was anything to hit.
    pub(super) fn light(&self, fray: &mut Fray<'_>, aura: &mut Option<Aura>) -> bool {
        let lit = fray.enemies.within(self.circle(fray, 1.0)).next().is_some();
        if lit {
            *aura = Some(Aura::default());
            fray.stage.sound(fray.feet, Sound::new(sound!("item.firecharge.use")).volume(0.5));
        }
        lit
    }

    fn circle(&self, fray: &Fray<'_>, scale: f64) -> Area {
        Area::circle(fray.feet.xz(), *self.radius * fray.area * scale)
    }
}

impl Aura {
    /// Lets one tick pass, and returns whether it burns on.
    pub(super) fn burn(&mut self, fray: &mut Fray<'_>, rules: &CenserRules) -> bool {
        for (target, mob) in fray.enemies.within(rules.circle(fray, 1.0)) {
            if !self.burnt.contains(&mob.entity()) {
                self.burnt.push(mob.entity());
                fray.strikes.push(Strike { weapon: Weapon::Censer, target });
            }
        }
        let ring = self.age / 2 + 1;
        if self.age.is_multiple_of(2) && ring <= RINGS {
            let flames = Particles::new(particle!("soul_fire_flame")).cloud(4, Vec3::splat(0.25));
            for place in rules.circle(fray, f64::from(ring) / f64::from(RINGS)).outline(1.5) {
                fray.stage.particles(horizontal(place).with_y(fray.feet.y + 0.6), flames);
            }
        }
        self.age += 1;
        self.age < rules.active_seconds.ticks()
    }
}
