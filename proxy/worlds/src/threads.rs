//! The threads that run worlds, and which world is on which.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::{io, mem};

use dashmap::DashMap;
use parking_lot::Mutex;
use vestibule_module::{Mail, SessionId, Visit, WorldActor, WorldId};
use vestibule_session::Action;

use crate::inbox::Message;
use crate::load::Load;
use crate::shard::{self, Handle};
use crate::viewer::{Viewer, WorldSettings};

/// The threads that run worlds. Only [`stop`](Self::stop) blocks.
pub struct Worlds {
    pub(crate) shards: Vec<Arc<Handle>>,
    /// Where each open world runs.
    pub(crate) placements: Arc<DashMap<WorldId, Arc<Handle>>>,
    threads: Mutex<Vec<JoinHandle<()>>>,
}

impl Worlds {
    /// Starts that many threads, and at least one.
    pub fn spawn(threads: usize, settings: WorldSettings) -> io::Result<Self> {
        let mut worlds =
            Self { shards: Vec::new(), placements: Arc::default(), threads: Mutex::default() };
        for number in 0..threads.max(1) {
            let (handle, placements) = (Arc::<Handle>::default(), worlds.placements.clone());
            worlds.shards.push(handle.clone());
            let run = move || shard::run(&handle, settings, |id| _ = placements.remove(&id));
            let thread = thread::Builder::new().name(format!("worlds-{number}"));
            worlds.threads.get_mut().push(thread.spawn(run)?);
        }
        Ok(worlds)
    }

    /// Whether some thread can take another world and still keep time.
    pub fn has_headroom(&self) -> bool {
        self.shards.iter().any(|shard| shard.gauge.lock().has_headroom())
    }

    /// How busy the threads are.
    pub fn load(&self) -> Load {
        self.shards.iter().fold(Load::default(), |load, shard| shard.gauge.lock().add_to(load))
    }

    /// On the least loaded thread, for good.
    pub fn run(&self, id: WorldId, world: Box<dyn WorldActor>) {
        let load_of = |shard: &&Arc<Handle>| {
            let gauge = shard.gauge.lock();
            (!gauge.has_headroom(), (gauge.projected_share() * 1e6) as u64)
        };
        if let Some(home) = self.shards.iter().min_by_key(load_of) {
            home.gauge.lock().open();
            self.placements.insert(id, home.clone());
            home.inbox.push(id, Message::Run(world));
        }
    }

    /// Hands a world the runtime's mail.
    pub fn post(&self, id: WorldId, mail: Mail) {
        self.send(id, Message::Mail(mail));
    }

    /// Comes before the [`Mail::Entered`] of the same visit.
    pub fn attach(&self, id: WorldId, viewer: Viewer) {
        self.send(id, Message::Attach(Box::new(viewer)));
    }

    /// Dropped if the world's thread is far behind.
    pub fn act(&self, id: WorldId, session: SessionId, visit: Visit, action: Action) {
        self.send(id, Message::Act(session, visit, action));
    }

    /// Delivers what is queued, and waits for the threads to end.
    pub fn stop(&self) {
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
        if let Some(home) = self.placements.get(&id) {
            home.inbox.push(id, message);
        }
    }
}

impl Drop for Worlds {
    fn drop(&mut self) {
        self.close();
    }
}
