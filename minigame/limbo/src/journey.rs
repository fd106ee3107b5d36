//! What is stored about a player's stay in Limbo.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use vestibule_api::{Exhibit, ExhibitKind, Record};

/// A field that a stored record lacks takes its default.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Journey {
    pub(crate) welcomed: bool,
    /// The actions of the gates that they have gone through. Unlike a gate's place or title,
    /// its action stays the same when modules come and go.
    pub(crate) gates: BTreeSet<String>,
}

impl Record for Journey {
    const NAME: &'static str = "limbo.journey";
    const VERSION: u32 = 1;
}

impl Journey {
    pub(crate) fn has_crossed(&self, exhibit: &Exhibit) -> bool {
        exhibit.kind == ExhibitKind::Gate
            && exhibit.action.as_ref().is_some_and(|action| self.gates.contains(action))
    }
}
