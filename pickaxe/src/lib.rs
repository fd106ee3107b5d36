//! The pickaxe and its mines.
//!
//! Each account has one pickaxe, whose progress is a record and not an item. `/mine` opens a
//! private quarry to use it in.
//!
//! | Offered to other modules | |
//! |---|---|
//! | Action `pickaxe.mine` | Takes the player to their mine |
//! | Event `pickaxe.level-up` | `level` and `previous`, once the new level is durable |
//! | `%pulseprison_pickaxe_…%` | `level`, `exp`, `exp_needed`, `progress`, `blocks_mined` |

mod commands;
mod config;
mod display;
mod level_up;
mod menu;
mod mine;
mod placeholders;
mod progress;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use config::Config;
use vestibule_api::{
    Color, ConfigError, Exhibit, ExhibitKind, File, Module, Player, Setup, item, tr,
};

use crate::mine::Site;
use crate::progress::Progress;

const ACCENT: Color = Color::hex(0x7ee8fa);

/// The pickaxe module.
pub struct Pickaxe {
    config: Arc<Config>,
    site: Site,
    /// The players whose level-up is on its way to the store.
    levelling: BTreeSet<Player>,
}

impl Module for Pickaxe {
    const NAME: &'static str = "pickaxe";
    const FILES: &'static [File] = &[
        File::new("pickaxe.toml", include_str!("../../config/pickaxe.toml")),
        File::new("locales/en/pickaxe.toml", include_str!("../../config/locales/en/pickaxe.toml")),
        File::new("locales/es/pickaxe.toml", include_str!("../../config/locales/es/pickaxe.toml")),
    ];
    type Config = Config;

    fn new(config: Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        config.mine.check().map_err(|cause| ConfigError::new("pickaxe.toml", cause))?;
        setup.record::<Progress>();
        commands::declare(setup);
        placeholders::declare(setup, config.progression);
        setup.action("mine", |pickaxe, cx, call| pickaxe.enter_mine(cx, &call.player));
        setup.exhibit(
            Exhibit::new(ExhibitKind::Gate, tr!("pickaxe.gate.title"))
                .description(tr!("pickaxe.gate.description"))
                .emblem(item!("diamond_pickaxe"), ACCENT)
                .action("pickaxe.mine"),
        );
        let site = Site::declare(setup);
        Ok(Self { config: Arc::new(config), site, levelling: BTreeSet::new() })
    }
}
