//! The boss bars: level, portal and ghost army, and a fourth during a stay at an hourglass.

use vestibule_api::{BarColor, BossBar, tr};
use vestibule_combat::figure;

use crate::enemy::scorpion::Grade;
use crate::enemy::{Foe, Species};
use crate::reward::Rarity;
use crate::run::Run;
use crate::run::landmark::Encounter;
use crate::time::{clock, seconds_left};

#[derive(Clone, PartialEq)]
pub(super) struct LevelBar {
    level: u32,
    points: u32,
    required: u32,
}

impl LevelBar {
    pub(super) fn read(run: &Run) -> Self {
        let experience = run.survivor.experience;
        let required = run.config.experience.required(experience.level) as u32;
        Self { level: experience.level, points: experience.points as u32, required }
    }

    pub(super) fn level_and_progress(&self) -> (u32, f32) {
        (self.level, share(self.points, self.required))
    }

    pub(super) fn draw(&self) -> BossBar {
        let Self { level, points, required } = *self;
        let title = tr!("survivors.bar.level", level = level, xp = points, required = required);
        BossBar::new(title, share(points, required), BarColor::Green)
    }
}

/// The sacrifices, until they are spent on a scorpion; then the boss.
#[derive(Clone, PartialEq)]
pub(super) enum PortalBar {
    Sacrifices {
        count: u32,
        required: u32,
    },
    Summoning {
        seconds: u32,
    },
    /// A scorpion has a grade, and the angel has none.
    Boss {
        grade: Option<Grade>,
        health: f64,
        max: f64,
    },
    Cleared,
}

impl PortalBar {
    pub(super) fn read(run: &Run) -> Self {
        match run.field.encounter {
            Encounter::Sealed => {
                let required = run.sacrifices_required();
                Self::Sacrifices { count: run.field.sacrifices.min(required), required }
            }
            Encounter::Summoning { ticks_left, .. } => {
                Self::Summoning { seconds: seconds_left(ticks_left) }
            }
            Encounter::Fighting | Encounter::Won { .. } => {
                let boss = run.field.enemies.iter().find(|mob| mob.kind.is_boss());
                boss.map_or(Self::Cleared, |boss| Self::Boss {
                    grade: match &boss.kind.species {
                        Species::Scorpion(tactic) => Some(tactic.grade),
                        _ => None,
                    },
                    health: boss.health(),
                    max: boss.max_health(),
                })
            }
        }
    }

    pub(super) fn draw(&self) -> BossBar {
        match *self {
            Self::Sacrifices { count, required } => {
                let key = if count < required {
                    "survivors.bar.sacrifices"
                } else {
                    "survivors.bar.portal-ready"
                };
                let title = tr!(key, count = count, required = required);
                BossBar::new(title, share(count, required), BarColor::Purple)
            }
            Self::Summoning { seconds } => BossBar::new(
                tr!("survivors.bar.scorpion-coming", seconds = seconds),
                1.0,
                BarColor::Red,
            ),
            Self::Boss { grade, health, max } => {
                let name = grade.map_or_else(|| Foe::Angel.name(), Grade::name);
                let [left, all] = [health, max].map(|health| figure(health.ceil(), 0));
                let title = tr!("survivors.bar.boss", name = name, health = left, max = all);
                BossBar::new(
                    title,
                    (health / max) as f32,
                    grade.map_or(BarColor::Pink, Grade::color),
                )
            }
            Self::Cleared => BossBar::new(tr!("survivors.bar.cleared"), 1.0, BarColor::Green),
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct GhostBar {
    seconds: u32,
    seconds_in_all: u32,
}

impl GhostBar {
    pub(super) fn read(run: &Run) -> Self {
        let delay = run.config.ghost_army.delay_seconds.ticks();
        // Clearing a world sends its army away, and the next starts afresh.
        let age = if run.field.is_cleared() { 0 } else { run.field.age };
        Self {
            seconds: seconds_left(delay.saturating_sub(age)),
            seconds_in_all: seconds_left(delay),
        }
    }

    pub(super) fn draw(&self) -> BossBar {
        if self.seconds == 0 {
            return BossBar::new(tr!("survivors.bar.ghosts-here"), 1.0, BarColor::Red);
        }
        let title = tr!("survivors.bar.ghosts-coming", time = clock(self.seconds));
        BossBar::new(title, share(self.seconds, self.seconds_in_all), BarColor::White)
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct HourglassBar {
    rarity: Rarity,
    seconds: u32,
    seconds_in_all: u32,
}

impl HourglassBar {
    pub(super) fn read(run: &Run) -> Option<Self> {
        run.hourglass_goal().map(|goal| Self {
            rarity: goal.rarity,
            seconds: seconds_left(goal.ticks_left),
            seconds_in_all: seconds_left(goal.ticks_in_all),
        })
    }

    pub(super) fn draw(&self) -> BossBar {
        let title =
            tr!("survivors.bar.hourglass", rarity = self.rarity.name(), seconds = self.seconds);
        BossBar::new(title, 1.0 - share(self.seconds, self.seconds_in_all), BarColor::Yellow)
    }
}

fn share(part: u32, whole: u32) -> f32 {
    part as f32 / whole as f32
}
