use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use vestibule_api::File;
use vestibule_api::runtime::LOCALES;

use crate::{config, door, permissions};

/// The folder that holds a proxy's `config` and `data`. An empty one works.
#[derive(Clone)]
pub struct Folder(PathBuf);

impl Folder {
    /// The files of the proxy itself, as opposed to its modules'.
    pub const FILES: &[File] =
        &[config::FILE, door::FILE, permissions::FILE, LOCALES[0], LOCALES[1]];

    /// The folder at `path`, which need not exist yet.
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    /// Where the config files are.
    pub fn config(&self) -> PathBuf {
        self.0.join("config")
    }

    /// Writes a file's default contents, unless it exists. Returns whether it wrote.
    pub fn write_default(&self, file: &File) -> io::Result<bool> {
        let path = self.config().join(file.path());
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match fs::File::create_new(path) {
            Ok(mut new) => new.write_all(file.default_contents().as_bytes()).map(|()| true),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Where the log and the audit log are.
    pub fn logs(&self) -> PathBuf {
        self.0.join("logs")
    }

    /// Where the proxy keeps what it writes for itself.
    pub fn data(&self) -> PathBuf {
        self.0.join("data")
    }

    /// Where the embedded store is.
    pub fn store(&self) -> PathBuf {
        self.data().join("store")
    }
}
