//! sled, which panics on some damage. Every call to it goes through here, and returns an error.

use std::cell::Cell;
use std::fs::File;
use std::io::ErrorKind;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once, OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use sled::IVec;

use crate::StoreError;
use crate::error::Result;

/// sled counts a page's size on the disk, and in memory it is several times that.
/// Online players' records are in memory anyway.
const CACHE_BYTES: u64 = 8 << 20;

/// sled never finishes closing once its own thread has panicked.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(10);

/// How long sled's threads may keep its file locked after it is closed.
const UNLOCK_TIMEOUT: Duration = Duration::from_secs(1);

/// The name of sled's log.
pub(super) const LOG: &str = "db";

thread_local!(static IS_IN_SLED: Cell<bool> = const { Cell::new(false) });

#[derive(Clone)]
pub(super) struct Tree(Arc<Inner>);

struct Inner {
    /// `None` only while it is dropped.
    db: Option<sled::Db>,
    log: PathBuf,
    damage: OnceLock<String>,
}

impl Tree {
    pub(super) fn open(folder: &Path) -> Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(silence_panics);
        let config = sled::Config::new().path(folder).cache_capacity(CACHE_BYTES);
        let db = guarded(|| config.open().map_err(StoreError::of_opening))?;
        Ok(Self(Arc::new(Inner { db: Some(db), log: folder.join(LOG), damage: OnceLock::new() })))
    }

    pub(super) fn with<T>(&self, work: impl FnOnce(&sled::Db) -> Result<T>) -> Result<T> {
        let db = self.0.db.as_ref().expect("it is there until it is dropped");
        guarded(|| work(db)).inspect_err(|error| {
            if let StoreError::Damaged(cause) = error {
                self.0.damage.get_or_init(|| cause.clone());
            }
        })
    }

    /// The first damage that any call has met.
    pub(super) fn damage(&self) -> Option<&String> {
        self.0.damage.get()
    }

    pub(super) fn get(&self, key: &[u8]) -> Result<Option<IVec>> {
        self.with(|db| Ok(db.get(key)?))
    }

    /// Visits each key under a prefix, with its value.
    pub(super) fn scan(
        &self,
        prefix: &[u8],
        mut visit: impl FnMut(&[u8], &[u8]) -> Result<()>,
    ) -> Result<()> {
        self.with(|db| {
            db.scan_prefix(prefix).try_for_each(|pair| {
                let (key, value) = pair?;
                visit(&key, &value)
            })
        })
    }
}

impl Drop for Inner {
    fn drop(&mut self) {
        let (db, (closed, wait)) = (self.db.take(), mpsc::channel::<()>());
        let closer = thread::Builder::new().name("sled-close".to_owned());
        if closer.spawn(move || drop((db, closed))).is_ok() {
            let _closed_or_hung = wait.recv_timeout(CLOSE_TIMEOUT);
        }
        let begun = Instant::now();
        let is_locked = || File::open(&self.log).is_ok_and(|log| log.try_lock().is_err());
        while is_locked() && begun.elapsed() < UNLOCK_TIMEOUT {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let was_in_sled = IS_IN_SLED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_IN_SLED.set(was_in_sled);
    match result {
        Ok(Err(StoreError::Io(error))) if error.kind() == ErrorKind::UnexpectedEof => {
            Err(StoreError::Damaged("one of its files is cut off".to_owned()))
        }
        Ok(Err(StoreError::Io(error))) if error.kind() == ErrorKind::NotFound => {
            Err(StoreError::Damaged("one of its files is missing".to_owned()))
        }
        Ok(result) => result,
        Err(_) => Err(StoreError::Damaged("sled cannot make sense of it".to_owned())),
    }
}

fn silence_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let is_sleds = |name: &str| name.starts_with("sled-") || name == "log flusher";
        if !IS_IN_SLED.get() && !thread::current().name().is_some_and(is_sleds) {
            report(panic);
        }
    }));
}
