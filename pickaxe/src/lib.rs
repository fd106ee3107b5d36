//! The pickaxe, its economy and its mines.
//!
//! Each account has one pickaxe, whose progress is a record and not an item. `/mine` opens a
//! private quarry to use it in. Start reading at `reward`, which every mined block goes through,
//! and at `change`, which every purchase and choice does.
//!
//! | Offered to other modules | |
//! |---|---|
//! | Action `pickaxe.mine` | Takes the player to their mine |
//! | Action `pickaxe.use` | A right click with the pickaxe |
//! | Event `pickaxe.level-up` | `level` and `previous`, once the new level is durable |
//! | Currencies | `money` and `tokens`, also while the module is off |
//! | `%pulseprison_pickaxe_…%` | `level`, `exp`, `exp_needed`, `progress`, `blocks_mined`, `enchant_<id>` |
//! | `%pickaxe_top_…%` | `money`, `tokens`, `level`: the ten lines of a top list |

#[macro_use]
mod named;

mod ability;
mod backend;
mod change;
mod commands;
mod config;
mod display;
mod economy;
mod enchant;
mod exhibits;
mod forecast;
mod gear;
mod level;
mod level_up;
mod menu;
mod mine;
mod names;
mod news;
mod number;
mod pet;
mod placeholders;
mod progress;
mod reward;
mod settings;
mod skill;
mod staff;
mod stats;
#[cfg(test)]
mod tests;
mod unlock;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use config::Config;
pub use forecast::{Milestone, MilestoneKind};
use vestibule_api::{
    Color, ConfigError, Context, Delivery, Erasure, Fallback, File, Ledger, Module, Outcome,
    Player, Resolution, Rng, Setup, WorldHandle,
};

use crate::backend::Backend;
use crate::economy::{Bank, Money, Top};
use crate::menu::Layout;
use crate::mine::{Mine, Site};
use crate::progress::Progress;

const ACCENT: Color = Color::hex(0x7ee8fa);

/// The pickaxe module.
pub struct Pickaxe {
    config: Arc<Config>,
    layout: Layout,
    site: Site,
    top: Top,
    backend: Backend,
    /// The open mines, by owner.
    mines: BTreeMap<Player, WorldHandle<Mine>>,
    /// The players whose level-up is on its way to the store.
    levelling: BTreeSet<Player>,
}

impl Module for Pickaxe {
    const NAME: &'static str = "pickaxe";
    const FILES: &'static [File] = &[
        File::new("pickaxe.toml", include_str!("../../config/pickaxe.toml")),
        menu::FILE,
        File::new("locales/en/pickaxe.toml", include_str!("../../config/locales/en/pickaxe.toml")),
        File::new("locales/es/pickaxe.toml", include_str!("../../config/locales/es/pickaxe.toml")),
    ];
    const WHILE_OFF: Option<Fallback> = Some(Fallback::of::<Money>());
    type Config = Config;

    fn new(config: Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        let (config, layout) = ConfigError::both(config.in_force(), Layout::read(setup))?;
        names::check(&config, setup);
        let config = Arc::new(config);
        setup.record::<Progress>();
        if config.systems.currencies {
            economy::declare(setup);
            setup.command(economy::sell_command());
        }
        let command = commands::pickaxe().then(staff::command(&config));
        setup.command(command.then(backend::give_command()).then(backend::sales_command()));
        setup.command(mine::command());
        placeholders::declare(setup, &config);
        exhibits::declare(setup, &config);
        Ok(Self {
            backend: Backend::declare(setup, &config.backend),
            config,
            layout,
            site: Site::declare(setup),
            top: Top::declare(setup),
            mines: BTreeMap::new(),
            levelling: BTreeSet::new(),
        })
    }

    fn on_start(&mut self, cx: &mut Context<Self>) {
        self.top.keep_current(cx);
        self.start_on_backend(cx);
    }

    fn on_join(&mut self, cx: &mut Context<Self>, player: &Player) {
        self.import_former_sales(cx, player);
    }

    fn on_settle(
        &mut self,
        ledger: &mut Ledger<'_>,
        delivery: &mut Delivery,
        resolution: Resolution,
        rng: &mut Rng,
    ) -> Outcome {
        if resolution == Resolution::Confirmed {
            self.config.price_sale(ledger, delivery, rng);
        }
        Ok(())
    }

    fn on_quit(&mut self, cx: &mut Context<Self>, player: &Player) {
        self.top.post(player);
        self.leave_backend(cx, player);
        self.review_visitors(cx, player);
    }

    fn on_reload(&mut self, _: &mut Context<Self>, previous: Self) {
        self.mines = previous.mines;
        self.backend.take_over(previous.backend);
    }

    fn erase(erasure: &Erasure<'_>) {
        Top::erase(erasure);
        backend::erase_seller(erasure);
    }
}

impl Bank for Pickaxe {
    fn top(&self) -> &Top {
        &self.top
    }

    fn show_change(&mut self, cx: &mut Context<Self>, player: &Player) {
        self.refresh(cx, player);
    }
}

impl Pickaxe {
    /// A player's record has changed in a way that must show at once, wherever they are.
    fn refresh(&mut self, cx: &mut Context<Self>, player: &Player) {
        self.review_visitors(cx, player);
        self.refresh_on_backend(cx, player);
        if let Some(mine) = cx.world_of::<Mine>(player) {
            let player = player.clone();
            cx.tell(mine, move |mine, cx| mine.refresh(cx, &player));
        }
    }
}
