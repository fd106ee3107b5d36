//! Modules that owners write in TOML alone. `docs/toml-modules.md` describes what they write.
//!
//! Each file is read into the types of `format`, and `check`ed against what the other modules
//! offer. A command, a button or a trigger then starts a `deal`: its actions are first worked out
//! as a `plan`, which changes nothing, and then carried out together.

mod check;
mod commands;
mod deal;
mod delivery;
mod displays;
mod echo;
mod format;
mod formula;
mod library;
mod mute;
mod plan;
mod postponed;
mod rolls;
mod saved;
mod scope;
mod stakes;
#[cfg(test)]
mod tests;
mod triggers;
mod windows;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use vestibule_api::{
    ConfigError, Context, Delivery, Erasure, File, Ledger, Module, Outcome, Player, Resolution,
    Rng, Schema, Setup, Shared, Within,
};

use crate::delivery::{FormerRegister, Intent};
use crate::library::Library;
use crate::saved::Saved;
use crate::triggers::{Clocks, Visitor};

/// Runs every file of `config/modules/`.
pub struct TomlModules {
    library: Arc<Library>,
    visitors: BTreeMap<Player, Visitor>,
    clocks: Clocks,
    former_register: Shared<FormerRegister>,
}

/// `modules.toml`
#[derive(Clone, Copy, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    max_depth: Within<u32, 1, 32>,
    max_actions: Within<u32, 1, 10_000>,
    max_open_deliveries: Within<usize, 1, 32>,
}

macro_rules! files {
    ($($path:literal),* $(,)?) => {
        &[$(File::new($path, include_str!(concat!("../../../config/", $path)))),*]
    };
}

impl Module for TomlModules {
    const NAME: &'static str = "modules";
    const FILES: &'static [File] = files![
        "modules.toml",
        "locales/en/modules.toml",
        "locales/es/modules.toml",
        "modules/announcements.toml",
        "modules/daily.toml",
        "modules/menu.toml",
        "modules/rules.toml",
        "modules/shop.toml",
        "modules/sidebar.toml",
        "modules/welcome.toml",
    ];
    const SCHEMAS: &'static [Schema] =
        &[Schema::of::<Config>("modules.toml"), Schema::of::<format::Definition>("modules")];
    type Config = Config;

    fn new(config: Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        setup.record::<Saved>();
        let former_register = delivery::declare(setup);
        let library = Arc::new(Library::load(config, setup)?);
        for script in library.scripts() {
            saved::declare(setup, script);
            commands::declare(setup, script);
            triggers::declare(setup, script);
        }
        Ok(Self { library, visitors: BTreeMap::new(), clocks: Clocks::default(), former_register })
    }

    fn on_start(&mut self, cx: &mut Context<Self>) {
        self.import_all_former_deliveries(cx);
        self.start_rounds(cx);
    }

    fn on_join(&mut self, cx: &mut Context<Self>, player: &Player) {
        self.import_former_deliveries(cx, player);
        self.visitors.entry(player.clone()).or_default();
        self.refresh(cx, player);
    }

    fn on_quit(&mut self, cx: &mut Context<Self>, player: &Player) {
        self.see_off(cx, player);
    }

    fn on_settle(
        &mut self,
        ledger: &mut Ledger<'_>,
        delivery: &mut Delivery,
        resolution: Resolution,
        _: &mut Rng,
    ) -> Outcome {
        if resolution == Resolution::Refunded {
            ledger.record::<Saved>().undo(Intent::of(delivery).changes);
        }
        Ok(())
    }

    fn erase(erasure: &Erasure<'_>) {
        FormerRegister::erase(erasure);
    }

    fn on_reload(&mut self, cx: &mut Context<Self>, previous: Self) {
        self.clocks = previous.clocks;
        self.visitors = previous.visitors;
        self.keep_visitors(cx, &previous.library);
    }
}
