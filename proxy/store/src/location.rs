//! Where a store is.

use std::path::{Path, PathBuf};

use crate::dump::Entry;
use crate::embedded::lock::Lock;
use crate::embedded::salvage::Salvage;
use crate::embedded::swap;
use crate::error::Result;
use crate::{Backups, DatabaseUrl, Store, StoreError};

/// Where a store is.
#[derive(Clone, Debug, derive_more::Display)]
pub enum Location {
    /// In a folder of its own.
    #[display("{}", _0.display())]
    Embedded(PathBuf),
    /// In PostgreSQL.
    Database(DatabaseUrl),
}

impl Location {
    /// Opens the store, or creates it.
    pub fn open(&self) -> Result<Store> {
        match self {
            Self::Embedded(folder) => Store::open(folder),
            Self::Database(url) => Store::connect(url),
        }
    }
}

impl Store {
    /// Whether there is an embedded store in `folder`, or a restore has one ready to go there.
    pub fn exists(folder: &Path) -> bool {
        folder.exists() || swap::ready(folder).exists()
    }

    /// Whether anyone has ever logged in.
    pub fn has_accounts(&mut self) -> Result<bool> {
        Ok(matches!(self.snapshot()?.0.next().transpose()?, Some(Entry::Account(_))))
    }

    /// Exports an embedded store that may lack its last writes, but has all that came before.
    pub fn salvage(folder: &Path, backups: &Backups) -> Result<PathBuf> {
        let lock = Lock::take(folder)?;
        let gone = || StoreError::Damaged("its files are gone".to_owned());
        backups.add_kept("recovered", Salvage::open(&lock)?.ok_or_else(gone)?.snapshot()?)
    }

    /// Moves an embedded store out of the way, and returns where it is.
    pub fn set_aside(folder: &Path) -> Result<Option<PathBuf>> {
        Ok(swap::set_aside(&Lock::take(folder)?)?)
    }
}
