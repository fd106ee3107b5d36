//! What the runtime and the host call connections, worlds and modules.

use std::any::TypeId;

use vestibule_model::ModuleName;

/// One connection. Later connections have higher ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SessionId(pub u64);

impl SessionId {
    /// For the console, and an account that is not connected.
    pub const NONE: Self = Self(u64::MAX);
}

/// One opening of a hosted world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WorldId(pub u64);

/// One move to a world or backend, and the stay there. Reports about an earlier one are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Visit(pub u64);

/// A module or a world: it receives mail, and shows things to players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it")]
pub enum ActorId {
    Module(ModuleName),
    World(WorldId),
}

impl ActorId {
    /// The proxy's own module.
    pub const HOST: Self = Self::Module(ModuleName::literal("vestibule"));
}

/// One running module. Several may have the same type.
#[derive(Clone, Copy)]
pub(crate) struct ModuleId {
    pub(crate) name: ModuleName,
    pub(crate) kind: TypeId,
}

/// One opening of a dialog or menu, among those of its owner; or one held line of a player's chat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(pub u64);
