//! The steps of erasing an account. Each can be repeated.

use std::time::Instant;

use jiff::Timestamp;
use uuid::Uuid;
use vestibule_model::Account;

use super::{Storage, StorageError, StoreWorker, pause};
use crate::loader::ModuleKind;
use crate::store_location::erasure_key;

impl Storage {
    /// Sends the account's player away, on whichever proxy, and removes its records.
    pub async fn erase_records(&self, id: Uuid) -> Result<(), StorageError> {
        let begun = Instant::now();
        // An attempt does nothing while the account is held, here or by another proxy.
        while !self.ask(move |worker| Ok(worker.erase_records(id)?)).await? {
            pause(begun).await?;
        }
        Ok(())
    }

    /// Has each module take the account out of its shared records. Returns those that failed.
    pub async fn erase_from_shared(
        &self,
        account: Account,
        modules: Vec<ModuleKind>,
    ) -> Result<Vec<&'static str>, StorageError> {
        let erase = move |worker: &mut StoreWorker| {
            let failing =
                modules.iter().filter(|it| !worker.runtime.erase_shared(&account, it.erase));
            let names = Vec::from_iter(failing.map(|module| module.name));
            Ok(worker.flush().map(|()| names)?)
        };
        self.ask(erase).await
    }

    /// Notes the erasure, so that a restore can say whom it brings back.
    pub async fn note_erasure(&self, id: Uuid) -> Result<(), StorageError> {
        let now = Timestamp::now().as_second().to_string();
        self.with(move |store| store.set_rule(&erasure_key(id), Some(now.as_bytes()))).await
    }
}
