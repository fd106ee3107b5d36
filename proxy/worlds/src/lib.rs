//! The world runner. In a hosted world the proxy is the server: it ticks the world, checks what
//! players claim to do, and tells each of them what changed.

mod bench_harness;
mod checks;
mod chunks;
mod cues;
mod entities;
mod entry;
mod guest;
mod hosted;
mod inbox;
mod load;
mod recent_sounds;
mod schedule;
mod shard;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::{io, mem};

use bytes::Bytes;
use dashmap::DashMap;
use parking_lot::Mutex;
use vestibule_api::Sound;
use vestibule_api::runtime::{Mail, SessionId, Visit, WorldActor, WorldId};
use vestibule_wire::{ClientPlay, Compression, FromClientPlay, Profile, Protocol, Writer};

pub use self::bench_harness::BenchHarness;
pub(crate) use self::entry::Entry;
use self::inbox::Message;
pub(crate) use self::load::Load;
use self::shard::Handle;

/// The id by which every client knows its own player in a hosted world.
pub(crate) const OWN_ENTITY_ID: i32 = 1;

/// Twentieths of a second since a thread started. Unlike a world's ticks, none is ever skipped,
/// so it keeps step with the clients.
type Tick = u64;

type Out<'a> = Writer<'a, ClientPlay>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct WorldSettings {
    /// In chunks.
    pub(crate) view_distance: u8,
    pub(crate) threshold: Compression,
}

/// A client that has been put into a world.
pub(crate) struct Viewer {
    pub(crate) session: SessionId,
    pub(crate) visit: Visit,
    pub(crate) entry: Entry,
    pub(crate) profile: Profile,
    pub(crate) protocol: &'static Protocol,
    pub(crate) view_distance: u8,
    pub(crate) skin_parts: u8,
    /// How many biomes of the modules' it was sent, which decides the layout of a chunk.
    pub(crate) declared_biomes: usize,
    pub(crate) outlet: Arc<dyn Outlet>,
}

/// The way to a viewer's connection.
pub(crate) trait Outlet: Send + Sync {
    /// Takes one tick's frames.
    fn send(&self, visit: Visit, frames: Bytes, news: Option<SceneNews>);

    /// Takes sounds to play after the change of world or scene that has begun, or is about to.
    fn replay(&self, sounds: Vec<Sound>);

    /// The bytes that have not been written to the socket yet.
    fn backlog(&self) -> usize;
}

/// What a connection must know of its client's loading screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SceneNews {
    /// A respawn among the frames puts it up, and closes the client's dialog or menu.
    Respawned,
    /// It has closed.
    Loaded,
}

/// What a connection passes on to the world that it is in.
#[derive(Debug)]
pub(crate) enum Action {
    Packet(FromClientPlay),
    /// They sent a chat message or a command.
    Typed,
    /// The client may show other items than it has.
    ResendInventory,
    Settings {
        view_distance: u8,
        skin_parts: u8,
    },
}

/// The threads that run worlds. Only [`stop`](Self::stop) blocks.
pub(crate) struct Worlds {
    shards: Vec<Arc<Handle>>,
    /// Where each open world runs.
    homes: Arc<DashMap<WorldId, Arc<Handle>>>,
    threads: Mutex<Vec<JoinHandle<()>>>,
}

impl Worlds {
    pub(crate) fn spawn(threads: usize, settings: WorldSettings) -> io::Result<Self> {
        let mut worlds =
            Self { shards: Vec::new(), homes: Arc::default(), threads: Mutex::default() };
        for number in 0..threads.max(1) {
            let (handle, homes) = (Arc::<Handle>::default(), worlds.homes.clone());
            worlds.shards.push(handle.clone());
            let run = move || shard::run(&handle, settings, |id| _ = homes.remove(&id));
            let thread = thread::Builder::new().name(format!("worlds-{number}"));
            worlds.threads.get_mut().push(thread.spawn(run)?);
        }
        Ok(worlds)
    }

    /// Whether some thread can take another world and still keep time.
    pub(crate) fn has_headroom(&self) -> bool {
        self.shards.iter().any(|shard| shard.gauge.lock().has_headroom())
    }

    pub(crate) fn load(&self) -> Load {
        self.shards.iter().fold(Load::default(), |load, shard| shard.gauge.lock().add_to(load))
    }

    /// On the least loaded thread, for good.
    pub(crate) fn run(&self, id: WorldId, world: Box<dyn WorldActor>) {
        let strain = |shard: &&Arc<Handle>| {
            let gauge = shard.gauge.lock();
            (!gauge.has_headroom(), (gauge.outlook() * 1e6) as u64)
        };
        if let Some(home) = self.shards.iter().min_by_key(strain) {
            home.gauge.lock().open();
            self.homes.insert(id, home.clone());
            home.inbox.push(id, Message::Run(world));
        }
    }

    pub(crate) fn post(&self, id: WorldId, mail: Mail) {
        self.send(id, Message::Mail(mail));
    }

    /// Comes before the [`Mail::Entered`] of the same visit.
    pub(crate) fn attach(&self, id: WorldId, viewer: Viewer) {
        self.send(id, Message::Attach(Box::new(viewer)));
    }

    /// Dropped if the world's thread is far behind.
    pub(crate) fn act(&self, id: WorldId, session: SessionId, visit: Visit, action: Action) {
        self.send(id, Message::Act(session, visit, action));
    }

    /// Delivers what is queued, and waits for the threads to end.
    pub(crate) fn stop(&self) {
        self.close();
        let threads = mem::take(&mut *self.threads.lock());
        for thread in threads {
            if thread.join().is_err() {
                tracing::error!("a world thread had panicked");
            }
        }
    }

    fn close(&self) {
        self.shards.iter().for_each(|shard| shard.inbox.close());
    }

    fn send(&self, id: WorldId, message: Message) {
        if let Some(home) = self.homes.get(&id) {
            home.inbox.push(id, message);
        }
    }
}

impl Drop for Worlds {
    fn drop(&mut self) {
        self.close();
    }
}
