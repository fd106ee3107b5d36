//! Where players have placed blocks, since the proxy started.

use std::collections::HashSet;
use std::sync::Arc;

use vestibule_api::{BackendPosition, Player};

/// At least this many are remembered, and at most twice as many, in about 50 MiB.
const GENERATION: usize = 400_000;

/// A position on one of the backends.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub(super) backend: Option<Arc<str>>,
    pub(super) position: BackendPosition,
}

impl Spot {
    pub(super) fn near(player: &Player, position: BackendPosition) -> Self {
        Self { backend: player.backend(), position }
    }
}

/// When the newer set is full, the older is forgotten whole.
#[derive(Default)]
pub(super) struct Placed {
    newer: HashSet<Spot>,
    older: HashSet<Spot>,
}

impl Placed {
    pub(super) fn insert(&mut self, at: &Spot) {
        if self.newer.len() == GENERATION {
            self.older = std::mem::take(&mut self.newer);
        }
        self.newer.insert(at.clone());
    }

    /// Returns whether a player had placed it.
    pub(super) fn remove(&mut self, at: &Spot) -> bool {
        self.newer.remove(at) | self.older.remove(at)
    }
}
