//! Where players are, as their connections last saw.

use vestibule_model::{Location, Place};
use vestibule_module::{Player, PlayerExt, PositionUpdate};

use super::Runtime;
use super::roster::Roster;

/// A callback for when a backend has let a player in, or has not.
pub(super) struct AwaitedArrival {
    player: Player,
    backend: String,
    then: Box<dyn FnOnce(bool) + Send>,
}

impl Runtime {
    /// Tells `then` whether a player is on that backend, once they have stopped connecting.
    pub fn after_connecting(
        &self,
        player: &Player,
        backend: &str,
        then: impl FnOnce(bool) + Send + 'static,
    ) {
        let (player, backend, then) = (player.clone(), backend.to_owned(), Box::new(then));
        self.roster.lock().awaited.push(AwaitedArrival { player, backend, then });
    }

    pub(crate) fn report_arrivals(&self) {
        let mut roster = self.roster.lock();
        let Roster { awaited, players, .. } = &mut *roster;
        let is_over = |it: &mut AwaitedArrival| {
            players.get(&it.player.session()).is_none_or(|state| state.connecting.is_none())
        };
        let over = Vec::from_iter(awaited.extract_if(.., is_over));
        drop(roster);
        for AwaitedArrival { player, backend, then } in over {
            then(player.backend().as_deref() == Some(&*backend));
        }
    }

    /// Notes where a player is.
    pub fn located(&self, player: &Player, update: PositionUpdate) {
        if let Ok(state) = self.roster.lock().state(player) {
            state.position = Some(update);
        }
    }

    pub(super) fn location(&self, player: &Player) -> Option<Location> {
        let roster = self.roster.lock();
        let state = roster.players.get(&player.session())?;
        let visit = state.stay.or(state.entered.then_some(state.visit))?;
        let update = state.position.as_ref().filter(|update| update.visit == visit);
        let place = match roster.world_of(player) {
            Some((id, _)) if roster.hubs.last() == Some(&id) => Place::Hub,
            Some((_, world)) => world.activity.map_or(Place::Lobby(world.module), Place::Activity),
            None => {
                Place::Backend { name: player.backend()?, dimension: update?.dimension.clone()? }
            }
        };
        Some(Location::new(place, update.and_then(|update| update.position)))
    }
}
