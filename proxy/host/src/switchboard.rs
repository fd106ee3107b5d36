//! The runtime's [`Platform`]: it carries orders to connections, and mail to threads.

use std::sync::Arc;
use std::time::{Duration, Instant};

use dashmap::{DashMap, DashSet};
use vestibule_api::runtime::{
    Account, ActorId, Mail, Order, Platform, RconRequest, Search, SessionId, WorldActor, WorldId,
};
use vestibule_api::{Permission, Player, RconError};

use crate::net::{Delivery, Link};
use crate::permissions::Permissions;
use crate::rcon::Rcon;
use crate::threads::{ModulePost, Storage};
use crate::worlds::Worlds;

pub(crate) struct Switchboard {
    pub(crate) links: DashMap<SessionId, Arc<Link>>,
    pub(crate) modules: ModulePost,
    pub(crate) worlds: Worlds,
    pub(crate) storage: Storage,
    permissions: Arc<Permissions>,
    rcon: Option<Rcon>,
    started: Instant,
    missing_texts: DashSet<String>,
}

impl Switchboard {
    pub(crate) fn new(
        modules: ModulePost,
        worlds: Worlds,
        storage: Storage,
        permissions: Arc<Permissions>,
        rcon: Option<Rcon>,
    ) -> Self {
        let (links, missing_texts) = Default::default();
        Self {
            links,
            modules,
            worlds,
            storage,
            permissions,
            rcon,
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

impl Platform for Switchboard {
    fn order(&self, player: &Player, order: Order) {
        if let Some(link) = self.links.get(&player.session()) {
            link.deliver(Delivery::Order(order));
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

    fn save_soon(&self) {
        self.storage.save_soon();
    }

    fn search(&self, search: Search) -> Result<(), Search> {
        self.storage.search(search)
    }

    fn rcon(&self, request: RconRequest) {
        match &self.rcon {
            Some(rcon) => rcon.send(request),
            None => request.answer(Err(RconError::NotConfigured)),
        }
    }

    fn permits(&self, account: &Account, permission: Permission) -> bool {
        self.permissions.permits(account, permission)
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
