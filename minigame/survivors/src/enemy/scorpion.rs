//! The boss of a portal. It chases, and every so often marks a lane and charges down it.

use serde::Deserialize;
use vestibule_api::glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use vestibule_api::{Appearance, EntityKind, Shape, Sound, Stage, Within, entity, sound, tr};
use vestibule_combat::{Area, Body, Build, Crowd, Gait, Ground, Intent, TOUCH_REACH, Telegraph};

use super::{Enemy, Species, Strength};
use crate::config::Factor;
use crate::time::{Seconds, per_tick};

const MODEL: EntityKind = entity!("spider");
const SCALE: f32 = 2.0;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BossRules {
    health: Within<f64, 1, 1_000_000>,
    damage: Factor,
    pub(crate) scorpion: ScorpionRules,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct ScorpionRules {
    pub(crate) catch_up: CatchUp,
    charge: Charge,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CatchUp {
    pub(crate) from: Factor,
    pub(crate) to: Factor,
    multiplier: Within<f64, 1, 20>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Charge {
    interval_seconds: Seconds,
    warning_seconds: Seconds,
    length: Within<f64, 1, 64>,
    blocks_per_second: Within<f64, 1, 60>,
}

/// What one scorpion is up to.
#[derive(Debug)]
pub(crate) struct Tactic {
    /// Its acceleration and top speed when it has no ground to make up.
    pace: (f64, f64),
    /// The ticks until it may mark another charge.
    wait: u32,
    step: Step,
}

#[derive(Debug)]
enum Step {
    Chasing,
    Aiming { mark: Box<Telegraph>, direction: DVec2 },
    Charging { ticks_left: u32 },
}

pub(crate) fn spawn(
    stage: &mut Stage,
    crowd: &mut Crowd<Enemy>,
    rules: &BossRules,
    ordinary: Strength,
    at: DVec3,
) {
    let (health, damage) = (ordinary.health * *rules.health, ordinary.damage * *rules.damage);
    let strength = Strength { health, damage, ..ordinary };
    let build = Build {
        radius: f64::from(MODEL.width() * SCALE) / 2.0,
        height: f64::from(MODEL.height() * SCALE),
        gait: Gait::Walk,
        steadfast: true,
    };
    let look = Appearance::new(Shape::Mob(MODEL)).scaled(SCALE).with(|scorpion| {
        (scorpion.name, scorpion.glowing) = (Some(tr!("survivors.enemy.scorpion")), true);
    });
    let tactic = Tactic {
        pace: (strength.acceleration, strength.top_speed),
        wait: rules.scorpion.charge.interval_seconds.ticks(),
        step: Step::Chasing,
    };
    let enemy = Enemy::new(Species::Scorpion(tactic), &strength);
    crowd.spawn(stage, enemy, strength.body(build, at), health, look);
}

impl Tactic {
    /// Decides where the body goes in this tick.
    pub(crate) fn steer(
        &mut self,
        stage: &mut Stage,
        ground: &impl Ground,
        body: &mut Body,
        quarry: DVec3,
        ScorpionRules { catch_up, charge }: &ScorpionRules,
    ) {
        let towards = quarry.xz() - body.place();
        let haste = catch_up.at(towards.length());
        (body.acceleration, body.top_speed) = (self.pace.0 * haste, self.pace.1 * haste);
        self.wait = self.wait.saturating_sub(1);
        match &mut self.step {
            Step::Chasing if self.wait == 0 && towards.length() <= *charge.length => {
                self.wait = charge.interval_seconds.ticks();
                self.step = charge.aim(stage, body, towards.normalize_or(DVec2::X));
            }
            Step::Chasing => {}
            Step::Aiming { mark, direction } => {
                if mark.advance(stage, ground) {
                    self.step = charge.launch(stage, body, *direction);
                }
            }
            Step::Charging { ticks_left: 1 } => {
                (body.intent, self.step) = (Intent::Chase, Step::Chasing);
            }
            Step::Charging { ticks_left } => *ticks_left -= 1,
        }
    }
}

impl Charge {
    fn aim(&self, stage: &mut Stage, body: &mut Body, direction: DVec2) -> Step {
        body.intent = Intent::Hold;
        let hiss = Sound::new(sound!("entity.spider.ambient")).volume(2.0).pitch(0.5);
        stage.sound(body.position(), hiss);
        let reach = body.build.radius + TOUCH_REACH;
        let end = body.place() + direction * (*self.length + reach);
        let lane = Area::lane(body.place(), end, 2.0 * reach);
        Step::Aiming {
            mark: Box::new(Telegraph::new(lane, self.warning_seconds.ticks())),
            direction,
        }
    }

    fn launch(&self, stage: &mut Stage, body: &mut Body, direction: DVec2) -> Step {
        let ticks = (*self.length / per_tick(*self.blocks_per_second)).ceil();
        body.intent = Intent::Dash(direction * *self.length / ticks);
        stage.sound(body.position(), Sound::new(sound!("entity.ravager.roar")).volume(2.0));
        Step::Charging { ticks_left: ticks as u32 }
    }
}

impl CatchUp {
    fn at(&self, distance: f64) -> f64 {
        let share = f64::inverse_lerp(*self.from, *self.to, distance).clamp(0.0, 1.0);
        1.0.lerp(*self.multiplier, share)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::defaults;

    #[test]
    fn it_speeds_up_from_fifty_blocks_to_two_hundred() {
        let catch_up = &defaults().bosses.scorpion.catch_up;
        let haste = [0.0, 50.0, 125.0, 200.0, 900.0].map(|distance| catch_up.at(distance));
        assert_eq!(haste, [1.0, 1.0, 2.5, 4.0, 4.0]);
    }
}
