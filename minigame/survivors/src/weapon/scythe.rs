//! A sweep through the arc in front of the player.

use super::{CHEST, Weapon, WeaponContext, WeaponHit, pointing};
use crate::prelude::*;

const SWING_TICKS: u8 = 4;
/// Under 180 degrees, since a client turns a display the short way round.
const WIDEST_SWING: f32 = 170.0;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct ScytheRules {
    pub(super) damage: Amount,
    pub(super) cooldown_seconds: Seconds,
    pub(super) knockback: Distance,
    pub(super) radius: Distance,
    arc_degrees: Within<f64, 1, 360>,
}

impl ScytheRules {
    /// Returns whether there was anything to hit.
    pub(super) fn sweep(&self, cx: &mut WeaponContext<'_>) -> bool {
        let before = cx.hits.len();
        let caught = cx.enemies.within(self.arc(cx, 1.0));
        cx.hits.extend(caught.map(|(target, _)| WeaponHit { weapon: Weapon::Scythe, target }));
        let swung = cx.hits.len() > before;
        if swung {
            self.show(cx);
        }
        swung
    }

    fn show(&self, cx: &mut WeaponContext<'_>) {
        let (chest, length) = (cx.feet + CHEST, (*self.radius * cx.area) as f32 * 0.6);
        let turn = (*self.arc_degrees as f32).min(WIDEST_SWING);
        let look = pointing(Weapon::Scythe.icon(), length);
        let mut blade = Entity::new(look.with(|look| look.translation = Vec3::Z * length), chest);
        blade.yaw = yaw_of(cx.facing) + turn / 2.0;
        cx.effects.glide(cx.stage, blade, chest, -turn, SWING_TICKS);
        for place in self.arc(cx, 0.8).outline(1.6) {
            cx.stage
                .particles(horizontal(place).with_y(cx.feet.y + 0.3), particle!("sweep_attack"));
        }
        cx.stage.sound(chest, Sound::new(sound!("entity.player.attack.sweep")).pitch(0.8));
    }

    fn arc(&self, cx: &WeaponContext<'_>, scale: f64) -> Area {
        Area::arc(cx.feet.xz(), cx.facing, *self.radius * cx.area * scale, *self.arc_degrees)
    }
}
