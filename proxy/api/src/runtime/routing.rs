//! Which backend a player goes to, and where next if it does not take them.

use std::sync::Arc;
use std::time::Duration;

use super::roster::{Roster, Seat};
use super::travel::may_leave;
use super::{Order, Runtime, Trip, Visit};
use crate::{Outcome, Permission, Player, Refusal, Text, tr};

#[derive(Debug)]
pub struct BackendInfo {
    pub name: Arc<str>,
    /// What it takes to go there.
    pub permission: Permission,
    pub modules_off: Vec<String>,
}

/// What one player's way to a backend depends on.
#[derive(Default)]
pub(super) struct Itinerary {
    /// Where `/play` leads: the backend that they were last on, or that their address names.
    pub(super) home: Option<Arc<str>>,
    /// Where the staff last sent them, which may be closed to them otherwise.
    summoned_to: Option<Arc<str>>,
    /// Whether their trip is to a backend that they named, and so has no fallback.
    is_choice: bool,
    /// The backends that have failed them since they set out.
    tried: Vec<Arc<str>>,
    /// Those that turned them away, and are not asked again until the player asks.
    refused_by: Vec<Arc<str>>,
}

/// What a connection reports.
impl Runtime {
    /// A backend has let the player in, and so they have left wherever they were.
    pub fn reached_backend(&self, player: &Player, trip: &Trip) {
        let mut roster = self.roster.lock();
        // A later trip to a world has hung up on it. A later one to a backend may yet fail.
        let Some(seat) = roster.seat(player).ok().filter(|seat| seat.visit < trip.visit) else {
            return;
        };
        seat.trip.take_if(|latest| latest == trip);
        player.set_backend(self.backend(&trip.backend));
        if seat.stay.replace(trip.visit).is_some() {
            seat.in_fight_until = Duration::ZERO;
        }
        seat.itinerary.home = Some(Arc::clone(&trip.backend));
        let taken_back = seat.stranding.reach_backend(self.now());
        self.leave_world(&mut roster, player);
        drop(roster);
        if taken_back {
            self.tell(player, tr!("vestibule.backend.back"));
        }
    }

    /// A backend did not take the player, or no longer has them.
    pub fn backend_lost(&self, player: &Player, visit: Visit, reason: Text, is_refusal: bool) {
        let mut roster = self.roster.lock();
        let Ok(seat) = roster.seat(player) else { return };
        let was_choice = match seat.trip.take_if(|trip| trip.visit == visit) {
            Some(trip) => {
                seat.itinerary.refused_by.retain(|other| *other != trip.backend);
                seat.itinerary.refused_by.extend(is_refusal.then_some(trip.backend));
                seat.itinerary.is_choice
            }
            None if seat.stay == Some(visit) => {
                seat.itinerary.tried = Vec::from_iter(player.backend());
                seat.leave_backend();
                false
            }
            None => return,
        };
        let is_placed = seat.stay.is_some() || seat.trip.is_some() || (was_choice && seat.entered);
        let is_news = is_placed || seat.stranding.lose_backend(self.now());
        if !is_placed {
            let next = self.untried(seat).find(|backend| self.platform.is_up(backend));
            match next.filter(|_| is_news && seat.stranding.is_stranded()) {
                Some(next) => self.head_for(&mut roster, player, next, true),
                None if seat.entered => {}
                None => self.head_for_hub(&mut roster, player),
            }
        }
        drop(roster);
        if is_news {
            self.tell(player, reason);
        }
    }

    /// The player took damage on the backend.
    pub fn hurt(&self, player: &Player, visit: Visit) {
        if let Some(seat) = self.roster.lock().seat(player).ok().filter(|s| s.stay == Some(visit)) {
            seat.in_fight_until = self.now() + self.settings.load().combat_lock;
        }
    }
}

/// What a module or the staff ask for.
impl Runtime {
    pub(crate) fn send_to_backend(&self, player: &Player) -> Outcome {
        let mut roster = self.roster.lock();
        if self.settings.load().backends.is_empty() {
            return Err(Refusal::NoBackend);
        }
        may_leave(&roster, player)?;
        let seat = roster.seat(player)?;
        seat.stranding.choose();
        seat.itinerary.refused_by.clear();
        match seat {
            Seat { world: None, .. } => Err(tr!("vestibule.refusal.on-backend").into()),
            Seat { trip: Some(_), .. } => Ok(()),
            _ => self.head_for_backend(&mut roster, player),
        }
    }

    pub(crate) fn send_to_server(&self, player: &Player, name: &str) -> Outcome {
        let backend = self.backend(name).ok_or(Refusal::Gone)?;
        player.require(backend.permission)?;
        let mut roster = self.roster.lock();
        may_leave(&roster, player)?;
        roster.seat(player)?.may_go(None, self.now())?;
        self.switch(&mut roster, player, &backend)
    }

    /// Sends a player to a backend, or with `None` to the hub, whatever they are in the midst of.
    pub fn summon(&self, player: &Player, backend: Option<&str>) -> Outcome {
        let mut roster = self.roster.lock();
        roster.seat(player)?.itinerary.summoned_to = backend.map(Arc::from);
        match backend {
            Some(name) => {
                self.switch(&mut roster, player, &*self.backend(name).ok_or(Refusal::Gone)?)
            }
            None => self.go_to_hub(&mut roster, player),
        }
    }

    fn switch(&self, roster: &mut Roster, player: &Player, backend: &BackendInfo) -> Outcome {
        let (seat, name) = (roster.seat(player)?, &backend.name);
        if player.backend().as_ref() == Some(name) {
            return Err(tr!("vestibule.refusal.on-backend").into());
        }
        if seat.trip.as_ref().is_none_or(|trip| trip.backend != *name) {
            seat.stranding.change_course();
            seat.itinerary.tried.clear();
            self.head_for(roster, player, Arc::clone(name), true);
            roster.seat(player)?.itinerary.is_choice = true;
        }
        Ok(())
    }
}

impl Runtime {
    pub(super) fn backend(&self, name: &str) -> Option<Arc<BackendInfo>> {
        self.settings.load().backends.iter().find(|backend| *backend.name == *name).cloned()
    }

    /// To their own backend or else a fallback. One that seems down is tried only if all do.
    pub(super) fn head_for_backend(&self, roster: &mut Roster, player: &Player) -> Outcome {
        let seat = roster.seat(player)?;
        seat.itinerary.tried.clear();
        let choices = Vec::from_iter(self.untried(seat));
        let own = choices.first().ok_or(tr!("vestibule.refusal.no-open-backend"))?;
        let backend = choices.iter().find(|backend| self.platform.is_up(backend)).unwrap_or(own);
        // A ban on their own backend ends their visit. A full fallback must not.
        self.head_for(roster, player, Arc::clone(backend), backend != own);
        Ok(())
    }

    /// They stay where they are until the backend has let them in.
    fn head_for(&self, roster: &mut Roster, player: &Player, backend: Arc<str>, is_optional: bool) {
        let trip = Trip { visit: Visit(roster.next_serial()), backend, is_optional };
        if let Ok(seat) = roster.seat(player) {
            seat.itinerary.is_choice = false;
            seat.itinerary.tried.push(Arc::clone(&trip.backend));
            seat.trip = Some(trip.clone());
            self.order(player, Order::EnterBackend(trip));
        }
    }

    fn untried<'a>(&'a self, seat: &'a Seat) -> impl Iterator<Item = Arc<str>> + 'a {
        let Itinerary { home, summoned_to, tried, refused_by, .. } = &seat.itinerary;
        let in_order = home.clone().into_iter().chain(self.settings.load().fallback.clone());
        in_order.filter(|name| {
            let is_open = |backend: Arc<BackendInfo>| {
                summoned_to.as_ref() == Some(name) || seat.player.can(backend.permission)
            };
            let is_ruled_out = tried.contains(name) || refused_by.contains(name);
            !is_ruled_out && self.backend(name).is_some_and(is_open)
        })
    }
}
