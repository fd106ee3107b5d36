//! What drifts in the air, what is heard far off, and the trail that shows the way.

use vestibule_api::glam::{DVec3, Vec3};
use vestibule_api::{Context, Particles, Sound, TICKS_PER_SECOND, particle};
use vestibule_combat::{Ground, horizontal};

use super::{Dungeon, Phase};
use crate::level::middle;

const SECOND: u64 = TICKS_PER_SECOND as u64;
const SOUND_PERIOD: u64 = 9 * SECOND;

impl Dungeon {
    pub(super) fn set_the_mood(&self, cx: &mut Context<Self>) {
        let (look, grey, now) = (&self.trip.zone.look, &self.config.grey, cx.ticks());
        let (motes, sound) =
            if self.in_colour { (look.motes, look.sound) } else { (grey.motes, grey.sound) };
        if now.is_multiple_of(SECOND) {
            let motes = Particles::new(motes).cloud(30, Vec3::new(8.0, 2.5, 8.0));
            cx.screen(&self.player).particles(Vec3::Y * 3.0, motes);
        }
        if now % SOUND_PERIOD == SECOND {
            cx.screen(&self.player).sound(Sound::new(sound).volume(0.5));
        }
        if self.hero.warded > 0 && now.is_multiple_of(4) {
            let ward = Particles::new(particle!("enchanted_hit")).cloud(8, Vec3::splat(0.7));
            cx.stage()
                .particles(self.hero.feet + horizontal(self.hero.facing) + DVec3::Y * 0.6, ward);
        }
        if matches!(self.phase, Phase::Exploring) && now.is_multiple_of(SECOND / 2) {
            self.show_the_way(cx);
        }
    }

    fn show_the_way(&self, cx: &mut Context<Self>) {
        let spark = Particles::new(particle!("dust")).color(self.trip.zone.color).size(1.3);
        for column in self.way_to_boss.from(self.hero.place()).skip(2).step_by(2).take(6) {
            cx.stage().particles(self.trip.level().point(middle(column)) + DVec3::Y * 0.3, spark);
        }
    }
}
