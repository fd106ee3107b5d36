//! The world runner and one player, with no thread, clock or socket, for benchmarks.

use std::sync::Arc;

use bytes::Bytes;
use vestibule_api::{Player, Stage};
use vestibule_model::{Account, Answer, RecordError};
use vestibule_module::{ActorId, Order, SessionId, Show, Ticket, Visit, WorldId};
use vestibule_runtime::{Builder, Modules, Runtime, Settings};
use vestibule_session::{Body, Presentation};
use vestibule_wire::{Format, FromClientPlay, Profile};

use super::inbox::Message;
use super::queue_platform::{Event, QueuePlatform};
use super::schedule::Schedule;
use super::shard::Shard;
use super::{Action, OWN_ENTITY_ID, Out, Tick, Viewer, WorldSettings};

const NAME: &str = "Runner";
const SESSION: SessionId = SessionId(0);

/// Runs modules and their worlds for one player, who holds every permission. All that the player
/// would be sent in a world is encoded: its own packets, and bars, sidebars and dialogs.
pub struct BenchHarness {
    runtime: Arc<Runtime>,
    platform: Arc<QueuePlatform>,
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
        let (platform, id) = (Arc::<QueuePlatform>::default(), Profile::offline(NAME).id);
        let declared_biomes = builder.dimensions_and_biomes().1.len();
        let rules = Settings { max_worlds: 1, ..Settings::default() };
        let (runtime, mut modules) = builder.build(platform.clone(), rules);
        runtime.load_shared(&[])?;
        modules.start();
        let records = runtime.hold(id, &[])?;
        let player = runtime.player(SESSION, Account::new(id, NAME), records);
        runtime.join(&player, None);
        let settings = WorldSettings { view_distance, threshold: format.compression };
        let (shard, (now, stay, presentation, dialog)) = (Shard::new(settings), Default::default());
        let mut harness = Self {
            runtime,
            platform,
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
        let mut frames = self.platform.frames.lock();
        let out = &mut Out::new(&mut frames, self.format);
        self.presentation.draw(out, Body { entity: OWN_ENTITY_ID, position }, now);
    }

    /// Makes the chunks that go out with the next tick.
    pub fn stream(&mut self) {
        self.shard.stream(self.now, || true);
    }

    /// What they have been sent since the last call.
    pub fn take_frames(&mut self) -> Bytes {
        self.platform.frames.lock().split().freeze()
    }

    /// The world that they are in.
    pub fn stage(&mut self) -> Option<&mut Stage> {
        self.shard.stage(self.stay?.0)
    }

    fn settle(&mut self) {
        while let Some(event) = self.platform.next() {
            match event {
                Event::Order(order) => self.handle_order(order),
                Event::Message(world, message) => self.shard.deliver(self.now, world, message),
                Event::Mail(to, mail) => self.modules.deliver(to, mail),
            }
        }
    }

    fn handle_order(&mut self, order: Order) {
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
                    outlet: self.platform.clone(),
                };
                self.shard.deliver(self.now, world, Message::Attach(Box::new(viewer)));
                self.stay = Some((world, visit));
                self.runtime.arrived(&self.player, visit);
            }
            _ => {}
        }
    }
}
