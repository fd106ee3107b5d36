//! Whether the proxy can serve players. A backend that is down is no fault of the proxy's.
//! Nothing here waits for another thread, since that one may be the trouble.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use parking_lot::Mutex;
use vestibule_store::StoreError;

use super::{COUNT, heartbeat};
use crate::limits;
use crate::proxy::Shared;
use crate::threads::StorageError;

pub(crate) static STORE: StoreHealth = StoreHealth {
    cannot_write: AtomicBool::new(false),
    cannot_recover: AtomicBool::new(false),
    damage: OnceLock::new(),
    unreadable_record: Mutex::new(None),
    backup_failure: Mutex::new(None),
};

/// What those who use the store last saw.
pub(crate) struct StoreHealth {
    cannot_write: AtomicBool,
    cannot_recover: AtomicBool,
    /// It takes a restore to mend, and so a restart.
    damage: OnceLock<String>,
    unreadable_record: Mutex<Option<String>>,
    backup_failure: Mutex<Option<String>>,
}

impl StoreHealth {
    pub(crate) fn note_write(&self, is_saved: bool) {
        COUNT.store_writes.add(if is_saved { "saved" } else { "failed" });
        self.cannot_write.store(!is_saved, Relaxed);
    }

    /// This also shows a failure that a login or a backup met, while there is no progress to write.
    pub(crate) fn note_recovery(&self, result: Result<(), &StoreError>) {
        self.cannot_recover.store(result.is_err(), Relaxed);
        if let Some(error) = result.err().filter(|error| error.is_damage())
            && self.damage.set(error.to_string()).is_ok()
        {
            tracing::error!("the store is damaged: stop the proxy, and run `vestibule restore`");
        }
    }

    pub(crate) fn note_refused_login(&self, name: &str, error: &StorageError) {
        if let StorageError::Record(error) = error {
            COUNT.unreadable_records.inc();
            *self.unreadable_record.lock() = Some(format!("{name} cannot join, as {error}"));
        }
    }

    pub(crate) fn note_backup(&self, failure: Option<&StorageError>) {
        // There was nothing to lose.
        if !matches!(failure, Some(StorageError::Store(StoreError::Empty))) {
            COUNT.backups.add(if failure.is_some() { "failed" } else { "made" });
            *self.backup_failure.lock() = failure.map(ToString::to_string);
        }
    }

    pub(super) fn is_damaged(&self) -> bool {
        self.damage.get().is_some()
    }

    /// The last that a login met.
    pub(crate) fn unreadable_record(&self) -> Option<String> {
        self.unreadable_record.lock().clone()
    }

    /// Why the last backup failed, if it did.
    pub(crate) fn backup_failure(&self) -> Option<String> {
        self.backup_failure.lock().clone()
    }

    fn is_failing(&self) -> bool {
        self.cannot_write.load(Relaxed) || self.cannot_recover.load(Relaxed)
    }
}

/// None when players can be served.
pub(super) fn troubles(shared: &Shared) -> Vec<String> {
    let mut troubles = heartbeat::troubles(Instant::now(), limits::STUCK_THREAD);
    troubles.extend(STORE.is_failing().then(|| "the store cannot be written".to_owned()));
    troubles.extend(STORE.damage.get().map(|cause| format!("the store needs a restore: {cause}")));
    troubles.extend(shared.stopping.load(Relaxed).then(|| "the proxy is stopping".to_owned()));
    troubles
}

/// What needs the owner, and would be no better on another proxy or after a restart.
pub(super) fn warnings() -> Vec<String> {
    let backup = STORE.backup_failure().map(|cause| format!("the last backup failed: {cause}"));
    STORE.unreadable_record().into_iter().chain(backup).collect()
}
