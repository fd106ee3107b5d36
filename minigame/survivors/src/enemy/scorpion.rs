//! The boss of a portal. It chases, and every so often marks a lane and charges down it.

use vestibule_api::glam::FloatExt;

use super::kind::walker;
use super::{AiContext, Attacker, BossRules, Enemy, Species, Strength};
use crate::prelude::*;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct ScorpionRules {
    pub(crate) catch_up: CatchUp,
    charge: Charge,
    pub(crate) elite_chance: Share,
    pub(crate) nightmare_chance: Share,
    normal: GradeRules,
    elite: GradeRules,
    nightmare: GradeRules,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GradeRules {
    strength: Health,
    loot: Count,
    scale: Within<f32, 1, 16>,
    echoes: [Within<u64, 0, 1_000_000>; 2],
}

/// A scorpion's rarity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Normal,
    Elite,
    Nightmare,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CatchUp {
    pub(crate) from: Factor,
    pub(crate) to: Factor,
    multiplier: Within<f64, 1, 20>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Charge {
    interval_seconds: Seconds,
    warning_seconds: Seconds,
    length: Within<f64, 1, 64>,
    blocks_per_second: Within<f64, 1, 60>,
}

/// The state of one scorpion.
#[derive(Debug)]
pub(crate) struct Scorpion {
    pub(crate) grade: Grade,
    /// Its acceleration and top speed before the catch-up multiplier.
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
    bosses: &BossRules,
    ordinary: Strength,
    grade: Grade,
    at: DVec3,
) {
    let rules = bosses.scorpion.of(grade);
    let strength = bosses.strength(ordinary).times(*rules.strength, *rules.strength);
    let strength = strength.with_loot_of(*rules.loot);
    let (mut body_type, mut look) = walker(entity!("spider"), *rules.scale);
    (body_type.immovable, look.name, look.glowing) = (true, Some(grade.name()), true);
    let scorpion = Scorpion {
        grade,
        pace: (strength.acceleration, strength.top_speed),
        wait: bosses.scorpion.charge.interval_seconds.ticks(),
        step: Step::Chasing,
    };
    let enemy = Enemy::new(Species::Scorpion(scorpion), &strength);
    crowd.spawn(stage, enemy, strength.body(body_type, at), strength.health, look);
}

impl ScorpionRules {
    pub(crate) fn roll(&self, rng: &mut Rng) -> Grade {
        match rng.random::<f64>() - *self.nightmare_chance {
            ..0.0 => Grade::Nightmare,
            roll if roll < *self.elite_chance => Grade::Elite,
            _ => Grade::Normal,
        }
    }

    pub(crate) fn echoes(&self, grade: Grade, rng: &mut Rng) -> u64 {
        let [one, other] = self.of(grade).echoes.map(|echoes| *echoes);
        rng.random_range(one.min(other)..=one.max(other))
    }

    fn of(&self, grade: Grade) -> &GradeRules {
        match grade {
            Grade::Normal => &self.normal,
            Grade::Elite => &self.elite,
            Grade::Nightmare => &self.nightmare,
        }
    }
}

impl Grade {
    pub(crate) fn name(self) -> Text {
        match self {
            Self::Normal => Attacker::Scorpion.name(),
            Self::Elite => tr!("survivors.enemy.elite-scorpion"),
            Self::Nightmare => tr!("survivors.enemy.nightmare-scorpion"),
        }
    }

    pub(crate) fn color(self) -> BarColor {
        match self {
            Self::Normal => BarColor::Red,
            Self::Elite => BarColor::Yellow,
            Self::Nightmare => BarColor::Purple,
        }
    }
}

impl Scorpion {
    /// Decides where the body goes in this tick.
    pub(super) fn tick(&mut self, ai: &mut AiContext<'_>, body: &mut Body) {
        let ScorpionRules { catch_up, charge, .. } = &ai.bosses.scorpion;
        let (stage, ground) = (&mut *ai.stage, ai.ground);
        let towards = ai.target.feet.xz() - body.place();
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

    pub(super) fn marked(&self) -> Option<Area> {
        if let Step::Aiming { mark, .. } = &self.step { Some(mark.area()) } else { None }
    }
}

impl Charge {
    fn aim(&self, stage: &mut Stage, body: &mut Body, direction: DVec2) -> Step {
        body.intent = Intent::Hold;
        let hiss = Sound::new(sound!("entity.spider.ambient")).volume(2.0).pitch(0.5);
        stage.sound(body.position(), hiss);
        let reach = body.kind.radius + TOUCH_REACH;
        let end = body.place() + direction * (*self.length + reach);
        let lane = Area::lane(body.place(), end, 2.0 * reach);
        let mark = Box::new(Telegraph::new(lane, self.warning_seconds.ticks()));
        Step::Aiming { mark, direction }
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
    use super::*;
    use crate::testing::{defaults, rng};

    #[test]
    fn one_in_ten_is_elite_and_one_in_fifty_a_nightmare() {
        let (rules, mut rng) = (&defaults().bosses.scorpion, rng());
        let grades: Vec<_> = (0..50_000).map(|_| rules.roll(&mut rng)).collect();
        let percent = |grade| (grades.iter().filter(|&&other| other == grade).count() + 250) / 500;
        assert_eq!([Grade::Normal, Grade::Elite, Grade::Nightmare].map(percent), [88, 10, 2]);
    }

    #[test]
    fn each_grade_has_its_range_of_echoes() {
        let (rules, mut rng) = (&defaults().bosses.scorpion, rng());
        let ranges = [Grade::Normal, Grade::Elite, Grade::Nightmare].map(|grade| {
            let mut echoes = [(); 200].map(|()| rules.echoes(grade, &mut rng));
            echoes.sort_unstable();
            (echoes[0], echoes[199])
        });
        assert_eq!(ranges, [(10, 15), (15, 24), (25, 35)]);
    }

    #[test]
    fn it_speeds_up_from_fifty_blocks_to_two_hundred() {
        let catch_up = &defaults().bosses.scorpion.catch_up;
        let haste = [0.0, 50.0, 125.0, 200.0, 900.0].map(|distance| catch_up.at(distance));
        assert_eq!(haste, [1.0, 1.0, 2.5, 4.0, 4.0]);
    }
}
