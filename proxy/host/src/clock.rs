use std::time::{Duration, Instant};

/// The time since the proxy started, which is what sessions, budgets and the runtime go by.
#[derive(Clone, Copy)]
pub(crate) struct Clock(Instant);

impl Clock {
    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }

    pub(crate) fn uptime(self) -> Duration {
        self.0.elapsed()
    }
}
