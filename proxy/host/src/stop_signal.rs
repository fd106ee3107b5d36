//! Whether the proxy has been asked to stop, and whether it has begun to.

use std::sync::OnceLock;

use tokio::sync::Notify;

#[derive(Default)]
pub(crate) struct StopSignal {
    requested: Notify,
    /// Set when the stop begins, to whether the store worked then.
    is_saving: OnceLock<bool>,
}

impl StopSignal {
    pub(crate) fn request(&self) {
        self.requested.notify_one();
    }

    pub(crate) async fn requested(&self) {
        self.requested.notified().await;
    }

    pub(crate) fn begin(&self, is_saving: bool) {
        self.is_saving.get_or_init(|| is_saving);
    }

    /// Once a stop has begun, whether progress is being saved.
    pub(crate) fn stopping(&self) -> Option<bool> {
        self.is_saving.get().copied()
    }
}
