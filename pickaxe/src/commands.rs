//! `/pickaxe`, and the right click that does the same.

use vestibule_api::{Command, Context, Permission, Player};

use crate::Pickaxe;
use crate::settings::Setting;

pub(crate) const MENU: Permission = Permission::everyone("pickaxe.menu");

pub(crate) fn pickaxe() -> Command<Pickaxe> {
    Command::<Pickaxe>::new("pickaxe").alias("pico").alias("pick").requires(MENU).run(
        |pickaxe, cx, call| {
            pickaxe.open_menu(cx, &call.player);
            Ok(())
        },
    )
}

impl Pickaxe {
    /// A player has right-clicked with their pickaxe in hand.
    pub(crate) fn right_click(&self, cx: &mut Context<Self>, player: &Player) {
        if self.config.is_on(&player.record(), Setting::RightClickMenu) {
            self.open_menu(cx, player);
        }
    }
}
