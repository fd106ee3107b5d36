//! Who is where.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::time::Duration;

use super::backend::Sightings;
use super::locating::AwaitedArrival;
use super::routing::Itinerary;
use super::stranding::Stranding;
use super::{SessionId, Trip, Visit, WorldId};
use crate::{DimensionId, Player, Refusal, Text};

#[derive(Default)]
pub(super) struct Roster {
    pub(super) seats: BTreeMap<SessionId, Seat>,
    pub(super) worlds: BTreeMap<WorldId, Room>,
    /// The last is the hub. Those before it take over if it fails.
    pub(super) hubs: Vec<WorldId>,
    pub(super) awaited: Vec<AwaitedArrival>,
    serial: u64,
}

pub(super) struct Seat {
    pub(super) player: Player,
    /// The world that they are in, or on their way to.
    pub(super) world: Option<WorldId>,
    /// Whether they have got there.
    pub(super) entered: bool,
    /// Their latest journey to a world.
    pub(super) visit: Visit,
    /// Their journey to a backend, until it lets them in or fails.
    pub(super) trip: Option<Trip>,
    /// The visit of the backend that has them.
    pub(super) stay: Option<Visit>,
    pub(super) sightings: Option<Sightings>,
    pub(super) fix: Option<super::Fix>,
    pub(super) itinerary: Itinerary,
    /// The module that has them, for an activity or for getting ready for one.
    pub(super) activity: Option<&'static str>,
    pub(super) came_from_backend: bool,
    pub(super) in_fight_until: Duration,
    pub(super) stranding: Stranding,
}

/// An open world.
pub(super) struct Room {
    pub(super) kind: TypeId,
    pub(super) dimension: DimensionId,
    pub(super) module: &'static str,
    /// The module whose activity it is. A hub is nobody's.
    pub(super) activity: Option<&'static str>,
    pub(super) confinement: Option<Text>,
    pub(super) members: usize,
}

impl Roster {
    pub(super) fn players_where(&self, wanted: impl Fn(&Seat) -> bool) -> Vec<Player> {
        self.seats.values().filter(|seat| wanted(seat)).map(|seat| seat.player.clone()).collect()
    }

    pub(super) fn seat(&mut self, player: &Player) -> Result<&mut Seat, Refusal> {
        self.seats.get_mut(&player.session()).ok_or(Refusal::Gone)
    }

    pub(super) fn room_of(&self, player: &Player) -> Option<(WorldId, &Room)> {
        let id = self.seats.get(&player.session())?.world?;
        Some((id, self.worlds.get(&id)?))
    }

    pub(super) fn is_in_activity_world(&self, player: &Player) -> bool {
        self.room_of(player).is_some_and(|(_, room)| room.activity.is_some())
    }

    pub(super) fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }
}

impl Seat {
    pub(super) fn new(player: Player) -> Self {
        Self {
            player,
            world: None,
            entered: false,
            visit: Visit(0),
            trip: None,
            stay: None,
            sightings: None,
            fix: None,
            itinerary: Itinerary::default(),
            activity: None,
            came_from_backend: false,
            in_fight_until: Duration::ZERO,
            stranding: Stranding::default(),
        }
    }

    pub(super) fn leave_backend(&mut self) {
        (self.stay, self.in_fight_until) = (None, Duration::ZERO);
        self.player.set_backend(None);
    }

    /// Whether they may go to an activity of `module`, or with `None`, to the hub.
    pub(super) fn may_go(&self, module: Option<&str>, now: Duration) -> Result<(), Refusal> {
        if module.is_some() && self.activity.is_some() && self.activity != module {
            return Err(Refusal::Busy);
        }
        let left = self.in_fight_until.saturating_sub(now);
        if left.is_zero() {
            Ok(())
        } else {
            Err(Refusal::InFight { seconds: left.as_secs_f64().ceil() as u64 })
        }
    }
}
