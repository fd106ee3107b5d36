//! The open sled database. After one failed write sled refuses all others, until it is reopened.

use std::fs::{self, File};
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use super::format;
use crate::StoreError;

/// sled's own default is 1 GiB, and online players' records are in memory anyway.
const CACHE_BYTES: u64 = 32 << 20;

/// Opening writes a snapshot, and up to a segment of 512 KiB.
const PROBE_BYTES: usize = 2 << 20;
const PROBE: &str = "probe";

/// A key with its new value, or with `None` to remove it.
pub(crate) type Change = (Vec<u8>, Option<Vec<u8>>);

pub(crate) struct Database {
    folder: PathBuf,
    /// `None` after an attempt to reopen has failed.
    files: Option<Files>,
    /// Why it cannot be written.
    failure: Option<String>,
}

pub(crate) struct Files {
    pub(crate) db: sled::Db,
    /// sled's `flush` does not fsync on Linux, so we do.
    log: File,
}

impl Database {
    pub(crate) fn open(folder: &Path) -> Result<Self, StoreError> {
        Ok(Self { folder: folder.to_owned(), files: Some(Files::open(folder)?), failure: None })
    }

    /// Until it has recovered, this may show the one write that failed.
    pub(crate) fn read(&self) -> Result<&sled::Db, StoreError> {
        self.files.as_ref().map(|files| &files.db).ok_or_else(|| self.failed())
    }

    pub(crate) fn commit(&mut self, changes: Vec<Change>) -> Result<(), StoreError> {
        let (Some(files), None) = (&self.files, &self.failure) else { return Err(self.failed()) };
        files.commit(changes).inspect_err(|error| self.failure = Some(error.to_string()))
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// A failed database still reads, so it is closed only once the disk takes a write again.
    pub(crate) fn reopen(&mut self) -> Result<(), StoreError> {
        probe(&self.folder.join(PROBE))?;
        self.files = None;
        let files = Files::open(&self.folder);
        self.failure = files.as_ref().err().map(StoreError::to_string);
        self.files = Some(files?);
        Ok(())
    }

    fn failed(&self) -> StoreError {
        io::Error::other(self.failure.clone().unwrap_or_default()).into()
    }
}

impl Files {
    pub(crate) fn open(folder: &Path) -> Result<Self, StoreError> {
        let config = sled::Config::new().path(folder).cache_capacity(CACHE_BYTES);
        let db = catch_unwind(AssertUnwindSafe(|| config.open()))
            .map_err(|_| StoreError::Damaged("sled cannot make sense of it".to_owned()))?
            .map_err(StoreError::of_opening)?;
        let files = Self { db, log: File::options().write(true).open(folder.join("db"))? };
        format::check_or_stamp(&files, folder)?;
        Ok(files)
    }

    pub(crate) fn commit(&self, changes: Vec<Change>) -> Result<(), StoreError> {
        let mut batch = sled::Batch::default();
        for (key, value) in changes {
            match value {
                Some(value) => batch.insert(key, value),
                None => batch.remove(key),
            }
        }
        self.db.apply_batch(batch)?;
        self.db.flush()?;
        Ok(self.log.sync_data()?)
    }
}

fn probe(path: &Path) -> io::Result<()> {
    let mut file = File::create(path)?;
    let written = file.write_all(&vec![0xff; PROBE_BYTES]).and_then(|()| file.sync_data());
    drop(file);
    fs::remove_file(path).and(written)
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use tempfile::TempDir;
    use uuid::Uuid;
    use vestibule_api::runtime::Account;

    use super::*;
    use crate::Store;
    use crate::embedded::Embedded;
    use crate::engine::Engine;

    const ALEX: Uuid = Uuid::from_u128(1);
    const SAM: Uuid = Uuid::from_u128(2);

    /// A store that knows Alex, on a disk that takes neither its next write nor a probe.
    fn about_to_fail() -> (TempDir, Store) {
        let folder = tempfile::tempdir().unwrap();
        let mut embedded = Embedded::open(folder.path()).unwrap();
        embedded.admit(Account::new(ALEX, "Alex")).unwrap();
        embedded.database.files.as_mut().unwrap().log = File::open("/dev/null").unwrap();
        fs::create_dir(folder.path().join(PROBE)).unwrap();
        (folder, Store(Box::new(embedded)))
    }

    #[test]
    fn a_failing_store_admits_only_those_whose_backend_name_is_safe() {
        let (_folder, mut store) = about_to_fail();
        assert!(store.admit(SAM, "Sam").is_err());
        assert!(store.admit(SAM, "Sam").is_err(), "its name is only in memory");
        assert!(store.recover().is_err());
        assert_eq!(store.admit(ALEX, "Renamed").unwrap().backend_name, "Alex");
    }

    #[test]
    fn writing_resumes_once_the_disk_takes_a_probe() {
        let (folder, mut store) = about_to_fail();
        assert!(store.admit(SAM, "Sam").is_err());
        fs::remove_dir(folder.path().join(PROBE)).unwrap();
        // One of sled's threads may hold its lock for a moment longer.
        assert!((0..1000).any(|_| store.recover().is_ok()));
        assert_eq!(store.admit(SAM, "Sam").unwrap().backend_name, "Sam");
        store.set_rule("whitelist/", None).unwrap();
        assert!(!folder.path().join(PROBE).exists());
    }
}
