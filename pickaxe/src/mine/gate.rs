//! `/mine`: who goes into which mine, and who must leave it.

use std::sync::Arc;

use vestibule_api::rand::Rng as _;
use vestibule_api::{Argument, Command, Context, Outcome, Permission, Player, WorldHandle, tr};

use super::Mine;
use crate::Pickaxe;
use crate::settings::Setting;

const MINE: Permission = Permission::everyone("pickaxe.mine");
const VISIT: Permission = Permission::everyone("pickaxe.visit");

pub(crate) fn command() -> Command<Pickaxe> {
    let owner =
        Command::<Pickaxe>::argument("player", Argument::player()).run(|pickaxe, cx, call| {
            call.target("player").map_or(Ok(()), |owner| pickaxe.visit(cx, &call.player, owner))
        });
    Command::<Pickaxe>::new("mine")
        .requires(MINE)
        .run(|pickaxe, cx, call| pickaxe.enter_mine(cx, &call.player))
        .then(Command::new("leave").run(|_, cx, call| leave(cx, &call.player)))
        .then(Command::new("visit").requires(VISIT).then(owner))
}

pub(crate) fn leave(cx: &mut Context<Pickaxe>, player: &Player) -> Outcome {
    if !cx.holds(player) {
        return Err(tr!("pickaxe.mine.not-inside").into());
    }
    cx.dismiss(player);
    Ok(())
}

impl Pickaxe {
    /// Opens a mine for a player, or lifts them to the top of their own if they are in it.
    pub(crate) fn enter_mine(&mut self, cx: &mut Context<Self>, player: &Player) -> Outcome {
        player.require(MINE)?;
        if let Some(world) = self.attended_mine(cx, player) {
            let player = player.clone();
            cx.tell(world, move |mine, cx| mine.lift(cx, &player));
            return Ok(());
        }
        self.review_visitors(cx, player);
        let mine = Mine::new(Arc::clone(&self.config), self.site, player, cx.rng().random());
        self.mines.insert(player.clone(), cx.start(player, mine)?);
        Ok(())
    }

    fn visit(&mut self, cx: &mut Context<Self>, visitor: &Player, owner: &Player) -> Outcome {
        if visitor == owner {
            return self.enter_mine(cx, visitor);
        }
        let refuse = |key| Err(tr!(key, owner = owner.name()).into());
        if !self.config.is_on(&owner.record(), Setting::Visitors) {
            return refuse("pickaxe.visit.closed");
        }
        let Some(mine) = self.attended_mine(cx, owner) else { return refuse("pickaxe.visit.away") };
        let others = occupants(cx, mine).into_iter().filter(|it| it != owner && it != visitor);
        if others.count() >= *self.config.mine.max_visitors {
            return refuse("pickaxe.visit.full");
        }
        cx.join(visitor, mine)
    }

    /// Sends an owner's visitors back, if the owner has left or no longer wants them.
    pub(crate) fn review_visitors(&mut self, cx: &mut Context<Self>, owner: &Player) {
        let Some(&mine) = self.mines.get(owner) else { return };
        if self.attended_mine(cx, owner).is_none() {
            self.mines.remove(owner);
        } else if self.config.is_on(&owner.record(), Setting::Visitors) {
            return;
        }
        for visitor in occupants(cx, mine).iter().filter(|player| *player != owner) {
            cx.screen(visitor).message(tr!("pickaxe.visit.over", owner = owner.name()));
            cx.dismiss(visitor);
        }
    }

    /// A player's own mine, while they are in it or on their way.
    fn attended_mine(&self, cx: &Context<Self>, owner: &Player) -> Option<WorldHandle<Mine>> {
        cx.world_of(owner).filter(|mine| self.mines.get(owner) == Some(mine))
    }
}

fn occupants(cx: &Context<Pickaxe>, mine: WorldHandle<Mine>) -> Vec<Player> {
    cx.players().into_iter().filter(|player| cx.world_of(player) == Some(mine)).collect()
}
