//! Where a store is, and replacing all that it holds.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::backups::replaced_now;
use crate::embedded::swap::Successor;
use crate::engine::{Engine, Result};
use crate::postgres::Postgres;
use crate::{Backups, Census, DatabaseUrl, Snapshot, Store, StoreError, dump};

/// Where a store is.
#[derive(Clone, Debug)]
pub enum Location {
    /// In a folder of its own.
    Embedded(PathBuf),
    /// In PostgreSQL.
    Database(DatabaseUrl),
}

/// What a restore did.
#[derive(Debug)]
pub struct Restored {
    /// What the store holds now.
    pub census: Census,
    /// What it held before, if anything: an export, or its folder if that could not be read.
    pub replaced: Option<PathBuf>,
}

impl Location {
    /// Opens the store, or creates it.
    pub fn open(&self) -> Result<Store> {
        match self {
            Self::Embedded(folder) => Store::open(folder),
            Self::Database(url) => Store::connect(url),
        }
    }

    /// Fills an empty store from an export. No proxy may be running on it.
    pub fn import(&self, file: &Path) -> Result<Census> {
        self.replace(file, None).map(|restored| restored.census)
    }

    /// Makes the store what a backup or an export says, even if it is damaged.
    /// No proxy may be running on it.
    pub fn restore(&self, file: &Path, backups: &Backups) -> Result<Restored> {
        self.replace(file, Some(backups))
    }

    fn replace(&self, file: &Path, backups: Option<&Backups>) -> Result<Restored> {
        let census = dump::verify(file)?;
        let replaced = match self {
            Self::Embedded(folder) => replace_embedded(folder, file, backups)?,
            Self::Database(url) => {
                let mut database = Postgres::connect(url)?;
                let replacement = database.begin_replacement()?;
                let kept = keep(|| database.snapshot().map(Snapshot::quoting_damage), backups)?;
                replacement.complete(dump::read(file)?)?;
                kept
            }
        };
        Ok(Restored { census, replaced })
    }
}

fn replace_embedded(
    folder: &Path,
    file: &Path,
    backups: Option<&Backups>,
) -> Result<Option<PathBuf>> {
    // It stays open meanwhile, so that no proxy starts on it.
    let old = Store::open(folder).and_then(|mut old| Ok((keep(|| old.snapshot(), backups)?, old)));
    let (kept, old) = match old {
        Ok((kept, old)) => (kept, Some(old)),
        Err(error @ StoreError::InUse) => return Err(error),
        Err(error) if backups.is_none() || !folder.is_dir() => return Err(error),
        Err(_) => (None, None),
    };
    let aside = old.is_none().then(|| folder.with_extension(replaced_now()));
    let successor = Successor::build(folder, dump::read(file)?)?;
    drop(old);
    successor.take_over(aside.as_deref())?;
    Ok(kept.or(aside))
}

/// Exports what is about to be replaced. With nowhere to put that, there must be nothing.
fn keep(
    mut snapshot: impl FnMut() -> Result<Snapshot>,
    backups: Option<&Backups>,
) -> Result<Option<PathBuf>> {
    if snapshot()?.0.next().is_none() {
        return Ok(None);
    }
    backups.ok_or(StoreError::NotEmpty)?.add_replaced(snapshot()?).map(Some)
}

/// Never with a password.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Embedded(folder) => folder.display().fmt(f),
            Self::Database(url) => url.fmt(f),
        }
    }
}
