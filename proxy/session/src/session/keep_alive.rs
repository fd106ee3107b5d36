//! Keeping the client's leg alive by ourselves, whatever the backend does.

use std::time::Duration;

use super::phase::Client;
use crate::limits;

pub(super) struct KeepAlive {
    last_asked: Duration,
    last_answered: Duration,
}

impl KeepAlive {
    pub(super) fn new(now: Duration) -> Self {
        Self { last_asked: now, last_answered: now }
    }

    pub(super) fn ask_if_due(&mut self, client: &mut Client, now: Duration) {
        if now.saturating_sub(self.last_asked) < limits::KEEP_ALIVE_INTERVAL {
            return;
        }
        let id = now.as_millis() as u64;
        if let Some(mut config) = client.config() {
            config.keep_alive(id);
        } else if client.is_playing()
            && let Some(mut play) = client.play()
        {
            play.keep_alive(id);
        } else {
            return;
        }
        self.last_asked = now;
    }

    /// Any answer will do, since one may be lost in a change of phase.
    pub(super) fn answered(&mut self, now: Duration) {
        self.last_answered = now;
    }

    pub(super) fn is_overdue(&self, now: Duration) -> bool {
        now.saturating_sub(self.last_answered) > limits::KEEP_ALIVE_INTERVAL + limits::SILENCE
    }
}
