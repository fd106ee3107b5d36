//! Whether the proxy can serve players. A backend that is down is no fault of the proxy's.
//! Nothing here waits for another thread, since that one may be the trouble.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::{COUNT, pulse};
use crate::limits;
use crate::proxy::Shared;

pub(crate) static STORE: StoreHealth =
    StoreHealth { cannot_write: AtomicBool::new(false), cannot_recover: AtomicBool::new(false) };

/// What the store's thread last saw.
pub(crate) struct StoreHealth {
    cannot_write: AtomicBool,
    cannot_recover: AtomicBool,
}

impl StoreHealth {
    pub(crate) fn note_write(&self, is_saved: bool) {
        COUNT.store_writes.add(if is_saved { "saved" } else { "failed" });
        self.cannot_write.store(!is_saved, Relaxed);
    }

    /// This also shows a failure that a login met, while there is no progress to write.
    pub(crate) fn note_recovery(&self, is_well: bool) {
        self.cannot_recover.store(!is_well, Relaxed);
    }

    fn is_failing(&self) -> bool {
        self.cannot_write.load(Relaxed) || self.cannot_recover.load(Relaxed)
    }
}

/// None when all is well.
pub(super) fn troubles(shared: &Shared) -> Vec<String> {
    let mut troubles = pulse::troubles(Instant::now(), limits::STUCK_THREAD);
    troubles.extend(STORE.is_failing().then(|| "the store cannot be written".to_owned()));
    troubles.extend(shared.stopping.load(Relaxed).then(|| "the proxy is stopping".to_owned()));
    troubles
}
