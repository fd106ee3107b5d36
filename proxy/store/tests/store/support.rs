//! Somewhere for a store of either kind, and what the tests put in it.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use uuid::Uuid;
use vestibule_model::{StoredRecord, Writes};
use vestibule_store::{
    Backups, Claim, DatabaseUrl, Location, Restored, Source, Store, StoreError, Written,
};

use crate::server::server;

pub(crate) const ALEX: Uuid = Uuid::from_u128(1);
pub(crate) const SAM: Uuid = Uuid::from_u128(2);

pub(crate) struct TestStore {
    pub(crate) location: Location,
    pub(crate) folder: TempDir,
    pub(crate) database: String,
}

impl TestStore {
    pub(crate) fn embedded() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let location = Location::Embedded(folder.path().join("store"));
        Self { location, folder, database: String::new() }
    }

    pub(crate) fn postgres() -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let (server, database) = (server(), format!("test{}", MADE.fetch_add(1, Relaxed)));
        server.sql("postgres", &format!("CREATE DATABASE {database} OWNER vestibule"));
        let location = Location::Database(url(&format!("127.0.0.1:{}/{database}", server.port)));
        Self { location, database, ..Self::embedded() }
    }

    pub(crate) fn open(&self) -> Store {
        self.try_open().unwrap()
    }

    pub(crate) fn try_open(&self) -> Result<Store, StoreError> {
        once_free(|| self.location.open())
    }

    pub(crate) fn salvage(&self) -> PathBuf {
        once_free(|| Store::salvage(&self.store_folder(), &self.backups())).unwrap()
    }

    pub(crate) fn restore(&self, source: &Source<'_>) -> Result<Restored, StoreError> {
        once_free(|| self.location.restore(source, &self.backups()))
    }

    pub(crate) fn import(&self, file: &Path) -> Result<Restored, StoreError> {
        once_free(|| self.location.import(&Source::new(file), &self.backups()))
    }

    /// Where an embedded store's files are.
    pub(crate) fn store_folder(&self) -> PathBuf {
        self.folder.path().join("store")
    }

    pub(crate) fn sql(&self, sql: &str) -> String {
        server().sql(&self.database, sql)
    }

    /// As if the proxies that used it had been gone for a while.
    pub(crate) fn expire_leases(&self) {
        if matches!(self.location, Location::Database(_)) {
            self.sql("DELETE FROM vestibule.proxies");
        }
    }

    pub(crate) fn lose_store(&self) {
        match &self.location {
            Location::Embedded(folder) => std::fs::remove_dir_all(folder).unwrap(),
            Location::Database(_) => {
                self.sql("SET client_min_messages = error; DROP SCHEMA vestibule CASCADE");
                drop(self.open());
            }
        }
    }

    pub(crate) fn backups(&self) -> Backups {
        Backups(self.folder.path().join("backups"))
    }

    pub(crate) fn file(&self, contents: &str) -> PathBuf {
        let path = self.folder.path().join("file.jsonl");
        std::fs::write(&path, contents).unwrap();
        path
    }
}

pub(crate) fn url(from_the_host_on: &str) -> DatabaseUrl {
    let url = format!("postgres://vestibule:open-sesame@{from_the_host_on}");
    DatabaseUrl::parse(&url, &server().folder).unwrap()
}

/// One of sled's threads may keep its lock for a moment after it is closed.
pub(crate) fn once_free<T>(attempt: impl Fn() -> Result<T, StoreError>) -> Result<T, StoreError> {
    let deadline = Instant::now() + Duration::from_secs(20);
    loop {
        match attempt() {
            Err(StoreError::InUse) if Instant::now() < deadline => {
                std::thread::sleep(Duration::from_millis(10));
            }
            result => return result,
        }
    }
}

pub(crate) fn record(name: &str, json: &str) -> StoredRecord {
    StoredRecord { name: name.to_owned(), version: 3, json: json.into() }
}

pub(crate) fn writes(records: &[(Uuid, &str, &str)]) -> Writes {
    let records = records.iter().map(|&(account, name, json)| (account, record(name, json)));
    Writes { records: records.collect(), ..Writes::default() }
}

pub(crate) fn put(store: &mut Store, records: &[(Uuid, &str, &str)]) {
    for (account, ..) in records.iter().filter(|(account, ..)| !account.is_nil()) {
        store.lease(*account, Claim::IfFree).unwrap().unwrap();
    }
    assert_eq!(store.write(&writes(records)).unwrap(), Written::Done);
}

pub(crate) fn export(store: &mut Store) -> String {
    let mut bytes = Vec::new();
    store.snapshot().unwrap().write_to(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub(crate) fn sorted(export: &str) -> Vec<String> {
    let mut lines = Vec::from_iter(export.lines().map(str::to_owned));
    lines.sort();
    lines
}

pub(crate) fn copy_files(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for file in from.read_dir().unwrap().map(Result::unwrap).filter(|it| it.path().is_file()) {
        std::fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
}
