//! Quantities as an owner writes them and a player reads them. The game itself counts ticks.

use serde::Deserialize;
use vestibule_api::{TICKS_PER_SECOND, Within};
use vestibule_combat::figure;

pub(crate) type Share = Within<f64, 0, 1>;
pub(crate) type Distance = Within<f64, 0, 64>;
pub(crate) type Factor = Within<f64, 0, 1000>;
pub(crate) type Amount = Within<f64, 0, 1_000_000>;
/// A multiple of some health.
pub(crate) type Health = Within<f64, 0, 1_000_000>;
pub(crate) type Count = Within<u32, 1, 1_000_000>;

#[derive(Clone, Copy, Debug, Deserialize, schemars::JsonSchema)]
pub(crate) struct Minutes(Within<u32, 1, 1440>);

impl Minutes {
    pub(crate) fn get(self) -> u32 {
        *self.0
    }

    pub(crate) fn ticks(self) -> u32 {
        self.get() * 60 * TICKS_PER_SECOND
    }
}

/// Converts a rate per second to a rate per tick.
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

pub(crate) fn percent(share: f64) -> String {
    format!("{}%", figure(share * 100.0, 1))
}
