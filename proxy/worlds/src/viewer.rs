//! A client as a world knows it, and what all worlds share.

use std::sync::Arc;

use bytes::Bytes;
use vestibule_api::Sound;
use vestibule_module::{SessionId, Visit};
use vestibule_session::{SceneEvent, WorldEntry};
use vestibule_wire::{ClientPlay, Compression, Profile, Protocol, Writer};

/// Twentieths of a second since a thread started. Unlike a world's ticks, none is ever skipped,
/// so it keeps step with the clients.
pub(crate) type Tick = u64;

pub(crate) type Out<'a> = Writer<'a, ClientPlay>;

/// What is the same in every world.
#[derive(Clone, Copy, Debug)]
pub struct WorldSettings {
    /// In chunks.
    pub view_distance: u8,
    /// Of every client's leg.
    pub threshold: Compression,
}

/// A client that has been put into a world.
pub struct Viewer {
    /// Its connection.
    pub session: SessionId,
    /// Which of its stays this is.
    pub visit: Visit,
    /// How it came in.
    pub entry: WorldEntry,
    /// Its player, as others see them.
    pub profile: Profile,
    /// Its version.
    pub protocol: &'static Protocol,
    /// What it asks for, in chunks.
    pub view_distance: u8,
    /// A bit for each layer of the skin that is shown.
    pub skin_parts: u8,
    /// How many biomes of the modules' it was sent, which decides the layout of a chunk.
    pub declared_biomes: usize,
    /// Where its frames go.
    pub outlet: Arc<dyn Outlet>,
}

/// The way to a viewer's connection.
pub trait Outlet: Send + Sync {
    /// Takes one tick's frames.
    fn send(&self, visit: Visit, frames: Bytes, event: Option<SceneEvent>);

    /// Takes sounds to play after the change of world or scene that has begun, or is about to.
    fn replay(&self, sounds: Vec<Sound>);

    /// The bytes that have not been written to the socket yet.
    fn backlog(&self) -> usize;
}
