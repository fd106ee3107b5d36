//! What a block that is broken on the backend earns.

use vestibule_api::{Block, Context, Player};

use super::placed::Spot;
use super::{SECOND, Visitor};
use crate::display::{self, Gains};
use crate::enchant::Enchant;
use crate::progress::Progress;
use crate::reward::{Haul, Swing};
use crate::{Pickaxe, news};

/// How long a dig that has begun is taken to go on. Obsidian takes about this.
const LONGEST_DIG: u64 = 10 * SECOND;

/// The mining since a player last rested, which the pickaxe's lore does not show yet.
#[derive(Default)]
pub(super) struct Streak {
    pub(super) gains: Gains,
    busy_until: u64,
}

impl Visitor {
    /// A slow block is no rest: a rewritten item would make the client start it again.
    pub(super) fn set_digging(&mut self, is_digging: bool, now: u64) {
        if let Some(streak) = &mut self.streak {
            streak.busy_until = if is_digging { now + LONGEST_DIG } else { now };
        }
    }

    /// Begins a streak, or finds the one that they are on.
    pub(super) fn streak(&mut self, now: u64) -> &mut Streak {
        self.streak.get_or_insert(Streak { busy_until: now, ..Streak::default() })
    }
}

impl Pickaxe {
    pub(super) fn broke(
        &mut self,
        cx: &mut Context<Self>,
        player: &Player,
        at: Spot,
        block: Block,
        slot: usize,
    ) {
        if let Some(visitor) = self.backend.visitors.get_mut(player) {
            visitor.set_digging(false, cx.ticks());
        }
        let was_placed = || self.backend.placed.as_ref().is_some_and(|it| it.remove(&at, block));
        if can_earn(block) && !was_placed() && self.config.backend.counts(&at) {
            self.if_pickaxe(cx, player, slot, move |pickaxe, cx, player| {
                pickaxe.earn(cx, player);
                pickaxe.expect_loot(cx, player, &at, block);
            });
        }
    }

    /// Outside the regions too, from where it may be pushed in, and which may change.
    pub(super) fn placed(&self, at: &Spot, block: Block) {
        if let Some(placed) = self.backend.placed.as_ref().filter(|_| can_earn(block)) {
            placed.insert(at, block);
        }
    }

    fn earn(&mut self, cx: &mut Context<Self>, player: &Player) {
        let allowed = |enchant: Enchant| !enchant.changes_other_blocks();
        let swing = Swing::roll(&self.config, &player.record(), allowed, cx.rng());
        let haul = Haul { blocks: 1, ..Haul::default() };
        let reward = swing.pay(&self.config, player, haul, cx.rng());
        news::tell(cx, &self.config, player, &swing, &reward);
        if let Some(visitor) = self.backend.visitors.get_mut(player) {
            visitor.streak(cx.ticks()).gains.add(&reward);
        }
        self.show_progress(cx, player);
        self.level_up_if_due(cx, player);
    }

    /// The action bar is the backend's, except during a streak.
    pub(super) fn show_progress(&self, cx: &mut Context<Self>, player: &Player) {
        if let Some(streak) = self.backend.visitors.get(player).and_then(|it| it.streak.as_ref()) {
            let progress = player.record::<Progress>();
            cx.screen(player).action_bar(display::action_bar(
                &self.config,
                &progress,
                streak.gains,
            ));
        }
    }

    pub(super) fn rest_if_idle(&mut self, cx: &mut Context<Self>, player: &Player) {
        let delay = self.config.display.idle_refresh_ticks();
        let has_rested = |streak: &mut Streak| cx.ticks() >= streak.busy_until + delay;
        if let Some(visitor) = self.backend.visitors.get_mut(player)
            && visitor.streak.take_if(has_rested).is_some()
        {
            cx.screen(player).hide_action_bar();
            self.refresh_on_backend(cx, player);
        }
    }
}

/// Only one half of a bed or a door is known as placed, so the other would earn without end.
fn can_earn(block: Block) -> bool {
    let has_halves = ["_bed", "_door"].iter().any(|kind| block.name().ends_with(kind));
    !has_halves && block.hardness().is_some_and(|hardness| hardness > 0.0)
}
