//! The open store. After one failed write sled refuses all others, until it is reopened.
//! After damage so do we, since the next start would refuse the store and all that went into it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::files::Files;
use super::format::{self, Depth, State};
use super::lock::Lock;
use super::snapshot::{self, Originals, Readers};
use super::tree::Tree;
use crate::error::Result;
use crate::{Snapshot, StoreError};

/// Opening writes a snapshot, and up to a segment of 512 KiB.
const PROBE_BYTES: usize = 2 << 20;
const PROBE: &str = "probe";

/// A key with its new value, or with `None` to remove it.
pub(crate) type Change = (Vec<u8>, Option<Vec<u8>>);

pub(super) struct Database {
    /// `None` after an attempt to reopen has failed.
    files: Option<Files>,
    /// After the last confirmed write.
    state: State,
    fault: Option<Fault>,
    /// What the write that failed may have replaced.
    unconfirmed: Originals,
    readers: Readers,
    /// Last, so that it is held until the files are closed.
    lock: Lock,
}

enum Fault {
    Write(String),
    Damage(String),
}

impl Database {
    pub(super) fn open(folder: &Path) -> Result<Self> {
        let lock = Lock::take(folder)?;
        let (files, state) = match Files::exist(folder)? {
            true => try_a_write(folder).and_then(|()| open_checked(folder, Depth::Contents))?,
            false => Files::create(folder, |_| Ok(()))?,
        };
        let (unconfirmed, readers) = Default::default();
        Ok(Self { files: Some(files), state, fault: None, unconfirmed, readers, lock })
    }

    /// Until it has recovered, this may show the one write that failed.
    pub(super) fn read(&self) -> Result<&Tree> {
        self.files.as_ref().map(|files| &files.tree).ok_or_else(|| self.failure())
    }

    pub(super) fn commit(&mut self, changes: Vec<Change>) -> Result<()> {
        let is_well = self.fault.is_none() && self.damage().is_none();
        let (Some(files), true) = (&mut self.files, is_well) else { return Err(self.failure()) };
        let changes = BTreeMap::from_iter(changes);
        let (mut originals, mut checksum) = (Originals::new(), self.state.checksum);
        for (key, value) in &changes {
            let original = files.tree.get(key)?;
            original.iter().for_each(|original| checksum.remove(&[key, original]));
            value.iter().for_each(|value| checksum.add(&[key, value]));
            originals.insert(key.as_slice().into(), original);
        }
        self.readers.preserve(&originals);
        let state = State { writes: self.state.writes + 1, checksum };
        if let Err(error) = files.write(changes.into_iter().collect(), state) {
            (self.fault, self.unconfirmed) = (Some(Fault::of(&error)), originals);
            return Err(error);
        }
        self.state = state;
        Ok(())
    }

    /// All that was confirmed. Reading it to its end checks the contents.
    pub(super) fn snapshot(&mut self) -> Result<Snapshot> {
        let (tree, originals) = (self.read()?.clone(), self.readers.add(self.unconfirmed.clone()));
        Ok(snapshot::of(tree, originals, Some(self.state)))
    }

    pub(super) fn has_failed(&self) -> bool {
        self.fault.is_some() || self.damage().is_some()
    }

    /// A failed database still reads, so it is closed only once the disk takes a write again.
    pub(super) fn reopen(&mut self) -> Result<()> {
        if !matches!(self.fault, Some(Fault::Write(_))) {
            return Err(self.failure());
        }
        let folder = self.lock.folder();
        probe(&folder.join(PROBE))?;
        (self.files, self.unconfirmed) = (None, Originals::new());
        let opened = open_checked(folder, Depth::LastWrite);
        self.fault = opened.as_ref().err().map(Fault::of);
        (self.files, self.state) = opened.map(|(files, state)| (Some(files), state))?;
        Ok(())
    }

    fn damage(&self) -> Option<&String> {
        self.files.as_ref()?.tree.damage()
    }

    fn failure(&self) -> StoreError {
        match &self.fault {
            Some(Fault::Write(cause)) => io::Error::other(cause.clone()).into(),
            Some(Fault::Damage(cause)) => StoreError::Damaged(cause.clone()),
            None => StoreError::Damaged(self.damage().cloned().unwrap_or_default()),
        }
    }
}

impl Fault {
    fn of(error: &StoreError) -> Self {
        match error {
            StoreError::Damaged(it) | StoreError::Incomplete(it) => Self::Damage(it.clone()),
            other => Self::Write(other.to_string()),
        }
    }
}

/// Makes a trial write. If its log's header is damaged, sled opens with the old data and accepts
/// writes, which it loses at the next opening. The trial shows that before real writes are lost.
fn try_a_write(folder: &Path) -> Result<()> {
    let (mut files, state) = open_checked(folder, Depth::LastWrite)?;
    files.write(Vec::new(), State { writes: state.writes + 1, ..state })
}

fn open_checked(folder: &Path, depth: Depth) -> Result<(Files, State)> {
    let mut files = Files::open(folder)?;
    format::check(&mut files, depth).map(|state| (files, state))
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
    use vestibule_model::Account;

    use super::*;
    use crate::Store;
    use crate::embedded::Embedded;
    use crate::engine::Engine;

    const ALEX: Uuid = Uuid::from_u128(1);
    const SAM: Uuid = Uuid::from_u128(2);

    /// A store that knows Alex, on a disk that takes neither its next write nor a probe.
    fn about_to_fail() -> (TempDir, Store) {
        let folder = tempfile::tempdir().unwrap();
        let mut embedded = Embedded::open(&folder.path().join("store")).unwrap();
        embedded.admit(vec![Account::new(ALEX, "Alex")]).unwrap();
        embedded.database.files.as_mut().unwrap().log = File::open("/dev/null").unwrap();
        fs::create_dir(folder.path().join("store").join(PROBE)).unwrap();
        (folder, Store::embedded(embedded))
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
    fn a_backup_of_a_failing_store_has_only_what_was_confirmed() {
        let (_folder, mut store) = about_to_fail();
        assert!(store.admit(SAM, "Sam").is_err());
        assert_eq!(store.snapshot().unwrap().write_to(io::sink()).unwrap().accounts, 1);
    }

    #[test]
    fn writing_resumes_once_the_disk_takes_a_probe() {
        let (folder, mut store) = about_to_fail();
        assert!(store.admit(SAM, "Sam").is_err());
        fs::remove_dir(folder.path().join("store").join(PROBE)).unwrap();
        store.recover().unwrap();
        assert_eq!(store.admit(SAM, "Sam").unwrap().backend_name, "Sam");
        store.set_rule("whitelist/", None).unwrap();
        assert!(!folder.path().join("store").join(PROBE).exists());
    }
}
