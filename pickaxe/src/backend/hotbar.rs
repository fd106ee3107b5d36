//! Whether a slot holds the player's current pickaxe. The backend is asked once, and its answer
//! stands until the slot may have changed, so steady mining costs no command.

use super::{Host, Stay, commands};
use crate::prelude::*;

/// Questions that one player may have open. A second of the fastest mining fits.
const MOST_OPEN: u32 = 24;

#[derive(Default)]
pub(super) struct Hotbar {
    slots: [Slot; 9],
    open_questions: u32,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    has_pickaxe: Option<bool>,
    /// Counts changes, so that an answer to a question from before one is not kept.
    changes: u64,
}

impl Hotbar {
    pub(super) fn changed(&mut self, slot: usize, may_be_pickaxe: bool) {
        if let Some(slot) = self.slots.get_mut(slot) {
            slot.has_pickaxe = (!may_be_pickaxe).then_some(false);
            slot.changes += 1;
        }
    }

    pub(super) fn forget(&mut self) {
        (0..self.slots.len()).for_each(|slot| self.changed(slot, true));
    }

    /// Asks about every slot now, in case RCON is down when the next block breaks.
    pub(super) fn survey(&self, cx: &mut Context<impl Host>, stay: &Stay) {
        let before = self.slots;
        if before.iter().all(|slot| slot.has_pickaxe.is_some()) {
            return;
        }
        stay.ask(cx, stay.commands().find_slot(), move |miner, _, reply| {
            let Some(found) = reply.ok().and_then(|it| commands::found_slot(&it)) else { return };
            for (index, slot) in miner.item.hotbar.slots.iter_mut().enumerate() {
                if slot.changes == before[index].changes {
                    slot.has_pickaxe = Some(index == found);
                }
            }
        });
    }
}

/// Runs `then` if the slot holds the pickaxe, and not if RCON cannot say.
pub(super) fn if_pickaxe<M: Host>(
    host: &mut M,
    cx: &mut Context<M>,
    stay: Stay,
    slot: usize,
    then: impl FnOnce(&mut M, &mut Context<M>, &Stay) + Send + 'static,
) {
    let Some(hotbar) = stay.miner(host).map(|miner| &mut miner.item.hotbar) else { return };
    let Some(&Slot { has_pickaxe, changes }) = hotbar.slots.get(slot) else { return };
    match has_pickaxe {
        Some(true) => return then(host, cx, &stay),
        None if hotbar.open_questions < MOST_OPEN => hotbar.open_questions += 1,
        _ => return,
    }
    let question = stay.commands().if_held(&commands::slot(slot));
    cx.rcon_checked(question, move |host: &mut M, cx, reply| {
        let Some(hotbar) = stay.miner(host).map(|miner| &mut miner.item.hotbar) else { return };
        let answer = reply.ok().and_then(|it| commands::counted(&it)).map(|count| count > 0);
        hotbar.open_questions -= 1;
        if hotbar.slots[slot].changes == changes {
            hotbar.slots[slot].has_pickaxe = answer;
        }
        if answer == Some(true) {
            then(host, cx, &stay);
        }
    });
}
