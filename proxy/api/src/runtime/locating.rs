//! Where players are, as their connections last saw.

use std::sync::Arc;

use glam::DVec3;

use super::roster::Roster;
use super::{Runtime, Visit};
use crate::{Location, Place, Player};

/// What a connection knows of where its player is.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub visit: Visit,
    /// On a backend.
    pub dimension: Option<Arc<str>>,
    pub position: Option<DVec3>,
}

/// Someone's wish to learn whether a backend lets a player in.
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

    pub(super) fn report_arrivals(&self) {
        let mut roster = self.roster.lock();
        let Roster { awaited, seats, .. } = &mut *roster;
        let is_over = |it: &mut AwaitedArrival| {
            seats.get(&it.player.session()).is_none_or(|seat| seat.trip.is_none())
        };
        let over = Vec::from_iter(awaited.extract_if(.., is_over));
        drop(roster);
        for AwaitedArrival { player, backend, then } in over {
            then(player.backend().as_deref() == Some(&*backend));
        }
    }

    pub fn located(&self, player: &Player, fix: Fix) {
        if let Ok(seat) = self.roster.lock().seat(player) {
            seat.fix = Some(fix);
        }
    }

    pub(crate) fn is_connecting(&self, player: &Player) -> bool {
        self.roster.lock().seat(player).is_ok_and(|seat| seat.trip.is_some())
    }

    pub(crate) fn location(&self, player: &Player) -> Option<Location> {
        let roster = self.roster.lock();
        let seat = roster.seats.get(&player.session())?;
        let visit = seat.stay.or(seat.entered.then_some(seat.visit))?;
        let fix = seat.fix.as_ref().filter(|fix| fix.visit == visit);
        let place = match roster.room_of(player) {
            Some((_, room)) => room.activity.map_or(Place::Hub, Place::Activity),
            None => Place::Backend { name: player.backend()?, dimension: fix?.dimension.clone()? },
        };
        Some(Location { place, position: fix.and_then(|fix| fix.position) })
    }
}
