//! What added enchants may still break, after the swing on which they fired.

use vestibule_api::TICKS_PER_SECOND;

use crate::rules::{AddedEnchant, Swing};

/// Enough for a layer of a large pit.
pub(crate) const MOST_BLOCKS: usize = 1024;

/// Enough for an effect that waits for the store, or plays out over a few seconds.
const TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
const MOST_CALLS: usize = 2 * AddedEnchant::MOST;

pub(super) struct FollowUp {
    swing: Swing,
    until: u64,
    blocks_left: usize,
    calls_left: usize,
}

impl FollowUp {
    pub(super) fn new(swing: &Swing, now: u64) -> Self {
        let (swing, until) = (swing.follow_up(), now + TICKS);
        Self { swing, until, blocks_left: MOST_BLOCKS, calls_left: MOST_CALLS }
    }

    /// Returns how many of the `wanted` blocks may be broken, and the swing that pays for them.
    pub(super) fn take(&mut self, wanted: usize, now: u64) -> Option<(usize, Swing)> {
        self.calls_left = self.calls_left.checked_sub(1).filter(|_| now <= self.until)?;
        let allowed = wanted.min(self.blocks_left);
        self.blocks_left -= allowed;
        Some((allowed, self.swing.follow_up()))
    }
}
