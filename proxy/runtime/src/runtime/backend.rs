//! Passes what players do on a backend to the modules that watch it.

use vestibule_model::{BackendEvent, ModuleName, Watch};
use vestibule_module::{ActorId, Mail, Player, RuntimeServices, Watcher};

use super::Runtime;
use super::roster::PlayerState;

/// What has been seen of a player's stay on a backend, for a module that starts during it.
pub(super) struct BackendState {
    /// The modules that work there.
    audience: Vec<ModuleName>,
    pub(super) is_dead: bool,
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
        let Ok(PlayerState { backend_state, .. }) = roster.state(player) else { return };
        if *event == BackendEvent::Arrived {
            let mut audience = self.registry().modules.clone();
            audience.retain(|module| player.has_module(module));
            *backend_state = Some(BackendState { audience, is_dead: false, slot: 0 });
        }
        match (backend_state.as_mut(), event) {
            (Some(seen), BackendEvent::Died) => seen.is_dead = true,
            (Some(seen), BackendEvent::Respawned) => seen.is_dead = false,
            (Some(seen), BackendEvent::Selected { slot }) => seen.slot = *slot,
            _ => {}
        }
        self.tell_watchers(player, event, |module| match backend_state.as_ref() {
            Some(seen) => seen.audience.contains(&module),
            None => player.has_module(&module),
        });
        backend_state.take_if(|_| *event == BackendEvent::Left);
    }

    /// Tells a module that has just started of a player's arrival, held slot and death.
    pub(crate) fn replay_backend_state(&self, player: &Player, module: ModuleName) {
        if let Ok(PlayerState { backend_state: Some(seen), .. }) = self.roster.lock().state(player)
        {
            seen.audience.retain(|other| *other != module);
            self.review_audience(player, seen, module);
        }
    }

    /// Has a module see the player arrive or leave, if it now works there or no longer does.
    pub(super) fn review_audience(
        &self,
        player: &Player,
        seen: &mut BackendState,
        module: ModuleName,
    ) {
        let tell = |event| self.tell_watchers(player, &event, |other| other == module);
        match (seen.audience.contains(&module), player.has_module(&module)) {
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
        is_concerned: impl Fn(ModuleName) -> bool,
    ) {
        for Watcher { module, groups, task } in &self.registry().watchers {
            if groups.contains(&event.group()) && is_concerned(*module) {
                self.post(
                    ActorId::Module(*module),
                    Mail::Task(task(player.clone(), event.clone())),
                );
            }
        }
    }
}
