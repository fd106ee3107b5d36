//! Whether the proxy has been asked to stop, and whether it has begun to.

use std::sync::OnceLock;

use tokio::sync::Notify;

#[derive(Default)]
pub(crate) struct StopSignal {
    requested: Notify,
    stopping: OnceLock<Stopping>,
}

/// A stop that has begun.
#[derive(Clone, Copy)]
pub(crate) struct Stopping {
    /// Whether the store worked then.
    pub(crate) is_saving: bool,
}

impl StopSignal {
    pub(crate) fn request(&self) {
        self.requested.notify_one();
    }

    pub(crate) async fn requested(&self) {
        self.requested.notified().await;
    }

    pub(crate) fn begin(&self, stopping: Stopping) {
        self.stopping.get_or_init(|| stopping);
    }

    pub(crate) fn stopping(&self) -> Option<Stopping> {
        self.stopping.get().copied()
    }
}
