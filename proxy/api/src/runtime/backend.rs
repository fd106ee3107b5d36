//! Between modules and the backend: their commands to it, and its news for them.

use std::sync::Arc;

use uuid::Uuid;

use super::roster::Seat;
use super::{ActorId, Mail, Runtime, Task};
use crate::{
    BackendEvent, Context, Module, Outcome, Player, RconCommand, RconError, RconReply, RconReport,
    RconStatus, Watch,
};

/// A command, and the way back to whoever gave it.
pub struct RconRequest {
    pub command: RconCommand,
    /// Whether its status is wanted.
    pub is_checked: bool,
    /// The account whose delivery it is part of, or nil. Each has its turn.
    pub asker: Uuid,
    reply_to: Box<dyn FnOnce(Result<RconReport, RconError>) + Send>,
}

impl RconRequest {
    pub fn new(command: RconCommand, reply_to: impl FnOnce(RconReply) + Send + 'static) -> Self {
        let request = Self::checked(command, |report| reply_to(report.map(|it| it.text)));
        Self { is_checked: false, ..request }
    }

    pub fn checked(
        command: RconCommand,
        reply_to: impl FnOnce(Result<RconReport, RconError>) + Send + 'static,
    ) -> Self {
        Self { command, is_checked: true, asker: Uuid::nil(), reply_to: Box::new(reply_to) }
    }

    /// Answers as a backend that has only words to give.
    pub fn answer(self, reply: RconReply) {
        let status = RconStatus::Unchecked;
        self.report(reply.map(|text| RconReport { status, text, is_own_text: true }));
    }

    pub fn report(self, report: Result<RconReport, RconError>) {
        (self.reply_to)(report);
    }
}

/// A module's wish for some groups of events.
#[derive(Clone)]
pub(crate) struct Watcher {
    module: &'static str,
    groups: Vec<Watch>,
    task: Arc<dyn Fn(Player, BackendEvent) -> Task + Send + Sync>,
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
        let task = Arc::new(move |player: Player, event| {
            let handler = Arc::clone(&handler);
            Task::new(Some(player.clone()), move |module, cx| handler(module, cx, &player, event))
        });
        Self { module: M::NAME, groups: groups.to_vec(), task }
    }
}

/// What has been seen of a player's stay on a backend, for a module that starts during it.
pub(super) struct Sightings {
    /// The modules that work there.
    audience: Vec<&'static str>,
    is_dead: bool,
    slot: usize,
}

impl Runtime {
    /// The groups that some module watches, perhaps with repeats.
    pub fn watched(&self) -> Vec<Watch> {
        self.registry().watchers.iter().flat_map(|watcher| &watcher.groups).copied().collect()
    }

    /// Passes on what a connection saw. No module hears of a player after they have quit.
    pub fn observed(&self, player: &Player, event: &BackendEvent) {
        let mut roster = self.roster.lock();
        let Ok(Seat { sightings, .. }) = roster.seat(player) else { return };
        if *event == BackendEvent::Arrived {
            let mut audience = self.registry().modules.clone();
            audience.retain(|module| player.has_module(module));
            *sightings = Some(Sightings { audience, is_dead: false, slot: 0 });
        }
        match (sightings.as_mut(), event) {
            (Some(seen), BackendEvent::Died) => seen.is_dead = true,
            (Some(seen), BackendEvent::Respawned) => seen.is_dead = false,
            (Some(seen), BackendEvent::Selected { slot }) => seen.slot = *slot,
            _ => {}
        }
        self.tell_watchers(player, event, |module| match sightings.as_ref() {
            Some(seen) => seen.audience.contains(&module),
            None => player.has_module(module),
        });
        sightings.take_if(|_| *event == BackendEvent::Left);
    }

    /// Tells a module that has just started how things stand with a player.
    pub(super) fn recount_stay(&self, player: &Player, module: &'static str) {
        if let Ok(Seat { sightings: Some(seen), .. }) = self.roster.lock().seat(player) {
            seen.audience.retain(|other| *other != module);
            self.review_audience(player, seen, module);
        }
    }

    /// Has a module see the player arrive or leave, if it now works there or no longer does.
    pub(super) fn review_audience(
        &self,
        player: &Player,
        seen: &mut Sightings,
        module: &'static str,
    ) {
        let tell = |event| self.tell_watchers(player, &event, |other| other == module);
        match (seen.audience.contains(&module), player.has_module(module)) {
            (false, true) => {
                seen.audience.push(module);
                tell(BackendEvent::Arrived);
                tell(BackendEvent::Selected { slot: seen.slot });
                seen.is_dead.then(|| tell(BackendEvent::Died));
            }
            (true, false) => {
                seen.audience.retain(|other| *other != module);
                tell(BackendEvent::Left);
            }
            _ => {}
        }
    }

    fn tell_watchers(
        &self,
        player: &Player,
        event: &BackendEvent,
        is_concerned: impl Fn(&'static str) -> bool,
    ) {
        for Watcher { module, groups, task } in &self.registry().watchers {
            if groups.contains(&event.group()) && is_concerned(module) {
                self.post(ActorId::Module(module), Mail::Task(task(player.clone(), event.clone())));
            }
        }
    }

    pub(crate) fn send_rcon(&self, request: RconRequest) {
        self.platform.rcon(request);
    }
}
