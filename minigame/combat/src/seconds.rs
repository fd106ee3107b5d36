use serde::Deserialize;
use vestibule_api::{TICKS_PER_SECOND, Within};

/// A time as an owner writes it. The games themselves count ticks.
#[derive(Clone, Copy, Debug, Deserialize, schemars::JsonSchema)]
pub struct Seconds(Within<f64, 0, 86_400>);

impl Seconds {
    /// At least one, so that it is safe to divide by.
    pub fn ticks(self) -> u32 {
        ((*self.0 * f64::from(TICKS_PER_SECOND)).round() as u32).max(1)
    }
}
