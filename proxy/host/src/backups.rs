//! Backups of the running proxy. The store's thread only marks the moment: another one writes.

use std::io;
use std::path::PathBuf;

use jiff::Timestamp;
use tokio::task::{block_in_place, spawn_blocking};
use vestibule_store::{Store, StoreError};

use crate::proxy::Shared;
use crate::threads::StorageError;
use crate::{limits, metrics};

impl Shared {
    pub(crate) async fn back_up(&self) -> Result<PathBuf, StorageError> {
        let _alone = self.backup_turn.lock().await;
        let written = self.write_backup().await;
        metrics::STORE.note_backup(written.as_ref().err());
        written
    }

    async fn write_backup(&self) -> Result<PathBuf, StorageError> {
        let snapshot = self.platform.storage.ask(|worker| {
            // Even a store that takes no more writes is worth a backup.
            let _noted = worker.flush();
            Ok(worker.store.snapshot()?)
        });
        let (snapshot, config) = (snapshot.await?, self.config());
        let backups = config.backups.of(&self.loader.folder);
        let written = spawn_blocking(move || backups.add(snapshot, *config.backups.keep)).await;
        Ok(written.map_err(|error| StoreError::from(io::Error::from(error)))??)
    }
}

/// It goes by the newest file, so that a proxy which is often restarted still makes them.
pub(crate) async fn keep_schedule(shared: &Shared) {
    loop {
        let interval = shared.config().backups.interval().unwrap_or(limits::BACKUP_CHECK);
        tokio::time::sleep(interval.clamp(limits::SAVE_INTERVAL, limits::BACKUP_CHECK)).await;
        if !block_in_place(|| is_due(shared)) {
            continue;
        }
        // Backups of an emptied store would push out those that can refill it.
        if shared.platform.storage.with(Store::is_empty).await.is_ok_and(|is_empty| is_empty) {
            continue;
        }
        match shared.back_up().await {
            Ok(file) => tracing::info!("backed up to {}", file.display()),
            Err(error) => tracing::error!(%error, "no backup was made"),
        }
    }
}

fn is_due(shared: &Shared) -> bool {
    let config = &shared.config().backups;
    config.interval().is_some_and(|interval| {
        let newest = config.of(&shared.loader.folder).newest();
        newest.is_none_or(|(made, _)| {
            Timestamp::now().duration_since(made).unsigned_abs() >= interval
        })
    })
}
