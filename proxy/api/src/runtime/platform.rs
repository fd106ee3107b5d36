use std::time::{Duration, SystemTime};

use uuid::Uuid;

use super::{CommandOutcome, Mail, Order, RconRequest, Search, WorldActor};
use crate::{Permission, Player, Text};

/// What the runtime needs of its surroundings.
/// It calls these with locks held, so each must return at once and never call back.
pub trait Platform: Send + Sync {
    /// Passes an order to a player's connection, in order. A closed connection ignores it.
    fn order(&self, player: &Player, order: Order);

    /// Passes mail to a module or a world, in order. A closed world ignores it.
    fn post(&self, to: ActorId, mail: Mail);

    /// Starts ticking a world and delivering its mail, until it says that it has closed.
    fn run_world(&self, id: WorldId, world: Box<dyn WorldActor>);

    /// Asks for [`Runtime::take_unsaved`](super::Runtime::take_unsaved) to be called now.
    fn save_soon(&self);

    /// Looks an account up in the store, or gives the search back if it is too busy.
    fn search(&self, search: Search) -> Result<(), Search>;

    /// Sends a command to the backend, or answers that it was not sent.
    fn rcon(&self, request: RconRequest);

    fn permits(&self, player: &Player, permission: Permission) -> bool;

    /// If the staff have muted them, what to tell them.
    fn mute_of(&self, _player: &Player) -> Option<Text> {
        None
    }

    /// Whether a command for staff could be noted. One that could not is not carried out.
    fn can_audit(&self, _by: &Player, _line: &str) -> bool {
        true
    }

    /// Notes that a command for staff was not let through.
    fn audit_refusal(&self, _by: &Player, _line: &str, _reason: &Text) {}

    /// Notes how a module's command for staff came out, with what it said of that.
    fn audit_outcome(&self, _by: &Player, _line: &str, _: CommandOutcome, _reply: Option<Text>) {}

    /// Whether a backend is worth trying, as far as is known.
    fn is_up(&self, _backend: &str) -> bool {
        true
    }

    /// Whether one more world would leave those that run their 20 ticks a second.
    fn has_room_for_world(&self) -> bool {
        true
    }

    fn uptime(&self) -> Duration;

    fn wall_time(&self) -> SystemTime {
        SystemTime::now()
    }

    /// A module used a key that no locale has.
    fn missing_text(&self, key: &str);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub id: Uuid,
    pub name: String,
    pub backend_name: String,
    /// The names that it was the first account to log in with, which config files may call it by.
    pub claimed_names: Vec<String>,
}

impl Account {
    /// An account that has only ever had one name, which nobody had before.
    pub fn new(id: Uuid, name: &str) -> Self {
        let name = name.to_owned();
        Self { id, backend_name: name.clone(), claimed_names: vec![name.clone()], name }
    }
}

/// One connection. Later connections have higher ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SessionId(pub u64);

impl SessionId {
    /// For the console, and an account that is not connected.
    pub const NONE: Self = Self(u64::MAX);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WorldId(pub u64);

/// One journey and the stay that follows it. News of an earlier visit is stale, and ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Visit(pub u64);

/// Something that has mail, and shows things to players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ActorId {
    Module(&'static str),
    World(WorldId),
}

impl ActorId {
    pub const HOST: Self = Self::Module("vestibule");
}
