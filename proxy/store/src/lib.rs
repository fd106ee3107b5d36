//! Accounts and their versioned records, in sled.
//!
//! Every call blocks, and a write has reached the disk when it returns. One thread should own
//! the store and gather writes into batches.

mod accounts;
mod database;
mod error;
mod format;
mod keys;
mod rules;

use std::path::Path;

pub use error::StoreError;
use uuid::Uuid;
use vestibule_api::runtime::StoredRecord;

use crate::database::Database;

/// The store in one folder. Only one process can have it open.
pub struct Store {
    database: Database,
    /// The newcomer whose names are in memory, and perhaps not on the disk.
    unsaved_newcomer: Option<Uuid>,
}

impl Store {
    /// Opens the store in `folder`, or creates it there.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        Ok(Self { database: Database::open(folder)?, unsaved_newcomer: None })
    }

    /// After one write has failed, all do, until this succeeds. Otherwise it does nothing.
    pub fn recover(&mut self) -> Result<(), StoreError> {
        if self.database.has_failed() {
            self.database.reopen()?;
            self.unsaved_newcomer = None;
        }
        Ok(())
    }

    /// Every record of an account, those of modules that are off too.
    pub fn records(&self, account: Uuid) -> Result<Vec<StoredRecord>, StoreError> {
        let prefix = keys::record(account, "");
        let entries = self.database.read()?.scan_prefix(&prefix).map(|entry| {
            let (key, value) = entry?;
            let name = String::from_utf8_lossy(&key[prefix.len()..]).into_owned();
            let (version, json) = value.split_first_chunk().ok_or_else(|| {
                StoreError::Damaged(format!("the record `{name}` of {account} has no version"))
            })?;
            Ok(StoredRecord { name, version: u32::from_be_bytes(*version), json: json.to_vec() })
        });
        entries.collect()
    }

    /// Writes all of `records`, or none.
    pub fn write(&mut self, records: &[(Uuid, StoredRecord)]) -> Result<(), StoreError> {
        let mut batch = sled::Batch::default();
        for (account, record) in records {
            let value = [&record.version.to_be_bytes(), record.json.as_slice()].concat();
            batch.insert(keys::record(*account, &record.name), value);
        }
        self.database.commit(batch)
    }
}
