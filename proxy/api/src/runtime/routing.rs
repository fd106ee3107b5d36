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
        seat.home = Some(Arc::clone(&trip.backend));
        let taken_back = seat.stranding.reach_backend(self.now());
        self.leave_world(&mut roster, player);
        drop(roster);
        if taken_back {
            self.tell(player, tr!("vestibule.backend.back"));
        }
    }

    /// A backend did not take the player, or no longer has them.
    pub fn backend_lost(&self, player: &Player, visit: Visit, reason: Text) {
        let mut roster = self.roster.lock();
        let Ok(seat) = roster.seat(player) else { return };
        let failed_trip = seat.trip.take_if(|trip| trip.visit == visit);
        if failed_trip.is_none() {
            if seat.stay != Some(visit) {
                return;
            }
            seat.tried = Vec::from_iter(player.backend());
            seat.leave_backend();
        }
        let was_choice = failed_trip.is_some_and(|trip| trip.is_optional);
        let is_placed = seat.stay.is_some() || seat.trip.is_some() || (was_choice && seat.entered);
        let is_news = is_placed || seat.stranding.lose_backend(self.now());
        if !is_placed {
            let (next, entered) =
                (self.untried(seat).find(|it| self.platform.is_up(it)), seat.entered);
            match next {
                Some(next) if is_news => self.head_for(&mut roster, player, next, false),
                _ if entered => {}
                _ => self.head_for_hub(&mut roster, player),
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
        roster.seat(player)?.stranding.choose();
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
        seat.stranding.choose();
        if seat.trip.as_ref().is_none_or(|trip| trip.backend != *name) {
            seat.tried.clear();
            self.head_for(roster, player, Arc::clone(name), true);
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
        seat.tried.clear();
        let mut choices = Vec::from_iter(self.untried(seat));
        choices.sort_by_key(|backend| !self.platform.is_up(backend));
        let backend = choices.into_iter().next().ok_or(tr!("vestibule.refusal.no-open-backend"))?;
        self.head_for(roster, player, backend, false);
        Ok(())
    }

    /// They stay where they are until the backend has let them in.
    fn head_for(&self, roster: &mut Roster, player: &Player, backend: Arc<str>, is_optional: bool) {
        let trip = Trip { visit: Visit(roster.next_serial()), backend, is_optional };
        if let Ok(seat) = roster.seat(player) {
            seat.tried.push(Arc::clone(&trip.backend));
            seat.trip = Some(trip.clone());
            self.order(player, Order::EnterBackend(trip));
        }
    }

    fn untried<'a>(&'a self, seat: &'a Seat) -> impl Iterator<Item = Arc<str>> + 'a {
        let in_order = seat.home.clone().into_iter().chain(self.settings.load().fallback.clone());
        in_order.filter(|name| {
            // The one that they were on may have been opened to them by the staff.
            let may_enter = |it: Arc<BackendInfo>| {
                seat.player.last_backend().as_ref() == Some(name) || seat.player.can(it.permission)
            };
            !seat.tried.contains(name) && self.backend(name).is_some_and(may_enter)
        })
    }
}
