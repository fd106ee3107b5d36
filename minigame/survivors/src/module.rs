use std::collections::BTreeMap;
use std::sync::Arc;

use vestibule_api::{
    Color, ConfigError, Context, Exhibit, ExhibitKind, File, Module, Permission, Player, Setup,
    item, tr,
};

use crate::world::Backdrop;
use crate::{Config, command};

pub(crate) const PLAY: Permission = Permission::everyone("survivors.play");

/// The MegaBlock Survivors module.
pub struct Survivors {
    pub(crate) config: Arc<Config>,
    pub(crate) backdrop: Backdrop,
    /// Who is in the set-up dialogs, and the tick at which their time runs out.
    pub(crate) choosing: BTreeMap<Player, u64>,
}

impl Module for Survivors {
    const NAME: &'static str = "survivors";

    const FILES: &'static [File] = &[
        File::new("survivors.toml", include_str!("../../../config/survivors.toml")),
        File::new(
            "locales/en/survivors.toml",
            include_str!("../../../config/locales/en/survivors.toml"),
        ),
        File::new(
            "locales/es/survivors.toml",
            include_str!("../../../config/locales/es/survivors.toml"),
        ),
    ];

    type Config = Config;

    fn new(config: Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        config.check()?;
        setup.command(command::mbs());
        setup.action("start", |survivors, cx, call| survivors.begin_setup(cx, &call.player));
        setup.exhibit(
            Exhibit::new(ExhibitKind::Gate, tr!("survivors.name"))
                .description(tr!("survivors.gate"))
                .emblem(item!("netherite_hoe"), Color::hex(0x7ee8fa))
                .action("survivors.start"),
        );
        let backdrop = Backdrop::declare(setup, "survivors_first", &config.worlds.first);
        Ok(Self { config: Arc::new(config), backdrop, choosing: BTreeMap::new() })
    }

    fn on_start(&mut self, cx: &mut Context<Self>) {
        self.expire_setups(cx);
    }

    fn on_quit(&mut self, _: &mut Context<Self>, player: &Player) {
        self.choosing.remove(player);
    }
}
