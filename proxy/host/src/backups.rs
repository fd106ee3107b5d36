//! Backups of the running proxy. The store's thread only marks the moment: another one writes.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use jiff::Timestamp;
use tokio::sync::Mutex;
use tokio::task::{block_in_place, spawn_blocking};
use tokio::time::timeout;
use vestibule_store::{Store, StoreError};

use crate::config::LiveConfig;
use crate::folder::Folder;
use crate::limits;
use crate::storage::{STORE_HEALTH, Storage, StorageError};

pub(crate) struct BackupService {
    storage: Storage,
    config: Arc<LiveConfig>,
    folder: Folder,
    /// Held while one is being written.
    turn: Mutex<()>,
}

impl BackupService {
    pub(crate) fn new(storage: Storage, config: Arc<LiveConfig>, folder: Folder) -> Self {
        Self { storage, config, folder, turn: Mutex::default() }
    }

    pub(crate) async fn back_up(&self) -> Result<PathBuf, StorageError> {
        let _alone = self.turn.lock().await;
        let written = self.write_backup().await;
        STORE_HEALTH.note_backup(written.as_ref().err());
        written
    }

    async fn write_backup(&self) -> Result<PathBuf, StorageError> {
        let snapshot = self.storage.ask(|worker| {
            // Even a store that takes no more writes is worth a backup.
            let _noted = worker.flush();
            Ok(worker.store.snapshot()?)
        });
        let (snapshot, config) = (snapshot.await?, self.config.get());
        let backups = config.backups.of(&self.folder);
        let written = spawn_blocking(move || backups.add(snapshot, *config.backups.keep)).await;
        Ok(written.map_err(|error| StoreError::from(io::Error::from(error)))??)
    }

    /// Gives a backup that is being written a little time to finish.
    pub(crate) async fn finish(&self) {
        if timeout(limits::LAST_BACKUP, self.turn.lock()).await.is_err() {
            tracing::warn!("the backup that was being written is given up");
        }
    }

    /// It goes by the newest file, so that a proxy which is often restarted still makes them.
    pub(crate) async fn keep_schedule(self: Arc<Self>) {
        loop {
            let interval = self.config.get().backups.interval().unwrap_or(limits::BACKUP_CHECK);
            tokio::time::sleep(interval.clamp(limits::SAVE_INTERVAL, limits::BACKUP_CHECK)).await;
            if !block_in_place(|| self.is_due()) {
                continue;
            }
            // Backups of an emptied store would push out those that can refill it.
            if self.storage.with(Store::is_empty).await.is_ok_and(|is_empty| is_empty) {
                continue;
            }
            match self.back_up().await {
                Ok(file) => tracing::info!("backed up to {}", file.display()),
                Err(error) => tracing::error!(%error, "no backup was made"),
            }
        }
    }

    fn is_due(&self) -> bool {
        let config = &self.config.get().backups;
        config.interval().is_some_and(|interval| {
            let newest = config.of(&self.folder).newest();
            newest.is_none_or(|(made, _)| {
                Timestamp::now().duration_since(made).unsigned_abs() >= interval
            })
        })
    }
}
