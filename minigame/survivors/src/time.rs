//! Times as an owner writes them and a player reads them. The game itself counts ticks.

use serde::Deserialize;
use vestibule_api::{TICKS_PER_SECOND, Within};
pub(crate) use vestibule_combat::Seconds;

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Minutes(Within<u32, 1, 1440>);

impl Minutes {
    pub(crate) fn get(self) -> u32 {
        *self.0
    }

    pub(crate) fn ticks(self) -> u32 {
        self.get() * 60 * TICKS_PER_SECOND
    }
}

/// A rate for each second, as one for each tick.
pub(crate) fn per_tick(per_second: f64) -> f64 {
    per_second / f64::from(TICKS_PER_SECOND)
}

/// What a countdown shows: it reads 0 only when it is over.
pub(crate) fn seconds_left(ticks: u32) -> u32 {
    ticks.div_ceil(TICKS_PER_SECOND)
}

/// `MM:SS`.
pub(crate) fn clock(seconds: u32) -> String {
    format!("{:02}:{:02}", seconds / 60, seconds % 60)
}
