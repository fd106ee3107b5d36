//! The runtime's [`Platform`]: it carries orders to connections, and mail to threads.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arc_swap::ArcSwap;
use dashmap::{DashMap, DashSet};
use vestibule_api::runtime::{
    ActorId, CommandOutcome, Mail, Order, Platform, RconRequest, Search, SessionId, WorldActor,
    WorldId,
};
use vestibule_api::{Permission, Player, RconError, Text};

use crate::access::AccessControl;
use crate::net::{Backends, Delivery, Link};
use crate::staff::AuditLog;
use crate::threads::{ModuleSender, Storage};
use crate::worlds::Worlds;

pub(crate) struct HostPlatform {
    pub(crate) links: DashMap<SessionId, Arc<Link>>,
    pub(crate) modules: ModuleSender,
    pub(crate) worlds: Worlds,
    pub(crate) storage: Storage,
    pub(crate) backends: ArcSwap<Backends>,
    access: Arc<AccessControl>,
    pub(crate) audit_log: AuditLog,
    started: Instant,
    missing_texts: DashSet<String>,
}

impl HostPlatform {
    pub(crate) fn new(
        modules: ModuleSender,
        worlds: Worlds,
        storage: Storage,
        access: Arc<AccessControl>,
        backends: Backends,
        audit_log: AuditLog,
    ) -> Self {
        let (links, missing_texts) = Default::default();
        Self {
            links,
            modules,
            worlds,
            storage,
            access,
            backends: ArcSwap::from_pointee(backends),
            audit_log,
            started: Instant::now(),
            missing_texts,
        }
    }

    pub(crate) fn tell_all(&self, delivery: impl Fn() -> Delivery) {
        self.links.iter().for_each(|link| link.deliver(delivery()));
    }

    pub(crate) fn tell_others(&self, player: &Player, delivery: impl Fn() -> Delivery) {
        let others = self.links.iter().filter(|link| *link.key() != player.session());
        others.for_each(|link| link.deliver(delivery()));
    }
}

impl Platform for HostPlatform {
    fn order(&self, player: &Player, order: Order) {
        if let Some(link) = self.links.get(&player.session()) {
            link.deliver(Delivery::Order(Box::new(order)));
        }
    }

    fn post(&self, to: ActorId, mail: Mail) {
        match to {
            ActorId::Module(_) => self.modules.post(to, mail),
            ActorId::World(world) => self.worlds.post(world, mail),
        }
    }

    fn run_world(&self, id: WorldId, world: Box<dyn WorldActor>) {
        self.worlds.run(id, world);
    }

    fn has_room_for_world(&self) -> bool {
        self.worlds.has_headroom()
    }

    fn save_soon(&self) {
        self.storage.save_soon();
    }

    fn search(&self, search: Search) -> Result<(), Search> {
        self.storage.search(search)
    }

    fn rcon(&self, request: RconRequest) {
        let backend = self.backends.load().get_or_first(request.command.backend());
        match backend.as_ref().and_then(|backend| backend.rcon.as_ref()) {
            Some(rcon) => rcon.send(request),
            None => request.answer(Err(RconError::NotConfigured)),
        }
    }

    fn permits(&self, player: &Player, permission: Permission) -> bool {
        self.access.permits(player.account(), player.backend().as_deref(), permission)
    }

    fn mute_of(&self, player: &Player) -> Option<Text> {
        crate::staff::mute::notice(&self.access, player)
    }

    fn can_audit(&self, by: &Player, line: &str) -> bool {
        self.audit_log.has_room(by, line, self.uptime())
    }

    fn audit_refusal(&self, by: &Player, line: &str, reason: &Text) {
        self.audit_log.note_refusal(by, line, reason, self.uptime());
    }

    fn audit_outcome(&self, by: &Player, line: &str, outcome: CommandOutcome, reply: Option<Text>) {
        self.audit_log.note_outcome(by, line, outcome, reply);
    }

    fn is_up(&self, backend: &str) -> bool {
        self.backends.load().get(backend).is_some_and(|backend| backend.is_up())
    }

    fn uptime(&self) -> Duration {
        self.started.elapsed()
    }

    fn missing_text(&self, key: &str) {
        if self.missing_texts.insert(key.to_owned()) {
            tracing::warn!(key, "no locale has this text");
        }
    }
}
