//! The boss bars: level, portal and ghost army, and a fourth during a stay at an hourglass.

use super::changed;
use crate::enemy::scorpion::Grade;
use crate::enemy::{Attacker, Species};
use crate::equipment::Rarity;
use crate::experience::Experience;
use crate::field::{Field, PortalState};
use crate::participant::HourglassGoal;
use crate::prelude::*;

/// What each bar last showed.
#[derive(Default)]
pub(super) struct Bars {
    level: Option<(u32, [u32; 2])>,
    portal: Option<PortalBar>,
    ghosts: Option<u32>,
    hourglass: Option<Option<(Rarity, [u32; 2])>>,
}

impl Bars {
    pub(super) fn refresh(
        &mut self,
        screen: &mut Screen<'_, impl World>,
        field: &Field,
        experience: Experience,
        goal: Option<HourglassGoal>,
    ) {
        let progress @ [xp, required] = experience.progress(&field.config.experience);
        if changed(&mut self.level, &(experience.level, progress)) {
            let title =
                tr!("survivors.bar.level", level = experience.level, xp = xp, required = required);
            screen.bar("level", BossBar::new(title, share(xp, required), BarColor::Green));
        }
        let portal = PortalBar::read(field);
        if changed(&mut self.portal, &portal) {
            screen.bar("portal", portal.draw());
        }
        // Clearing a world sends its army away, and the next starts afresh.
        let age = if field.portal.is_cleared() { 0 } else { field.age };
        let delay = field.config.ghost_army.delay_seconds.ticks();
        let seconds = seconds_left(delay.saturating_sub(age));
        if changed(&mut self.ghosts, &seconds) {
            screen.bar("ghosts", ghost_bar(seconds, seconds_left(delay)));
        }
        let goal = goal.map(|it| (it.rarity, [it.ticks_left, it.ticks_in_all].map(seconds_left)));
        if changed(&mut self.hourglass, &goal) {
            match goal {
                Some((rarity, seconds)) => screen.bar("hourglass", hourglass_bar(rarity, seconds)),
                None => screen.hide_bar("hourglass"),
            };
        }
    }
}

/// The sacrifices, until they are spent on a scorpion; then the boss, of which only a scorpion
/// has a grade.
#[derive(Clone, PartialEq)]
enum PortalBar {
    Sacrifices { count: u32, required: u32 },
    Summoning { seconds: u32 },
    Boss { grade: Option<Grade>, health: f64, max: f64 },
    Cleared,
}

impl PortalBar {
    fn read(field: &Field) -> Self {
        match field.portal.state {
            PortalState::Sealed => {
                let required = field.portal.required;
                Self::Sacrifices { count: field.portal.sacrifices.min(required), required }
            }
            PortalState::Summoning { ticks_left, .. } => {
                Self::Summoning { seconds: seconds_left(ticks_left) }
            }
            PortalState::Fighting | PortalState::Cleared { .. } => {
                field.horde.boss().map_or(Self::Cleared, |boss| Self::Boss {
                    grade: match &boss.kind.species {
                        Species::Scorpion(scorpion) => Some(scorpion.grade),
                        _ => None,
                    },
                    health: boss.health(),
                    max: boss.max_health(),
                })
            }
        }
    }

    fn draw(&self) -> BossBar {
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
            Self::Summoning { seconds } => {
                let title = tr!("survivors.bar.scorpion-coming", seconds = seconds);
                BossBar::new(title, 1.0, BarColor::Red)
            }
            Self::Boss { grade, health, max } => {
                let name = grade.map_or_else(|| Attacker::Angel.name(), Grade::name);
                let [left, all] = [health, max].map(|health| figure(health.ceil(), 0));
                let title = tr!("survivors.bar.boss", name = name, health = left, max = all);
                let color = grade.map_or(BarColor::Pink, Grade::color);
                BossBar::new(title, (health / max) as f32, color)
            }
            Self::Cleared => BossBar::new(tr!("survivors.bar.cleared"), 1.0, BarColor::Green),
        }
    }
}

fn ghost_bar(seconds: u32, in_all: u32) -> BossBar {
    if seconds == 0 {
        return BossBar::new(tr!("survivors.bar.ghosts-here"), 1.0, BarColor::Red);
    }
    let title = tr!("survivors.bar.ghosts-coming", time = clock(seconds));
    BossBar::new(title, share(seconds, in_all), BarColor::White)
}

fn hourglass_bar(rarity: Rarity, [seconds, in_all]: [u32; 2]) -> BossBar {
    let title = tr!("survivors.bar.hourglass", rarity = rarity.name(), seconds = seconds);
    BossBar::new(title, 1.0 - share(seconds, in_all), BarColor::Yellow)
}

pub(super) fn share(part: u32, whole: u32) -> f32 {
    part as f32 / whole as f32
}
