//! The versions that an owner has added, as files in their folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use vestibule_store::files;
use vestibule_wire::{Protocol, Table, TableError, Versions};

use crate::folder::Folder;

const EXTENSION: &str = ".json.gz";

/// Why an added version cannot be read or kept.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum VersionError {
    #[error("cannot use {0}: {1}")]
    File(PathBuf, io::Error),
    #[error("cannot use {0}: {1}. Delete it, or add that version again")]
    Table(PathBuf, TableError),
}

impl Folder {
    /// Those that are built in, and those that were [added](Self::add_version).
    pub fn versions(&self) -> Result<Versions, VersionError> {
        let (folder, mut versions) = (self.versions_folder(), Versions::default());
        let paths = match fs::read_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(versions),
            entries => entries.and_then(|it| it.map(|entry| Ok(entry?.path())).collect()),
        };
        let mut paths: Vec<PathBuf> = paths.map_err(|error| VersionError::File(folder, error))?;
        paths.retain(|path| is_table(path));
        paths.sort();
        for path in paths {
            let bytes = fs::read(&path).map_err(|error| VersionError::File(path.clone(), error))?;
            let protocol = Table::from_bytes(&bytes).and_then(|table| Protocol::new(&table));
            versions.add(protocol.map_err(|error| VersionError::Table(path, error))?);
        }
        Ok(versions)
    }

    /// Keeps a table that [`Protocol::new`] has accepted, for the next start. Returns where.
    pub fn add_version(&self, table: &Table) -> Result<PathBuf, VersionError> {
        let path = self.versions_folder().join(format!("{}{EXTENSION}", table.release));
        let written = files::replace(&path, &table.to_bytes());
        written.map_err(|error| VersionError::File(path.clone(), error)).map(|()| path)
    }

    fn versions_folder(&self) -> PathBuf {
        self.data().join("versions")
    }
}

/// Some systems leave a hidden companion beside each file that they copy.
fn is_table(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.ends_with(EXTENSION) && !name.starts_with('.')
}
