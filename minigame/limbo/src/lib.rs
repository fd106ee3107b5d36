//! Limbo: the hub.
//!
//! A grey plaza that everyone shares, with a place for every module's exhibits. Each player sees
//! colour return to the gates that they have gone through.

mod config;
mod hub;
mod journey;

pub use config::Config;
use vestibule_api::{ConfigError, Context, File, Module, Setup};

use crate::hub::{Hub, Site};
use crate::journey::Journey;

/// The Limbo module.
pub struct Limbo {
    config: Config,
    site: Site,
}

impl Module for Limbo {
    const NAME: &'static str = "limbo";
    const FILES: &'static [File] = &[
        File::new("limbo.toml", include_str!("../../../config/limbo.toml")),
        File::new("locales/en/limbo.toml", include_str!("../../../config/locales/en/limbo.toml")),
        File::new("locales/es/limbo.toml", include_str!("../../../config/locales/es/limbo.toml")),
    ];
    type Config = Config;

    fn new(config: Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        config.check().map_err(|cause| ConfigError::new("limbo.toml", cause))?;
        setup.record::<Journey>();
        Ok(Self { site: Site::declare(setup, &config.hub.fog), config })
    }

    /// Only now have all modules asked for their exhibits.
    fn on_start(&mut self, cx: &mut Context<Self>) {
        let hub = Hub::new(self.config.hub, self.site, cx.exhibits());
        cx.open_hub(hub);
    }
}
