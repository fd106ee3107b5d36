use std::sync::Arc;

use glam::DVec3;

use crate::ModuleName;

/// Where a player is, from `Context::location`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Location {
    /// The world.
    pub place: Place,
    /// Their feet, to within a block, as their client last said; a modified client may lie.
    /// Known only while some module has [`Watch::Position`](crate::Watch::Position).
    pub position: Option<DVec3>,
}

/// The world that a player is in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// One of a backend's.
    Backend {
        /// The backend's name in the config.
        name: Arc<str>,
        /// Such as `minecraft:overworld`.
        dimension: Arc<str>,
    },
    /// The hub.
    Hub,
    /// A lobby of the module that has this name, or its hub while a later one is in use.
    Lobby(ModuleName),
    /// A world of the module that has this name.
    Activity(ModuleName),
}

impl Location {
    /// A location from its parts.
    pub fn new(place: Place, position: Option<DVec3>) -> Self {
        Self { place, position }
    }
}
