//! `/mine` and `/pickaxe`.

use std::sync::Arc;

use vestibule_api::rand::Rng as _;
use vestibule_api::{Command, Context, Outcome, Permission, Player, Setup, tr};

use crate::Pickaxe;
use crate::mine::Mine;
use crate::progress::Progress;

const MINE: Permission = Permission::everyone("pickaxe.mine");
pub(crate) const MENU: Permission = Permission::everyone("pickaxe.menu");

pub(crate) fn declare(setup: &mut Setup<'_, Pickaxe>) {
    setup.command(
        Command::<Pickaxe>::new("mine")
            .requires(MINE)
            .run(|pickaxe, cx, call| pickaxe.enter_mine(cx, &call.player))
            .then(Command::new("leave").run(|_, cx, call| leave_mine(cx, &call.player))),
    );
    setup.command(
        Command::<Pickaxe>::new("pickaxe").alias("pico").alias("pick").requires(MENU).run(
            |pickaxe, cx, call| {
                pickaxe.open_menu(cx, &call.player);
                Ok(())
            },
        ),
    );
}

impl Pickaxe {
    /// Opens a mine for a player, or lifts them to the top of the one that they are in.
    pub(crate) fn enter_mine(&self, cx: &mut Context<Self>, player: &Player) -> Outcome {
        player.require(MINE)?;
        if let Some(world) = cx.world_of::<Mine>(player) {
            let player = player.clone();
            cx.tell(world, move |mine, cx| mine.lift(cx, &player));
            return Ok(());
        }
        let level = player.record::<Progress>().level;
        let mine = Mine::new(Arc::clone(&self.config), self.site, level, cx.rng().random());
        cx.start(player, mine).map(drop)
    }
}

pub(crate) fn leave_mine(cx: &mut Context<Pickaxe>, player: &Player) -> Outcome {
    if !cx.holds(player) {
        return Err(tr!("pickaxe.mine.not-inside").into());
    }
    cx.dismiss(player);
    Ok(())
}
