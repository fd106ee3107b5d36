//! Taking players back to a backend that dropped them, once it has returned.

use std::time::Duration;

use super::Runtime;
use super::roster::Seat;
use crate::Player;

/// A backend that drops a player again this soon may be crashing because of them.
const SHORT_STAY: Duration = Duration::from_secs(60);
const SHORT_STAYS: u8 = 3;

#[derive(Default)]
pub(super) struct Stranding {
    /// Whether they are off the backend against their will.
    stranded: bool,
    /// Whether the present journey is our idea, so that its failure is no news to them.
    unasked: bool,
    arrived: Option<Duration>,
    short_stays: u8,
}

impl Stranding {
    /// Returns whether they should be told.
    pub(super) fn lose_backend(&mut self, now: Duration) -> bool {
        if let Some(arrived) = self.arrived.take() {
            self.short_stays =
                if now < arrived + SHORT_STAY { self.short_stays.saturating_add(1) } else { 0 };
        }
        self.stranded = self.short_stays < SHORT_STAYS;
        !std::mem::take(&mut self.unasked)
    }

    pub(super) fn is_stranded(&self) -> bool {
        self.stranded
    }

    /// Returns whether we took them back.
    pub(super) fn reach_backend(&mut self, now: Duration) -> bool {
        (self.stranded, self.arrived) = (false, Some(now));
        std::mem::take(&mut self.unasked)
    }

    /// They have said where they want to be, and a failure to get there strands them anew.
    pub(super) fn choose(&mut self) {
        *self = Self::default();
    }

    pub(super) fn change_course(&mut self) {
        (self.unasked, self.arrived) = (false, None);
    }
}

impl Runtime {
    /// Those who are waiting in the hub for the backend, and doing nothing else.
    pub fn stranded(&self) -> Vec<Player> {
        self.roster.lock().players_where(is_waiting)
    }

    pub fn take_back(&self, player: &Player) {
        let mut roster = self.roster.lock();
        if let Some(seat) = roster.seat(player).ok().filter(|seat| is_waiting(seat)) {
            seat.stranding.unasked = true;
            if self.head_for_backend(&mut roster, player).is_err() {
                roster.seat(player).into_iter().for_each(|seat| seat.stranding.choose());
            }
        }
    }
}

fn is_waiting(seat: &Seat) -> bool {
    seat.stranding.stranded && seat.entered && seat.activity.is_none() && seat.trip.is_none()
}
