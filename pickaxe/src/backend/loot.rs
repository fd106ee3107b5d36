//! How much of what a player holds came from the blocks that they have just mined.
//!
//! The backend says which blocks they broke and what they picked up, but not which drop that was.
//! So a pickup counts only while a block's drop is awaited, and not for what they threw themselves.

use std::collections::VecDeque;

use super::SECOND;
use crate::prelude::*;
use crate::rules::Items;

/// How long a drop is awaited, and how long a thrown or unsold item is remembered.
const MEMORY_TICKS: u64 = 30 * SECOND;

/// What an inventory holds.
const MOST_UNSOLD: u64 = 36 * 64;

#[derive(Default)]
pub(super) struct Loot(BTreeMap<ItemKind, Tally>);

#[derive(Default)]
struct Tally {
    /// For each block, oldest first: when it was mined, and the most that it drops.
    awaited: VecDeque<(u64, u64)>,
    thrown: u64,
    unsold: u64,
    /// When they last mined or threw any.
    changed: u64,
}

impl Loot {
    pub(super) fn mined(&mut self, item: ItemKind, most: u64, now: u64) {
        self.tally(item, now).awaited.push_back((now, most));
    }

    pub(super) fn threw(&mut self, item: ItemKind, count: u64, now: u64) {
        let tally = self.tally(item, now);
        tally.thrown = tally.thrown.saturating_add(count);
        tally.unsold = tally.unsold.saturating_sub(count);
    }

    /// A block's drop is one stack, so it is awaited no more even if it was less than the most.
    pub(super) fn picked_up(&mut self, item: ItemKind, count: u64) {
        let Some(tally) = self.0.get_mut(&item) else { return };
        let mut new = count.saturating_sub(tally.thrown);
        tally.thrown = tally.thrown.saturating_sub(count);
        while new > 0
            && let Some((_, most)) = tally.awaited.pop_front()
        {
            tally.unsold = (tally.unsold + new.min(most)).min(MOST_UNSOLD);
            new = new.saturating_sub(most);
        }
    }

    pub(super) fn take_unsold(&mut self) -> Items {
        let unsold = self.0.iter_mut().map(|(item, it)| (*item, std::mem::take(&mut it.unsold)));
        unsold.filter(|(_, count)| *count > 0).collect()
    }

    /// For a sale that never reached the backend.
    pub(super) fn put_back(&mut self, item: ItemKind, count: u64) {
        self.0.entry(item).and_modify(|tally| tally.unsold += count);
    }

    pub(super) fn expire(&mut self, now: u64) {
        self.0.retain(|_, tally| {
            tally.awaited.retain(|(mined, _)| now <= mined + MEMORY_TICKS);
            now <= tally.changed + MEMORY_TICKS
        });
    }

    fn tally(&mut self, item: ItemKind, now: u64) -> &mut Tally {
        let tally = self.0.entry(item).or_default();
        tally.changed = now;
        tally
    }
}
