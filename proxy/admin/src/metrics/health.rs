//! Whether the proxy can serve players. A backend that is down is no fault of the proxy's.
//! Nothing here waits for another thread, since that one may be the trouble.

use std::time::Instant;

use vestibule_host::Control;
use vestibule_host::storage::STORE_HEALTH;

use crate::limits;

/// None when players can be served.
pub(super) fn troubles(control: &Control) -> Vec<String> {
    let mut troubles = limits::stuck_threads(Instant::now(), limits::STUCK_THREAD);
    troubles.extend(STORE_HEALTH.is_failing().then(|| "the store cannot be written".to_owned()));
    troubles.extend(STORE_HEALTH.damage().map(|why| format!("the store needs a restore: {why}")));
    troubles.extend(control.is_stopping().then(|| "the proxy is stopping".to_owned()));
    troubles
}

/// What needs the owner, and would be no better on another proxy or after a restart.
pub(super) fn warnings() -> Vec<String> {
    let backup = STORE_HEALTH.backup_failure().map(|why| format!("the last backup failed: {why}"));
    STORE_HEALTH.unreadable_record().into_iter().chain(backup).collect()
}
