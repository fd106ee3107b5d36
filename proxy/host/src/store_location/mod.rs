//! The store that a folder is configured for, and its backups.

mod refusal;
mod undone;
mod validator;

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use vestibule_api::ConfigError;
use vestibule_store::{Backups, Location, Restored, Store, StoreError, Validator, private};

use self::refusal::Refusal;
pub use self::refusal::StoreLocationError;
pub(crate) use self::undone::erasure_key;
use self::validator::ModuleValidator;
use crate::config::{self, BackupConfig, DatabaseConfig, StorageConfig};
use crate::folder::Folder;
use crate::loader::{self, ModuleKind};

/// In `data`, from a start on PostgreSQL until the embedded store is filled again.
const DATABASE_MARKER: &str = "uses-postgresql";

/// What that marker is called from then on, until the data is in PostgreSQL again.
const LEFT_MARKER: &str = "left-postgresql";

/// Where a folder's store and backups are. This is the way to either kind of store.
#[derive(Clone, Debug)]
pub struct StoreLocation {
    /// Where the store is.
    pub store: Location,
    /// Where its backups are.
    pub backups: Backups,
    /// How many of them are kept.
    pub keep: usize,
    folder: Folder,
}

impl StoreLocation {
    /// As `vestibule.toml` and `VESTIBULE_DATABASE_URL` say.
    pub fn of(folder: &Folder) -> Result<Self, ConfigError> {
        let StorageConfig { database, backups } = StorageConfig::load(folder)?;
        Self::new(folder, &database, &backups)
    }

    pub(crate) fn new(
        folder: &Folder,
        database: &DatabaseConfig,
        backups: &BackupConfig,
    ) -> Result<Self, ConfigError> {
        Ok(Self {
            store: database.location(folder)?,
            backups: backups.of(folder),
            keep: *backups.keep,
            folder: folder.clone(),
        })
    }

    /// False if opening it would create a folder.
    pub fn exists(&self) -> bool {
        self.refusal_to_open().is_some() || !self.lacks_folder()
    }

    /// Opens the store, or creates it. It is refused if the server's data is somewhere else, and an
    /// embedded one while a proxy is running on it.
    pub fn open(&self) -> Result<Store, StoreLocationError> {
        let mut store =
            self.open_or_refuse().map_err(|refusal| StoreLocationError::new(self, refusal))?;
        store.open_journal(&self.journal()).map_err(|error| self.explain(error))?;
        Ok(store)
    }

    /// Writes what earlier runs could not give the database. Due before a restore, so that it is
    /// kept with all that is replaced, and none of it is written over what is restored.
    pub fn write_journal(&self) -> Result<(), StoreError> {
        match self.store {
            Location::Database(_) if self.journal().is_dir() => {
                self.store.open()?.open_journal(&self.journal())
            }
            _ => Ok(()),
        }
    }

    /// The same, for a proxy that is starting.
    pub(crate) fn start(&self) -> Result<Store, StoreLocationError> {
        let store = self.open()?;
        self.note_location()?;
        let config = self.folder.config();
        let ours =
            [config.join(config::FILE.path()), config, self.folder.data(), self.folder.logs()];
        for path in ours.into_iter().chain(self.backups.own_files()) {
            if let Err(error) = private::restrict(&path) {
                tracing::warn!(%error, "other users can read {}", path.display());
            }
        }
        Ok(store)
    }

    /// Notes that the server's data is in this store, and no longer in the other kind.
    pub fn note_location(&self) -> Result<(), StoreLocationError> {
        let noted = match self.store {
            Location::Database(_) if self.has_left_database() => {
                fs::rename(self.left_marker(), self.marker())
            }
            Location::Database(_) if self.marker().exists() => Ok(()),
            Location::Database(_) => private::create_folder(&self.folder.data())
                .and_then(|()| fs::File::create(self.marker())?.sync_all()),
            Location::Embedded(_) => match fs::rename(self.marker(), self.left_marker()) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
                renamed => renamed,
            },
        };
        noted.map_err(|error| self.explain(error.into()))
    }

    /// Whether the store is a PostgreSQL, though the server's data has moved out of that.
    pub fn has_left_database(&self) -> bool {
        matches!(self.store, Location::Database(_)) && self.left_marker().exists()
    }

    /// Lets a proxy that was refused start with an empty store. Returns what it has set aside.
    pub fn reset(&self) -> Result<Vec<PathBuf>, StoreLocationError> {
        let refusal = match self.open_or_refuse() {
            Ok(mut store) => match store.has_accounts() {
                Ok(false) => return Ok(Vec::new()),
                Ok(true) => Refusal::NeedsNoReset,
                Err(error) => Refusal::Store(error),
            },
            Err(refusal) => refusal,
        };
        if !refusal.is_ended_by_reset() {
            return Err(StoreLocationError::new(self, refusal));
        }
        let store = Store::set_aside(&self.folder.store()).map_err(|error| self.explain(error))?;
        let backups = self.backups.set_aside().map_err(|error| self.explain(error.into()))?;
        self.note_location().map(|()| store.into_iter().chain(backups).collect())
    }

    /// Reads a file's records as `modules` do, whether or not they are on. It goes by the default
    /// config, so that no fault in the owner's stands in the way of a restore.
    pub fn validator(modules: &[ModuleKind]) -> Result<Box<dyn Validator>, ConfigError> {
        Ok(Box::new(ModuleValidator(loader::with_defaults(modules)?.record_types())))
    }

    /// A sentence for each decision of the staff's that a restore has undone.
    pub fn undone_by(restored: &Restored) -> Vec<String> {
        restored.rule_changes.iter().filter_map(undone::describe).collect()
    }

    /// Says which store it was, and how to mend it.
    pub fn explain(&self, error: StoreError) -> StoreLocationError {
        StoreLocationError::new(self, Refusal::Store(error))
    }

    /// An empty store is right for a new server, but not for one that has moved or lost its data.
    fn open_or_refuse(&self) -> Result<Store, Refusal> {
        self.refusal_to_open().map_or(Ok(()), Err)?;
        let mut store = self.store.open()?;
        if store.has_accounts()? {
            return if self.has_left_database() { Err(Refusal::NotMovedBack) } else { Ok(store) };
        }
        // The database has lost its data, and the embedded store is from before it had any.
        if self.marker().exists() && self.backups.have_accounts() {
            return Err(Refusal::Empty);
        }
        let embedded = self.folder.store();
        let is_filled = || Store::open(&embedded).and_then(|mut it| it.has_accounts());
        if matches!(self.store, Location::Database(_))
            && embedded.exists()
            && is_filled().unwrap_or(true)
        {
            return Err(Refusal::NotMovedIn);
        }
        if self.backups.have_accounts() { Err(Refusal::Empty) } else { Ok(store) }
    }

    fn refusal_to_open(&self) -> Option<Refusal> {
        if matches!(self.store, Location::Embedded(_)) && self.marker().exists() {
            return Some(Refusal::NotMovedOut);
        }
        (self.lacks_folder() && self.backups.have_entries()).then_some(Refusal::Missing)
    }

    fn lacks_folder(&self) -> bool {
        matches!(&self.store, Location::Embedded(folder) if !Store::exists(folder))
    }

    fn journal(&self) -> PathBuf {
        self.folder.data().join("journal")
    }

    fn marker(&self) -> PathBuf {
        self.folder.data().join(DATABASE_MARKER)
    }

    fn left_marker(&self) -> PathBuf {
        self.folder.data().join(LEFT_MARKER)
    }
}
