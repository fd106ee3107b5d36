//! Reconnects players to a backend that dropped them, once it is up again.

use std::time::Duration;

use vestibule_module::Player;

use super::Runtime;
use super::roster::PlayerState;

/// A backend that drops a player again this soon may be crashing because of them.
const SHORT_STAY: Duration = Duration::from_secs(60);
const SHORT_STAYS: u8 = 3;

#[derive(Default)]
pub(super) struct Reconnect {
    /// Whether the backend dropped them, and they have not chosen to stay away.
    is_pending: bool,
    /// Whether we began the present attempt, so that they are not told if it fails.
    is_automatic: bool,
    arrived: Option<Duration>,
    short_stays: u8,
}

impl Reconnect {
    /// Returns whether they should be told.
    pub(super) fn lose_backend(&mut self, now: Duration) -> bool {
        if let Some(arrived) = self.arrived.take() {
            self.short_stays =
                if now < arrived + SHORT_STAY { self.short_stays.saturating_add(1) } else { 0 };
        }
        self.is_pending = self.short_stays < SHORT_STAYS;
        !std::mem::take(&mut self.is_automatic)
    }

    pub(super) fn is_pending(&self) -> bool {
        self.is_pending
    }

    /// Returns whether this was an automatic reconnect.
    pub(super) fn reach_backend(&mut self, now: Duration) -> bool {
        (self.is_pending, self.arrived) = (false, Some(now));
        std::mem::take(&mut self.is_automatic)
    }

    /// They have chosen where to go, which cancels any reconnect.
    pub(super) fn cancel(&mut self) {
        *self = Self::default();
    }

    pub(super) fn change_course(&mut self) {
        (self.is_automatic, self.arrived) = (false, None);
    }
}

impl Runtime {
    /// Those who are waiting in the hub for the backend, and doing nothing else.
    pub fn awaiting_reconnect(&self) -> Vec<Player> {
        self.roster.lock().players_where(is_waiting)
    }

    /// Sends one of those back to a backend.
    pub fn reconnect(&self, player: &Player) {
        let mut roster = self.roster.lock();
        if let Some(state) = roster.state(player).ok().filter(|state| is_waiting(state)) {
            state.reconnect.is_automatic = true;
            if self.move_to_backend(&mut roster, player).is_err() {
                roster.state(player).into_iter().for_each(|state| state.reconnect.cancel());
            }
        }
    }
}

fn is_waiting(state: &PlayerState) -> bool {
    state.reconnect.is_pending
        && state.entered
        && state.activity.is_none()
        && state.connecting.is_none()
}
