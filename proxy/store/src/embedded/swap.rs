//! Putting a new embedded store in the place of another, so that a crash leaves one or the other.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{Embedded, entries, keys};
use crate::StoreError;
use crate::backups::sync_folder;
use crate::dump::{Entries, Entry};
use crate::engine::Result;

/// Keys in one write.
const BATCH: usize = 4096;

/// A whole store, beside the one that it is to replace.
pub(crate) struct Successor<'a>(&'a Path);

impl<'a> Successor<'a> {
    pub(crate) fn build(folder: &'a Path, entries: Entries) -> Result<Self> {
        remove(&draft(folder))?;
        let mut store = Embedded::open(&draft(folder))?;
        let successor = Self(folder);
        let mut changes = Vec::new();
        let mut backend_names = HashSet::new();
        for entry in entries {
            let entry = entry?;
            if let Entry::Account(account) = &entry
                && !backend_names.insert(keys::backend_name(&account.backend_name))
            {
                let cause = format!("two accounts have the backend name {}", account.backend_name);
                return Err(StoreError::BadFile(cause));
            }
            changes.extend(entries::encode(entry));
            if changes.len() >= BATCH {
                store.commit(std::mem::take(&mut changes))?;
            }
        }
        store.commit(changes).map(|()| successor)
    }

    /// The old store goes to `aside`, or with `None` is removed.
    pub(crate) fn take_over(self, aside: Option<&Path>) -> io::Result<()> {
        let (folder, outgoing) = (self.0, self.0.with_extension("outgoing"));
        remove(&ready(folder))?;
        remove(&outgoing)?;
        fs::rename(draft(folder), ready(folder))?;
        fs::rename(folder, aside.unwrap_or(&outgoing))?;
        finish(folder)?;
        remove(&outgoing)
    }
}

impl Drop for Successor<'_> {
    fn drop(&mut self) {
        let _the_next_one_tries_again = remove(&draft(self.0));
    }
}

/// Completes a takeover, which may have been cut short.
pub(super) fn finish(folder: &Path) -> io::Result<()> {
    if folder.exists() || folder == draft(folder) || !ready(folder).exists() {
        return Ok(());
    }
    fs::rename(ready(folder), folder)?;
    sync_folder(folder)
}

fn draft(folder: &Path) -> PathBuf {
    folder.with_extension("draft")
}

fn ready(folder: &Path) -> PathBuf {
    folder.with_extension("ready")
}

fn remove(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
