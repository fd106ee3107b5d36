//! Where players have placed blocks, since the proxy started.

use std::collections::HashSet;

use vestibule_api::BackendPosition;

/// At least this many are remembered, and at most twice as many, in about 35 MiB.
const GENERATION: usize = 400_000;

/// When the newer set is full, the older is forgotten whole.
#[derive(Default)]
pub(super) struct Placed {
    newer: HashSet<BackendPosition>,
    older: HashSet<BackendPosition>,
}

impl Placed {
    pub(super) fn insert(&mut self, at: &BackendPosition) {
        if self.newer.len() == GENERATION {
            self.older = std::mem::take(&mut self.newer);
        }
        self.newer.insert(at.clone());
    }

    /// Returns whether a player had placed it.
    pub(super) fn remove(&mut self, at: &BackendPosition) -> bool {
        self.newer.remove(at) | self.older.remove(at)
    }
}
