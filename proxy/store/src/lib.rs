//! Accounts and their versioned records, in sled.
//!
//! Every call blocks, and a write has reached the disk when it returns. One thread should own
//! the store and gather writes into batches.

mod accounts;
mod error;
mod format;
mod keys;

use std::fs::File;
use std::path::Path;

pub use error::StoreError;
use uuid::Uuid;
use vestibule_api::runtime::StoredRecord;

/// sled's own default is 1 GiB, and online players' records are in memory anyway.
const CACHE_BYTES: u64 = 32 << 20;

/// The store in one folder. Only one process can have it open.
pub struct Store {
    db: sled::Db,
    /// sled's `flush` does not fsync on Linux, so we do.
    log: File,
}

impl Store {
    /// Opens the store in `folder`, or creates it there.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let config = sled::Config::new().path(folder).cache_capacity(CACHE_BYTES);
        let db = config.open().map_err(StoreError::of_opening)?;
        let log = File::options().write(true).open(folder.join("db"))?;
        let store = Self { db, log };
        format::check_or_stamp(&store, folder)?;
        Ok(store)
    }

    /// Every record of an account, those of modules that are off too.
    pub fn records(&self, account: Uuid) -> Result<Vec<StoredRecord>, StoreError> {
        let prefix = keys::record(account, "");
        let entries = self.db.scan_prefix(&prefix).map(|entry| {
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
    pub fn write(&self, records: &[(Uuid, StoredRecord)]) -> Result<(), StoreError> {
        let mut batch = sled::Batch::default();
        for (account, record) in records {
            let value = [&record.version.to_be_bytes(), record.json.as_slice()].concat();
            batch.insert(keys::record(*account, &record.name), value);
        }
        self.commit(batch)
    }

    fn commit(&self, batch: sled::Batch) -> Result<(), StoreError> {
        self.db.apply_batch(batch)?;
        self.db.flush()?;
        Ok(self.log.sync_data()?)
    }
}
