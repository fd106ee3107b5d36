//! Spends experience on levels.
//!
//! Experience is running progress, which no store can refuse. A level-up is a transaction, tried
//! again until it is durable, so a failing store delays it and loses nothing. The module runs it,
//! because a mine may close before the store answers.

use super::Pickaxe;
use crate::feedback;
use crate::prelude::*;
use crate::rules::{Progress, Progression};

const RETRY_TICKS: u32 = TICKS_PER_SECOND;

pub(super) struct LevelUps {
    rules: Progression,
    /// The players whose level-up is not durable yet.
    pending: BTreeSet<Player>,
}

#[derive(Clone, Copy)]
struct Attempt {
    /// The last level that the player was told of.
    previous: u32,
    is_retry: bool,
}

impl LevelUps {
    pub(super) fn new(rules: Progression) -> Self {
        Self { rules, pending: BTreeSet::new() }
    }

    pub(super) fn start_if_due(&mut self, cx: &mut Context<Pickaxe>, player: &Player) {
        let progress = player.record::<Progress>();
        if self.rules.is_level_due(&progress) && self.pending.insert(player.clone()) {
            self.attempt(cx, player.clone(), Attempt { previous: progress.level, is_retry: false });
        }
    }

    fn attempt(&self, cx: &mut Context<Pickaxe>, player: Player, attempt: Attempt) {
        let advance = |ledger: &mut Ledger<'_>| Ok(self.rules.advance(ledger.record()));
        cx.transact(&player.clone(), advance, move |pickaxe, cx, durable| {
            match durable {
                Ok(level) => finish(pickaxe, cx, &player, attempt.previous, level),
                Err(_) => retry_later(cx, player, attempt),
            }
            Ok(())
        });
    }
}

fn finish(
    pickaxe: &mut Pickaxe,
    cx: &mut Context<Pickaxe>,
    player: &Player,
    previous: u32,
    level: u32,
) {
    feedback::level_up(cx, &pickaxe.config, player, previous, level);
    pickaxe.refresh(cx, player);
    cx.publish("level-up", Call::new(player).with("level", level).with("previous", previous));

    // They may have earned another while the store wrote.
    pickaxe.level_ups.pending.remove(player);
    pickaxe.level_ups.start_if_due(cx, player);
}

fn retry_later(cx: &mut Context<Pickaxe>, player: Player, attempt: Attempt) {
    if !attempt.is_retry {
        cx.screen(&player).message(tr!("pickaxe.level-up.waiting"));
    }
    cx.after(RETRY_TICKS, move |pickaxe, cx| {
        if player.is_online() {
            pickaxe.level_ups.attempt(cx, player, Attempt { is_retry: true, ..attempt });
        } else {
            pickaxe.level_ups.pending.remove(&player);
        }
    });
}
