//! Lightning that hits the nearest enemy, and leaps on from each to the next.

use super::{CHEST, Weapon, WeaponContext, WeaponHit};
use crate::prelude::*;

const FLASH_TICKS: u8 = 5;
/// A longer chain still hits, but drawing it would crowd out the numbers.
const MAX_BOLTS: usize = 10;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct WhipRules {
    pub(super) damage: Amount,
    pub(super) cooldown_seconds: Seconds,
    pub(super) knockback: Distance,
    pub(super) range: Distance,
    bounces: Within<u32, 0, 100>,
    bounce_range: Distance,
    levels_per_bounce: Count,
}

impl WhipRules {
    pub(super) fn bounces(&self, level: u32) -> u32 {
        *self.bounces + level.saturating_sub(1) / *self.levels_per_bounce
    }

    /// Returns whether there was anything to hit.
    pub(super) fn crack(&self, cx: &mut WeaponContext<'_>, level: u32) -> bool {
        let (mut chain, mut from, mut range) = (Vec::new(), cx.feet + CHEST, *self.range);
        while chain.len() <= self.bounces(level) as usize
            && let Some(target) = cx.enemies.nearest(from.xz(), range * cx.area, &chain)
        {
            let to = cx.enemies[target].body.centre();
            if chain.len() < MAX_BOLTS {
                show_bolt(cx, from, to);
            }
            cx.hits.push(WeaponHit { weapon: Weapon::Whip, target });
            chain.push(target);
            (from, range) = (to, *self.bounce_range);
        }
        if !chain.is_empty() {
            let crack = Sound::new(sound!("entity.lightning_bolt.impact")).volume(0.4).pitch(1.8);
            cx.stage.sound(cx.feet, crack);
        }
        !chain.is_empty()
    }
}

fn show_bolt(cx: &mut WeaponContext<'_>, from: DVec3, to: DVec3) {
    let kink = from.lerp(to, 0.6) + DVec3::Y * from.distance(to) * 0.12;
    for (from, to) in [(from, kink), (kink, to)] {
        cx.effects.beam(cx.stage, from, to, block!("sea_lantern"), FLASH_TICKS);
    }
    let sparks = Particles::new(particle!("electric_spark")).cloud(8, Vec3::splat(0.4));
    cx.stage.particles(to, sparks);
}

#[cfg(test)]
mod tests {
    use crate::testing::defaults;

    #[test]
    fn it_gains_a_bounce_every_two_levels() {
        let bounces = [1, 2, 3, 4, 5].map(|level| defaults().weapons.whip.bounces(level));
        assert_eq!(bounces, [2, 2, 3, 3, 4]);
    }
}
