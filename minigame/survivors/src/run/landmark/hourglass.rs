//! The hourglass's challenge: the longer a player stays near it, the rarer its reward.

use vestibule_api::{Context, sound, tr};

use crate::reward::Rarity;
use crate::run::Run;
use crate::run::reward_screen::Occasion;
use crate::time::seconds_left;
use crate::world::{HourglassRules, Site, Structure};

/// A stay at an hourglass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::run) struct Vigil {
    site: Site,
    ticks: u32,
}

/// The next rarity that a stay will reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::run) struct Goal {
    pub(in crate::run) rarity: Rarity,
    pub(in crate::run) ticks_left: u32,
    pub(in crate::run) ticks_in_all: u32,
}

impl Run {
    pub(in crate::run) fn advance_hourglass(&mut self, cx: &mut Context<Self>) {
        let Some(vigil) = self.field.vigil else {
            let is_awake =
                |&site: &Site| site.structure == Structure::Hourglass && self.can_stay_at(site);
            let site = self.field.landmarks.sites().find(is_awake);
            self.field.vigil = site.map(|site| Vigil { site, ticks: 0 });
            return;
        };
        let goal = self.hourglass_goal();
        match goal {
            Some(goal) if self.can_stay_at(vigil.site) => {
                self.field.vigil = Some(Vigil { ticks: vigil.ticks + 1, ..vigil });
                if goal.ticks_left == 1 {
                    cx.screen(&self.player).sound(sound!("block.bell.use"));
                }
            }
            Some(Goal { rarity: Rarity::Uncommon, ticks_left, .. }) => {
                self.field.vigil = None;
                let too_soon =
                    tr!("survivors.hourglass.too-soon", seconds = seconds_left(ticks_left));
                cx.screen(&self.player).notice(too_soon);
            }
            _ => {
                let reached = Rarity::ALL.into_iter().rfind(|&r| goal.is_none_or(|g| r < g.rarity));
                self.owed.extend(reached.map(Occasion::Hourglass));
                self.field.vigil = None;
                self.field.landmarks.spend(cx.stage(), vigil.site);
            }
        }
    }

    /// `None` away from an hourglass, and once a stay has reached Legendary.
    pub(in crate::run) fn hourglass_goal(&self) -> Option<Goal> {
        let stayed = self.field.vigil?.ticks;
        next_goal(&self.config.structures.hourglass, stayed, self.survivor.stats.hourglass_time)
    }

    fn can_stay_at(&self, site: Site) -> bool {
        let radius = f64::from(*self.config.structures.hourglass.radius);
        self.distance_to(site) <= radius && !self.field.is_cleared()
    }
}

fn next_goal(rules: &HourglassRules, stayed: u32, time_share: f64) -> Option<Goal> {
    rules.seconds.iter().zip(&Rarity::ALL[1..]).find_map(|(seconds, &rarity)| {
        let ticks_in_all = (f64::from(seconds.ticks()) * time_share).round() as u32;
        (stayed < ticks_in_all).then(|| Goal {
            rarity,
            ticks_left: ticks_in_all - stayed,
            ticks_in_all,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::defaults;

    #[test]
    fn rarities_come_at_ten_twenty_thirty_and_sixty_seconds_or_sooner() {
        let next = |seconds: u32, time_share| {
            let goal = next_goal(&defaults().structures.hourglass, seconds * 20, time_share);
            goal.map(|goal| (goal.rarity, goal.ticks_left / 20))
        };
        assert_eq!(next(0, 1.0), Some((Rarity::Uncommon, 10)));
        assert_eq!(next(10, 1.0), Some((Rarity::Rare, 10)));
        assert_eq!(next(20, 1.0), Some((Rarity::Epic, 10)));
        assert_eq!(next(30, 1.0), Some((Rarity::Legendary, 30)));
        assert_eq!((next(60, 1.0), next(30, 0.5)), (None, None));
    }
}
