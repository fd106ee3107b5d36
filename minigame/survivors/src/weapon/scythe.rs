//! A sweep through the arc in front of the player.

use serde::Deserialize;
use vestibule_api::glam::{Vec3, Vec3Swizzles};
use vestibule_api::{Entity, Sound, Within, particle, sound};
use vestibule_combat::{Area, horizontal, yaw_of};

use super::{CHEST, Fray, Strike, Weapon, pointing};
use crate::config::{Amount, Distance};
use crate::time::Seconds;

const SWING_TICKS: u8 = 4;
/// A client turns a display the short way round.
const WIDEST_SWING: f32 = 170.0;

#[derive(Debug, Deserialize)]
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
    pub(super) fn sweep(&self, fray: &mut Fray<'_>) -> bool {
        let before = fray.strikes.len();
        let caught = fray.enemies.within(self.arc(fray, 1.0));
        fray.strikes.extend(caught.map(|(target, _)| Strike { weapon: Weapon::Scythe, target }));
        let swung = fray.strikes.len() > before;
        if swung {
            self.show(fray);
        }
        swung
    }

    fn show(&self, fray: &mut Fray<'_>) {
        let (chest, length) = (fray.feet + CHEST, (*self.radius * fray.area) as f32 * 0.6);
        let turn = (*self.arc_degrees as f32).min(WIDEST_SWING);
        let look = pointing(Weapon::Scythe.icon(), length);
        let mut blade = Entity::new(look.with(|look| look.translation = Vec3::Z * length), chest);
        blade.yaw = yaw_of(fray.facing) + turn / 2.0;
        fray.effects.glide(fray.stage, blade, chest, -turn, SWING_TICKS);
        for place in self.arc(fray, 0.8).outline(1.6) {
            fray.stage
                .particles(horizontal(place).with_y(fray.feet.y + 0.3), particle!("sweep_attack"));
        }
        fray.stage.sound(chest, Sound::new(sound!("entity.player.attack.sweep")).pitch(0.8));
    }

    fn arc(&self, fray: &Fray<'_>, scale: f64) -> Area {
        Area::arc(fray.feet.xz(), fray.facing, *self.radius * fray.area * scale, *self.arc_degrees)
    }
}
