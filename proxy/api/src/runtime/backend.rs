//! Between modules and the backend: their commands to it, and its news for them.

use std::sync::Arc;

use super::{ActorId, Mail, Runtime, Task};
use crate::{BackendEvent, Context, Module, Outcome, Player, RconCommand, RconReply, Watch};

/// A command, and the way back to whoever gave it.
pub struct RconRequest {
    pub command: RconCommand,
    reply_to: Box<dyn FnOnce(RconReply) + Send>,
}

impl RconRequest {
    pub fn new(command: RconCommand, reply_to: impl FnOnce(RconReply) + Send + 'static) -> Self {
        Self { command, reply_to: Box::new(reply_to) }
    }

    pub fn answer(self, reply: RconReply) {
        (self.reply_to)(reply);
    }
}

/// A module's wish for some groups of events.
pub(crate) struct Watcher {
    module: ActorId,
    groups: Vec<Watch>,
    task: Box<dyn Fn(Player, BackendEvent) -> Task + Send + Sync>,
}

impl Watcher {
    pub(crate) fn new<M: Module>(
        groups: &[Watch],
        handler: impl Fn(&mut M, &mut Context<M>, &Player, BackendEvent) -> Outcome
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let handler = Arc::new(handler);
        let task = Box::new(move |player: Player, event| {
            let handler = Arc::clone(&handler);
            Task::new(Some(player.clone()), move |module, cx| handler(module, cx, &player, event))
        });
        Self { module: ActorId::Module(M::NAME), groups: groups.to_vec(), task }
    }
}

impl Runtime {
    /// The groups that some module watches, perhaps with repeats.
    pub fn watched(&self) -> Vec<Watch> {
        self.registry.watchers.iter().flat_map(|watcher| &watcher.groups).copied().collect()
    }

    /// Passes on what a connection saw. No module hears of a player after they have quit.
    pub fn observed(&self, player: &Player, event: &BackendEvent) {
        let _quitting_waits = self.roster.lock();
        for Watcher { module, groups, task } in &self.registry.watchers {
            if player.is_online() && groups.contains(&event.group()) {
                self.post(*module, Mail::Task(task(player.clone(), event.clone())));
            }
        }
    }

    pub(crate) fn send_rcon(&self, request: RconRequest) {
        self.platform.rcon(request);
    }
}
