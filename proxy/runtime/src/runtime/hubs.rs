//! Hubs and lobbies, which are no activity. The last hub that was opened is the hub, and those
//! before it take over if it goes.

use vestibule_model::ModuleName;
use vestibule_module::{ActorId, Mail, RuntimeServices, WorldId};

use super::Runtime;

/// The hubs and lobbies as a reload found them.
pub(crate) struct Lobbies {
    /// Each with its module.
    pub(crate) all: Vec<(WorldId, ModuleName)>,
    hub: Option<WorldId>,
}

impl Runtime {
    pub(crate) fn lobbies(&self) -> Lobbies {
        let roster = self.roster.lock();
        let all = roster.worlds.iter().filter(|(_, world)| world.activity.is_none());
        let all = all.map(|(id, world)| (*id, world.module)).collect();
        Lobbies { all, hub: roster.hubs.last().copied() }
    }

    /// Closes those of `before` whose modules are outdated, and moves their players on. Those who
    /// were in the hub go to whichever world is the hub now.
    pub(crate) fn close_lobbies(
        &self,
        before: &Lobbies,
        is_outdated: impl Fn(&ModuleName) -> bool,
    ) {
        let mut roster = self.roster.lock();
        let successors = std::mem::take(&mut roster.successors);
        let closes = |(id, module): &&_| is_outdated(module) && successors.get(id) != Some(id);
        let closing = Vec::from_iter(before.all.iter().filter(closes).map(|(id, _)| *id));
        roster.hubs.retain(|hub| !closing.contains(hub));
        // The host's waiting room stays first, as the last resort, even if it was reopened later.
        let mut hubs = std::mem::take(&mut roster.hubs);
        hubs.sort_by_key(|hub| roster.worlds.get(hub).is_none_or(|it| it.module != "vestibule"));
        roster.hubs = hubs;

        let former_hub = before.hub.filter(|hub| roster.hubs.last() != Some(hub));
        for left in closing.iter().copied().chain(former_hub) {
            let is_lobby =
                |next: &WorldId| Some(left) != former_hub && roster.worlds.contains_key(next);
            let next = successors.get(&left).copied().filter(is_lobby);
            for state in roster.players.values_mut().filter(|it| it.came_from_lobby == Some(left)) {
                state.came_from_lobby = next;
            }
            for player in roster.players_where(|state| state.world == Some(left)) {
                match next {
                    _ if roster.state(&player).is_ok_and(|state| state.connecting.is_some()) => {
                        self.leave_world(&mut roster, &player);
                    }
                    Some(next) => self.move_to_world(&mut roster, &player, next),
                    None => self.move_to_hub(&mut roster, &player),
                }
            }
        }
        for id in closing {
            roster.worlds.remove(&id);
            self.post(ActorId::World(id), Mail::Close);
        }
    }
}
