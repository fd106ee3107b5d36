//! The world runner and one player, with no thread, clock or socket, for benchmarks.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use bytes::{Bytes, BytesMut};
use parking_lot::Mutex;
use vestibule_api::{Permission, Player, Sound, Stage};
use vestibule_model::{Account, Answer, RecordError};
use vestibule_module::{
    ActorId, Mail, Order, RconRequest, SessionId, Show, Ticket, Visit, WorldActor, WorldId,
};
use vestibule_runtime::{Builder, Modules, Platform, Runtime, Search, Settings};
use vestibule_session::{Body, Presentation};
use vestibule_wire::{Format, FromClientPlay, Profile};

use super::inbox::Message;
use super::schedule::Schedule;
use super::shard::Shard;
use super::{Action, OWN_ENTITY_ID, Out, Outlet, SceneNews, Tick, Viewer, WorldSettings};

const NAME: &str = "Runner";
const SESSION: SessionId = SessionId(0);

/// Runs modules and their worlds for one player, who holds every permission. All that the player
/// would be sent in a world is encoded: its own packets, and bars, sidebars and dialogs.
pub struct BenchHarness {
    runtime: Arc<Runtime>,
    post: Arc<QueuePlatform>,
    modules: Modules,
    shard: Shard,
    settings: WorldSettings,
    format: Format,
    declared_biomes: usize,
    now: Tick,
    player: Player,
    stay: Option<(WorldId, Visit)>,
    presentation: Presentation,
    dialog: Option<(ActorId, Ticket)>,
}

impl BenchHarness {
    /// The same modules and the same calls give the same frames.
    pub fn new(builder: Builder, view_distance: u8, format: Format) -> Result<Self, RecordError> {
        let (post, id) = (Arc::<QueuePlatform>::default(), Profile::offline(NAME).id);
        let declared_biomes = builder.dimensions_and_biomes().1.len();
        let rules = Settings { max_worlds: 1, ..Settings::default() };
        let (runtime, mut modules) = builder.build(post.clone(), rules);
        runtime.load_shared(&[])?;
        modules.start();
        let records = runtime.hold(id, &[])?;
        let player = runtime.player(SESSION, Account::new(id, NAME), records);
        runtime.join(&player, None);
        let settings = WorldSettings { view_distance, threshold: format.compression };
        let (shard, (now, stay, presentation, dialog)) = (Shard::new(settings), Default::default());
        let mut harness = Self {
            runtime,
            post,
            modules,
            shard,
            settings,
            format,
            declared_biomes,
            now,
            player,
            stay,
            presentation,
            dialog,
        };
        harness.presentation.loaded();
        harness.settle();
        Ok(harness)
    }

    /// Has the player type a command, given without its slash.
    pub fn command(&mut self, line: &str) {
        self.runtime.command(&self.player, line);
        self.settle();
    }

    /// Has them press a button, if a dialog is open.
    pub fn press(&mut self, index: usize) {
        if let Some((owner, ticket)) = self.dialog.take() {
            let answer = Answer::Button { index, values: Vec::new() };
            self.runtime.answer(&self.player, owner, ticket, answer);
            self.settle();
        }
    }

    /// Hands their world a packet of theirs.
    pub fn say(&mut self, packet: FromClientPlay) {
        if let Some((world, visit)) = self.stay {
            let message = Message::Act(SESSION, visit, Action::Packet(packet));
            self.shard.deliver(self.now, world, message);
        }
    }

    /// One tick of the worlds, chunks aside.
    pub fn tick(&mut self) {
        self.now += 1;
        self.shard.tick(self.now);
        self.settle();
        let (now, position) = (Schedule::start_of(self.now), Default::default());
        let mut frames = self.post.frames.lock();
        let out = &mut Out::new(&mut frames, self.format);
        self.presentation.draw(out, Body { entity: OWN_ENTITY_ID, position }, now);
    }

    /// Makes the chunks that go out with the next tick.
    pub fn stream(&mut self) {
        self.shard.stream(self.now, || true);
    }

    /// What they have been sent since the last call.
    pub fn take_frames(&mut self) -> Bytes {
        self.post.frames.lock().split().freeze()
    }

    /// The world that they are in.
    pub fn stage(&mut self) -> Option<&mut Stage> {
        self.shard.stage(self.stay?.0)
    }

    fn settle(&mut self) {
        while let Some(event) = self.post.next() {
            match event {
                Event::Order(order) => self.obey(order),
                Event::Message(world, message) => self.shard.deliver(self.now, world, message),
                Event::Mail(to, mail) => self.modules.deliver(to, mail),
            }
        }
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Show(owner, show) => {
                if let Show::Dialog(ticket, _) = show {
                    self.dialog = Some((owner, ticket));
                }
                self.presentation.apply(owner, show, Schedule::start_of(self.now));
            }
            Order::EnterWorld(visit, world, _) => {
                let viewer = Viewer {
                    session: SESSION,
                    visit,
                    entry: Default::default(),
                    profile: Profile::offline(NAME),
                    protocol: self.format.protocol,
                    view_distance: self.settings.view_distance,
                    skin_parts: 0,
                    declared_biomes: self.declared_biomes,
                    outlet: self.post.clone(),
                };
                self.shard.deliver(self.now, world, Message::Attach(Box::new(viewer)));
                self.stay = Some((world, visit));
                self.runtime.arrived(&self.player, visit);
            }
            _ => {}
        }
    }
}

#[derive(Default)]
struct QueuePlatform {
    events: Mutex<VecDeque<Event>>,
    frames: Mutex<BytesMut>,
}

enum Event {
    Order(Order),
    Message(WorldId, Message),
    Mail(ActorId, Mail),
}

impl QueuePlatform {
    fn next(&self) -> Option<Event> {
        self.events.lock().pop_front()
    }

    fn note(&self, event: Event) {
        self.events.lock().push_back(event);
    }
}

impl Outlet for QueuePlatform {
    fn send(&self, _: Visit, frames: Bytes, _: Option<SceneNews>) {
        self.frames.lock().extend_from_slice(&frames);
    }

    fn replay(&self, _: Vec<Sound>) {}

    fn backlog(&self) -> usize {
        0
    }
}

impl Platform for QueuePlatform {
    fn order(&self, _: &Player, order: Order) {
        self.note(Event::Order(order));
    }

    fn post(&self, to: ActorId, mail: Mail) {
        self.note(match to {
            ActorId::World(world) => Event::Message(world, Message::Mail(mail)),
            ActorId::Module(_) => Event::Mail(to, mail),
        });
    }

    fn run_world(&self, id: WorldId, world: Box<dyn WorldActor>) {
        self.note(Event::Message(id, Message::Run(world)));
    }

    fn save_soon(&self) {}

    fn search(&self, search: Search) -> Result<(), Search> {
        Err(search)
    }

    fn rcon(&self, _: RconRequest) {}

    fn permits(&self, _: &Player, _: Permission) -> bool {
        true
    }

    fn uptime(&self) -> Duration {
        Duration::ZERO
    }

    fn missing_text(&self, key: &str) {
        tracing::warn!(key, "no locale has this text");
    }
}
