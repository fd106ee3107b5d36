//! The hubs. The last that was opened is the hub, and those before it take over if it goes.

use vestibule_model::ModuleName;
use vestibule_module::{ActorId, Mail, NewWorld, WorldId};

use super::Runtime;

impl Runtime {
    pub(super) fn open_hub(&self, world: NewWorld) -> WorldId {
        let mut roster = self.roster.lock();
        let id = self.open(&mut roster, world, None);
        roster.hubs.push(id);
        id
    }

    /// Each with its module.
    pub(crate) fn hubs(&self) -> Vec<(WorldId, ModuleName)> {
        let roster = self.roster.lock();
        roster.hubs.iter().filter_map(|id| Some((*id, roster.worlds.get(id)?.module))).collect()
    }

    /// Closes these, and moves the players of every hub to the current one.
    pub(crate) fn close_hubs(&self, outdated: &[WorldId]) {
        let mut roster = self.roster.lock();
        let all = roster.hubs.clone();
        roster.hubs.retain(|hub| !outdated.contains(hub));
        // The host's waiting room stays first, as the last resort, even if it was reopened later.
        let is_hosts =
            |hub: &WorldId| roster.worlds.get(hub).is_some_and(|it| it.module == "vestibule");
        let (mut hubs, others): (Vec<_>, Vec<_>) =
            roster.hubs.iter().partition(|hub| is_hosts(hub));
        hubs.extend(others);
        roster.hubs = hubs;

        let is_elsewhere = |hub| all.contains(&hub) && roster.hubs.last() != Some(&hub);
        for player in roster.players_where(|state| state.world.is_some_and(is_elsewhere)) {
            if roster.state(&player).is_ok_and(|state| state.connecting.is_some()) {
                self.leave_world(&mut roster, &player);
            } else {
                self.move_to_hub(&mut roster, &player);
            }
        }
        for hub in outdated {
            roster.worlds.remove(hub);
            self.post(ActorId::World(*hub), Mail::Close);
        }
    }
}
