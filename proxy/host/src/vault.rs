//! The store that a folder is configured for, and its backups.

use std::fmt;
use std::path::{Path, PathBuf};

use vestibule_api::ConfigError;
use vestibule_store::{Backups, Location, Store, StoreError};

use crate::config::{BackupConfig, DatabaseConfig, Keeping};
use crate::folder::Folder;

/// Where a folder's store and backups are. This is the way to either kind of store.
#[derive(Clone, Debug)]
pub struct Vault {
    /// Where the store is.
    pub location: Location,
    /// Where its backups are.
    pub backups: Backups,
    /// How many of them are kept.
    pub keep: usize,
    folder: PathBuf,
}

/// A store that cannot be used, with what to do about it.
#[derive(Debug)]
pub struct VaultError(Box<(Vault, StoreError)>);

impl Vault {
    /// As `vestibule.toml` and `VESTIBULE_DATABASE_URL` say.
    pub fn of(folder: &Folder) -> Result<Self, ConfigError> {
        let Keeping { database, backups } = Keeping::load(folder)?;
        Self::new(folder, &database, &backups)
    }

    pub(crate) fn new(
        folder: &Folder,
        database: &DatabaseConfig,
        backups: &BackupConfig,
    ) -> Result<Self, ConfigError> {
        Ok(Self {
            location: database.location(folder)?,
            backups: backups.of(folder),
            keep: *backups.keep,
            folder: folder.path().to_owned(),
        })
    }

    /// False if opening it would create a folder.
    pub fn exists(&self) -> bool {
        !matches!(&self.location, Location::Embedded(folder) if !folder.exists())
    }

    /// Opens the store, or creates it. An embedded one refuses while a proxy is running on it.
    pub fn open(&self) -> Result<Store, VaultError> {
        self.location.open().map_err(|error| self.explain(error))
    }

    /// Says which store it was, and how to mend it.
    pub fn explain(&self, error: StoreError) -> VaultError {
        VaultError(Box::new((self.clone(), error)))
    }

    /// An empty store is right for a new server, but not for one that has moved or lost its data.
    pub(crate) fn warn_if_unexpectedly_empty(&self, store: &mut Store, embedded: &Path) {
        let was_embedded = matches!(self.location, Location::Database(_)) && embedded.exists();
        let newest = self.backups.newest();
        if (was_embedded || newest.is_some()) && store.is_empty().is_ok_and(|is_empty| is_empty) {
            let other = newest.map_or_else(|| embedded.to_owned(), |(_, backup)| backup);
            tracing::warn!(
                "the store in {} is empty, though there is {}; see docs/data.md to bring that in",
                self.location,
                other.display()
            );
        }
    }
}

impl fmt::Display for VaultError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Vault { location, backups, folder, .. }, error) = &*self.0;
        write!(f, "cannot use the store in {location}: {error}")?;
        let command = format!("vestibule restore --dir {}", folder.display());
        match (error, backups.newest()) {
            (StoreError::Damaged(_), Some((_, newest))) => {
                write!(
                    f,
                    "\nThe newest backup is {}\nTo go back to it: {command}",
                    newest.display()
                )
            }
            (StoreError::Damaged(_), None) => write!(
                f,
                "\nThere is no backup in {}. If you have one elsewhere: {command} FILE",
                backups.0.display()
            ),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for VaultError {}
