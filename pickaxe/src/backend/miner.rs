//! One player on the backend: what their blocks earn, and what they are shown of it.

use super::item::RealItem;
use super::selling::Seller;
use super::{Commands, Host};
use crate::display::Streak;
use crate::prelude::*;
use crate::rules::{Config, Haul, Swing, WorldPosition};
use crate::{added_effects, feedback};

pub(super) type Miners = BTreeMap<Player, Miner>;

/// A player's time on the backend, from one arrival until they leave.
#[derive(Clone)]
pub(super) struct Stay {
    pub(super) player: Player,
    pub(super) config: Arc<Config>,
    /// Tells it from their next stay, which a late reply must not touch.
    pub(super) number: u64,
}

impl Stay {
    pub(super) fn commands(&self) -> Commands {
        Commands::of(&self.player)
    }

    /// `None` once the stay is over.
    pub(super) fn miner<'a>(&self, host: &'a mut impl Host) -> Option<&'a mut Miner> {
        self.among(&mut host.backend().miners)
    }

    pub(super) fn among<'a>(&self, miners: &'a mut Miners) -> Option<&'a mut Miner> {
        miners.get_mut(&self.player).filter(|miner| miner.stay.number == self.number)
    }

    /// Runs a command. The reply is dropped if the stay is over by then.
    pub(super) fn ask<M: Host>(
        &self,
        cx: &mut Context<M>,
        command: RconCommand,
        then: impl FnOnce(&mut Miner, &mut Context<M>, Result<RconReport, RconError>) + Send + 'static,
    ) {
        let stay = self.clone();
        cx.rcon_checked(command, move |host: &mut M, cx, reply| {
            if let Some(miner) = stay.miner(host) {
                then(miner, cx, reply);
            }
        });
    }
}

pub(super) struct Miner {
    pub(super) stay: Stay,
    pub(super) item: RealItem,
    pub(super) seller: Seller,
    pub(super) streak: Streak,
    pub(super) blocks_placed: u64,
}

impl Miner {
    pub(super) fn new(stay: Stay) -> Self {
        let (item, seller) = (RealItem::new(stay.clone()), Seller::default());
        Self { stay, item, seller, streak: Streak::default(), blocks_placed: 0 }
    }

    /// Pays for a block. Its drop is paid for when it is sold.
    pub(super) fn earn(&mut self, cx: &mut Context<impl Host>, at: &WorldPosition, block: Block) {
        let Stay { player, config, .. } = &self.stay;
        let allowed = |enchant| config.works_on_backend(enchant, player);
        let swing = Swing::roll(config, &player.record(), allowed, cx.rng());
        let reward = swing.pay(config, player, Haul { blocks: 1, ..Haul::default() }, cx.rng());
        feedback::swing(cx, config, player, &swing, &reward);
        added_effects::run(cx, config, player, &swing, (at.position.block, block));
        self.seller.expect_drop(&self.stay, at, block, cx.ticks());
        self.streak.add(reward.experience, reward.money, cx.ticks());
        self.show_streak(cx);
    }

    pub(super) fn refresh(&mut self, cx: &mut Context<impl Host>) {
        self.show_streak(cx);
        self.item.refresh(cx);
    }

    pub(super) fn poll(&mut self, cx: &mut Context<impl Host>) {
        if self.streak.end_if_idle(&self.stay.config, cx.ticks()) {
            cx.screen(&self.stay.player).hide_action_bar();
            self.item.refresh(cx);
        }
        self.seller.sell_if_due(cx, &self.stay);
        self.item.start_next_task(cx);
    }

    /// The action bar is the backend's, except during a streak.
    pub(super) fn show_streak(&self, cx: &mut Context<impl Host>) {
        let Stay { player, config, .. } = &self.stay;
        if self.streak.is_active() {
            cx.screen(player).action_bar(self.streak.action_bar(config, &player.record()));
        }
    }
}
