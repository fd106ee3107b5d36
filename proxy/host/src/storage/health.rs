//! How the store is doing. Reading this never waits for the store's thread, which may be stuck.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};

use parking_lot::Mutex;
use vestibule_store::StoreError;

use super::StorageError;
use crate::stats::COUNT;

/// The health of this process's store.
pub static STORE_HEALTH: LazyLock<StoreHealth> = LazyLock::new(StoreHealth::default);

/// What those who use the store last saw.
#[derive(Default)]
pub struct StoreHealth {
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

    /// The first damage that was met.
    pub fn damage(&self) -> Option<&str> {
        self.damage.get().map(String::as_str)
    }

    /// The last that a login met.
    pub fn unreadable_record(&self) -> Option<String> {
        self.unreadable_record.lock().clone()
    }

    /// Why the last backup failed, if it did.
    pub fn backup_failure(&self) -> Option<String> {
        self.backup_failure.lock().clone()
    }

    /// Whether progress cannot be saved just now.
    pub fn is_failing(&self) -> bool {
        self.cannot_write.load(Relaxed) || self.cannot_recover.load(Relaxed)
    }
}
