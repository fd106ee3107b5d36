//! What a session and a hosted world tell each other, and how a client is put into one: by a login
//! from configuration, or by a respawn from another world.

use vestibule_api::{Attribute, DimensionId, GameMode};
use vestibule_wire::{Arrival, ClientPlay, FromClientPlay, Writer};

type Out<'a> = Writer<'a, ClientPlay>;

/// The id by which every client knows its own player in a hosted world.
pub const OWN_ENTITY_ID: i32 = 1;

/// A client drops its chunks and entities only for a level of another name. So a world is entered
/// as scene 0 of its dimension, or as this one if the last was entered as that.
const SECOND_ENTRY: u64 = 1;

/// How a client came into the world that it is in. The world sends the rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct WorldEntry {
    dimension: Option<DimensionId>,
    scene: u64,
    /// The worlds that it has left since its login.
    serial: u16,
    /// Whether it had yet to load the last of them.
    pub was_loading: bool,
}

impl WorldEntry {
    /// Opens the play phase.
    pub fn log_in(
        out: &mut Out<'_>,
        dimension: DimensionId,
        view_distance: u8,
        online_mode: bool,
        name: &str,
    ) -> Self {
        let arrival = Arrival { dimension, scene: 0, mode: GameMode::Adventure };
        out.login(OWN_ENTITY_ID, view_distance, &arrival, online_mode);
        // The team outlasts every respawn, and the configuration before a backend ends it.
        out.join_team_without_collisions(name);
        Self { dimension: Some(dimension), ..Self::default() }
    }

    /// Moves on to another world.
    pub fn follow(self, out: &mut Out<'_>, dimension: DimensionId, was_loading: bool) -> Self {
        let scene =
            if (self.dimension, self.scene) == (Some(dimension), 0) { SECOND_ENTRY } else { 0 };
        respawn(out, &Arrival { dimension, scene, mode: GameMode::Adventure });
        Self { dimension: Some(dimension), scene, serial: self.serial.wrapping_add(1), was_loading }
    }

    /// The number in the level's name, for a scene that the world changed to or for the first.
    pub fn scene(self, changed_to: Option<u32>) -> u64 {
        changed_to.map_or(self.scene, |number| SECOND_ENTRY + u64::from(number))
    }

    /// Where the ids of this world's teleports start. The client's answers to the last world's
    /// may still be on their way, and must match none.
    pub fn teleports(self) -> u32 {
        u32::from(self.serial % 0x8000) << 16
    }
}

/// A respawn, and the undoing of what a client would carry over from its old body and screen.
pub fn respawn(out: &mut Out<'_>, arrival: &Arrival) {
    out.respawn(arrival);
    out.attributes(OWN_ENTITY_ID, Attribute::ALL.iter().map(|&it| (it, it.base())));
    out.clear_title();
}

/// What a connection must know of its client's loading screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SceneEvent {
    /// A respawn among the frames puts it up, and closes the client's dialog or menu.
    Respawned,
    /// It has closed.
    Loaded,
}

/// What a connection passes on to the world that it is in.
#[derive(Debug)]
pub enum Action {
    /// One that the session has no use for itself.
    Packet(FromClientPlay),
    /// They sent a chat message or a command.
    Typed,
    /// The client may show other items than it has.
    ResendInventory,
    /// The client has changed its settings.
    Settings {
        /// In chunks.
        view_distance: u8,
        /// A bit for each layer of the skin that is shown.
        skin_parts: u8,
    },
}
