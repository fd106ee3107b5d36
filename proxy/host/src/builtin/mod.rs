//! What the proxy offers with every module off: `/play`, `/hub` and a place to wait.

mod waiting_room;

use serde::Deserialize;
use vestibule_api::{
    Call, Color, Command, ConfigError, Context, Exhibit, ExhibitKind, File, Module, Outcome,
    Permission, Setup, item, tr,
};

use self::waiting_room::WaitingRoom;

const PLAY: Permission = Permission::everyone("vestibule.play");
const HUB: Permission = Permission::everyone("vestibule.hub");

pub(crate) struct Builtin {
    waiting_room: WaitingRoom,
}

#[derive(Deserialize)]
pub(crate) struct BuiltinConfig {
    pub(crate) has_backend: bool,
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
        if config.has_backend {
            let gate = Exhibit::new(ExhibitKind::Gate, tr!("vestibule.gate.title"))
                .description(tr!("vestibule.gate.description"))
                .emblem(item!("grass_block"), Color::GREEN)
                .action("vestibule.play");
            setup.exhibit(gate);
        }
        Ok(Self { waiting_room: WaitingRoom::declare(setup) })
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
