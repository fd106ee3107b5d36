//! The hourglass's challenge: the longer a player stays near it, the rarer its reward.

use crate::equipment::Rarity;
use crate::prelude::*;
use crate::world::{HourglassRules, Site};

/// A stay at an hourglass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HourglassStay {
    pub(crate) site: Site,
    pub(crate) ticks: u32,
}

/// The next rarity that a stay will reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HourglassGoal {
    pub(crate) rarity: Rarity,
    pub(crate) ticks_left: u32,
    pub(crate) ticks_in_all: u32,
}

/// `None` once a stay has reached Legendary.
pub(super) fn next_goal(
    rules: &HourglassRules,
    stayed: u32,
    time_share: f64,
) -> Option<HourglassGoal> {
    rules.seconds.iter().zip(&Rarity::VARIANTS[1..]).find_map(|(seconds, &rarity)| {
        let ticks_in_all = (f64::from(seconds.ticks()) * time_share).round() as u32;
        let ticks_left = ticks_in_all.checked_sub(stayed).filter(|&left| left > 0)?;
        Some(HourglassGoal { rarity, ticks_left, ticks_in_all })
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
