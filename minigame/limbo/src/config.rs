//! `limbo.toml`, whose comments explain each key.

use serde::Deserialize;
use vestibule_api::{Color, TICKS_PER_SECOND, Within};

/// What `limbo.toml` holds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub(crate) hub: HubConfig,
}

impl Config {
    /// The rules that involve more than one value.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        if *self.hub.fog.start >= *self.hub.fog.end {
            return Err("in `hub.fog`, `start` must be less than `end`");
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct HubConfig {
    pub(crate) welcome: bool,
    pub(crate) exhibit_spacing: Within<f64, 8, 16>,
    cooldown_millis: Within<u64, 250, 60_000>,
    pub(crate) fog: Fog,
}

impl HubConfig {
    pub(crate) fn cooldown_ticks(&self) -> u64 {
        (*self.cooldown_millis * u64::from(TICKS_PER_SECOND)).div_ceil(1000)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fog {
    pub(crate) color: Color,
    pub(crate) start: Within<f32, 0, 512>,
    pub(crate) end: Within<f32, 8, 512>,
}
