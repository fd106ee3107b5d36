//! A session between the fake peers, with a runtime that sends the player to the hub on a loss.

use std::sync::Arc;
use std::time::Duration;

use vestibule_api::runtime::{ActorId, CommandNode, Completion, Order, Show, Visit, WorldId};
use vestibule_api::{Dimension, DimensionId, Sky, Watch};
use vestibule_wire::Compression;
use vestibule_wire::id::clientbound_config;

use super::peers::{FakeBackend, FakeClient, frame};
use crate::directory::Directory;
use crate::session::{Commands, Common, Event, Loss, Session};

pub(super) struct Rig {
    pub(super) session: Session,
    pub(super) client: FakeClient,
    pub(super) backend: Option<FakeBackend>,
    /// Those that the rig did not act on.
    pub(super) events: Vec<Event>,
    pub(super) wants_backend: bool,
    from_backend: Vec<u8>,
    visits: u64,
    now: Duration,
}

struct Hub;

impl Commands for Hub {
    fn is_ours(&self, line: &str) -> bool {
        line == "hub"
    }

    fn tree(&self) -> Vec<CommandNode> {
        Vec::new()
    }

    fn complete(&self, _line: &str) -> Completion {
        Completion::default()
    }
}

impl Rig {
    pub(super) fn new() -> Self {
        Self::watching(&[])
    }

    pub(super) fn watching(watched: &[Watch]) -> Self {
        let registries = frame(clientbound_config::REGISTRY_DATA, b"biomes");
        let common = Arc::new(Common {
            compression: Compression::OFF,
            backend: "localhost".parse().ok(),
            view_distance: 2,
            directory: Directory::default(),
            registries: [registries.clone().into(), registries.into()],
            watched: watched.to_vec(),
        });
        Self {
            session: Session::new(common, Box::new(Hub), "Alex".to_owned(), Duration::ZERO),
            client: FakeClient::default(),
            backend: None,
            events: Vec::new(),
            wants_backend: false,
            from_backend: Vec::new(),
            visits: 0,
            now: Duration::ZERO,
        }
    }

    pub(super) fn on_backend() -> Self {
        let mut rig = Self::new();
        rig.go_to_backend();
        rig.settle();
        rig
    }

    pub(super) fn go_to_backend(&mut self) {
        (self.visits, self.wants_backend) = (self.visits + 1, true);
        self.order(Order::EnterBackend(Visit(self.visits)));
    }

    pub(super) fn go_to_world(&mut self) {
        (self.visits, self.wants_backend) = (self.visits + 1, false);
        let dimension = DimensionId::new(0, &Dimension::new("test", 16, Sky::Day));
        self.order(Order::EnterWorld(Visit(self.visits), WorldId(0), dimension));
    }

    pub(super) fn show(&mut self, owner: &'static str, show: Show) {
        self.order(Order::Show(ActorId::Module(owner), show));
    }

    pub(super) fn order(&mut self, order: Order) {
        self.session.handle_order(order);
        self.carry();
    }

    pub(super) fn kill_backend(&mut self) {
        self.session.handle_backend_lost(Loss::Closed);
        self.carry();
    }

    pub(super) fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.now += Duration::from_secs(1);
            self.session.set_time(self.now);
            self.session.handle_tick();
            self.carry();
        }
    }

    pub(super) fn client_sends(&mut self, id: u32, body: &[u8]) {
        self.client.owed.push_back(frame(id, body));
        self.settle();
    }

    pub(super) fn backend_sends(&mut self, id: u32, body: &[u8]) {
        self.backend.as_mut().unwrap().say(id, body);
        self.settle();
    }

    /// Delivers the client's next reply. Returns whether it had one.
    pub(super) fn client_replies(&mut self) -> bool {
        let Some(bytes) = self.client.owed.pop_front() else { return false };
        self.session.handle_client(&bytes);
        self.carry();
        true
    }

    pub(super) fn backend_replies(&mut self) -> bool {
        let Some(bytes) = self.backend.as_mut().and_then(|b| b.owed.pop_front()) else {
            return false;
        };
        self.from_backend.extend(bytes);
        let used = self.session.handle_backend(&self.from_backend);
        self.from_backend.drain(..used);
        self.carry();
        true
    }

    pub(super) fn settle(&mut self) {
        while self.client_replies() | self.backend_replies() {}
    }

    fn carry(&mut self) {
        let mut lost = false;
        while let Some(event) = self.session.poll_event() {
            match event {
                Event::Dial => self.backend = Some(FakeBackend::default()),
                Event::HangUp => (self.backend, self.from_backend) = (None, Vec::new()),
                event => {
                    lost |= matches!(event, Event::BackendLost(..));
                    self.events.push(event);
                }
            }
        }
        self.client.receive(&self.session.client_output().split());
        if let (Some(backend), Some(output)) = (&mut self.backend, self.session.backend_output()) {
            backend.receive(&output.split());
        }
        if lost {
            self.go_to_world();
        }
    }
}
