use std::time::SystemTime;

use vestibule_api::rand::seq::SliceRandom;

use super::Id;
use crate::prelude::*;

/// The mini-bosses of a zone whose line-up and reward change every few hours.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rotation {
    hours: Within<u64, 1, 8760>,
    pub(super) bosses: Located<Vec<Id>>,
}

/// The current line-up and reward. Hours count from 1970.
pub(crate) struct RotationPeriod {
    pub(crate) hour: u64,
    pub(crate) first_hour: u64,
    pub(crate) hours_left: u64,
    /// In the order of the rooms, and round again if there are more rooms.
    pub(crate) bosses: Vec<String>,
    pub(crate) reward: Option<String>,
}

impl Rotation {
    pub(super) fn at(&self, now: SystemTime, fights: usize, cards: &[Id]) -> RotationPeriod {
        let hour = now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs() / 3600;
        let (period, past) = (hour / *self.hours, hour % *self.hours);
        let mut bosses: Vec<_> = self.bosses.iter().map(|boss| boss.to_string()).collect();
        bosses.shuffle(&mut Rng::seed_from_u64(period));
        bosses.truncate(fights.max(1));
        let reward = (period as usize).checked_rem(cards.len()).map(|nth| cards[nth].to_string());
        let (first_hour, hours_left) = (hour - past, *self.hours - past);
        RotationPeriod { hour, first_hour, hours_left, bosses, reward }
    }
}
