//! What the proxy offers with every module off: `/play`, `/hub`, `/server`, a place to wait, and
//! the staff's commands.

mod servers;
mod waiting_room;

use std::hash::{Hash, Hasher};

use serde::Deserialize;
use vestibule_api::{
    Call, Color, Command, ConfigError, Context, Exhibit, ExhibitKind, File, Module, Outcome,
    Permission, Setup, item, tr,
};

use self::waiting_room::WaitingRoom;
use crate::config::Config;
use crate::proxy::Handle;
use crate::staff::{self, ShortCommand};

const PLAY: Permission = Permission::everyone("vestibule.play");
const HUB: Permission = Permission::everyone("vestibule.hub");

pub(crate) struct Builtin {
    waiting_room: WaitingRoom,
    pub(crate) proxy: Handle,
}

#[derive(Deserialize)]
pub(crate) struct BuiltinConfig {
    has_backend: bool,
    has_choice_of_backends: bool,
    short_commands: Vec<ShortCommand>,
    #[serde(skip)]
    proxy: Handle,
}

impl BuiltinConfig {
    pub(crate) fn new(config: &Config, proxy: &Handle) -> Self {
        Self {
            has_backend: !config.backends.is_empty(),
            has_choice_of_backends: config.backends.len() > config.fallback.len().min(1),
            short_commands: config.short_commands.clone(),
            proxy: proxy.clone(),
        }
    }
}

impl Hash for BuiltinConfig {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.has_backend, self.has_choice_of_backends, &self.short_commands).hash(state);
    }
}

impl Module for Builtin {
    const NAME: &'static str = "vestibule";
    const FILES: &'static [File] = &[];
    type Config = BuiltinConfig;

    fn new(config: BuiltinConfig, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        setup.command(Command::new("play").requires(PLAY).run(Self::play));
        setup.command(Command::new("hub").requires(HUB).run(Self::hub));
        setup.action("play", Self::play);
        setup.action("hub", Self::hub);
        staff::declare(setup, &config.proxy, &config.short_commands);
        if config.has_choice_of_backends {
            servers::declare(setup, &config.proxy);
        }
        if config.has_backend {
            let gate = Exhibit::new(ExhibitKind::Gate, tr!("vestibule.gate.title"))
                .description(tr!("vestibule.gate.description"))
                .emblem(item!("grass_block"), Color::GREEN)
                .action("vestibule.play");
            setup.exhibit(gate);
        }
        Ok(Self { waiting_room: WaitingRoom::declare(setup), proxy: config.proxy })
    }

    /// This module starts first, so any other module's hub takes precedence.
    fn on_start(&mut self, cx: &mut Context<Self>) {
        cx.open_hub(self.waiting_room);
    }
}

impl Builtin {
    fn play(&mut self, cx: &mut Context<Self>, call: Call) -> Outcome {
        call.player.require(PLAY)?;
        cx.send_to_backend(&call.player)
    }

    fn hub(&mut self, cx: &mut Context<Self>, call: Call) -> Outcome {
        call.player.require(HUB)?;
        cx.send_to_hub(&call.player)
    }
}
