//! An aura that follows the player for a moment, and burns each enemy once.

use super::{Weapon, WeaponContext};
use crate::prelude::*;

/// The flames spread out to the aura's edge in this many rings, one every other tick.
const RINGS: u32 = 3;

#[derive(Debug, Deserialize, JsonSchema)]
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
    pub(super) fn light(&self, cx: &mut WeaponContext<'_>, aura: &mut Option<Aura>) -> bool {
        let lit = cx.enemies.within(self.circle(cx, 1.0)).next().is_some();
        if lit {
            *aura = Some(Aura::default());
            cx.stage.sound(cx.feet, Sound::new(sound!("item.firecharge.use")).volume(0.5));
        }
        lit
    }

    fn circle(&self, cx: &WeaponContext<'_>, scale: f64) -> Area {
        Area::circle(cx.feet.xz(), *self.radius * cx.area * scale)
    }
}

impl Aura {
    /// Lets one tick pass, and returns whether it burns on.
    pub(super) fn burn(&mut self, cx: &mut WeaponContext<'_>) -> bool {
        let rules = &cx.rules.censer;
        cx.hit_once(Weapon::Censer, rules.circle(cx, 1.0), &mut self.burnt);
        let ring = self.age / 2 + 1;
        if self.age.is_multiple_of(2) && ring <= RINGS {
            let flames = Particles::new(particle!("soul_fire_flame")).cloud(4, Vec3::splat(0.25));
            for place in rules.circle(cx, f64::from(ring) / f64::from(RINGS)).outline(1.5) {
                cx.stage.particles(horizontal(place).with_y(cx.feet.y + 0.6), flames);
            }
        }
        self.age += 1;
        self.age < rules.active_seconds.ticks()
    }
}
