//! Money while the pickaxe is off: shops and rewards of the owner's own need it all the same.

use vestibule_api::{Command, ConfigError, Context, File, Module, Player, Setup};

use super::{Bank, Top};
use crate::Pickaxe;
use crate::progress::Progress;
use crate::staff::ADMIN;

pub(crate) struct Money {
    top: Top,
}

impl Module for Money {
    /// No file of an owner's can have this name.
    const NAME: &'static str = "pickaxe.money";
    const FILES: &'static [File] = Pickaxe::FILES;
    type Config = ();

    fn new((): (), setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        // An owner with no pickaxe may have made their own.
        setup.give_way();
        setup.record::<Progress>();
        super::declare(setup);
        let admin = Command::new("admin").requires(ADMIN).then(super::staff_command());
        setup.command(Command::new("pickaxe").when(|player| player.can(ADMIN)).then(admin));
        Ok(Self { top: Top::declare(setup) })
    }

    fn on_start(&mut self, cx: &mut Context<Self>) {
        self.top.keep_current(cx);
    }

    fn on_quit(&mut self, _: &mut Context<Self>, player: &Player) {
        self.top.post(player);
    }
}

impl Bank for Money {
    fn top(&self) -> &Top {
        &self.top
    }

    fn show_change(&mut self, _: &mut Context<Self>, _: &Player) {}
}
