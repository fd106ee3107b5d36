//! The folder of backups. A file appears there whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use crate::engine::Result;
use crate::{Census, Snapshot, StoreError};

/// Only files with such a name are ever chosen or removed.
const NAME: &str = "backup-%Y-%m-%dT%H-%M-%S%.3fZ.jsonl";

/// A folder of backups, which need not exist yet.
#[derive(Clone, Debug)]
pub struct Backups(pub PathBuf);

impl Backups {
    /// Writes a backup, and then removes all but the newest `keep`.
    pub fn add(&self, snapshot: Snapshot, keep: usize) -> Result<PathBuf> {
        let path = self.0.join(Timestamp::now().strftime(NAME).to_string());
        fs::create_dir_all(&self.0)?;
        let has_earlier = self.newest().is_some();
        if snapshot.save_as(&path)? == Census::default() && has_earlier {
            fs::remove_file(&path)?;
            return Err(StoreError::Empty);
        }
        // If the clock was set back, the new one does not sort last.
        let older = self.all().into_iter().rev().filter(|(_, other)| *other != path);
        for (_, old) in older.skip(keep.saturating_sub(1)) {
            if let Err(error) = fs::remove_file(&old) {
                tracing::warn!(%error, "{} cannot be removed", old.display());
            }
        }
        Ok(path)
    }

    /// The newest backup, and when it was made.
    pub fn newest(&self) -> Option<(Timestamp, PathBuf)> {
        self.all().pop()
    }

    /// Keeps what a restore is about to replace, under a name that is never rotated.
    pub(crate) fn add_replaced(&self, snapshot: Snapshot) -> Result<PathBuf> {
        let path = self.0.join(format!("{}.jsonl", replaced_now()));
        fs::create_dir_all(&self.0)?;
        snapshot.save_as(&path).map(|_| path)
    }

    fn all(&self) -> Vec<(Timestamp, PathBuf)> {
        let files = self.0.read_dir().into_iter().flatten().flatten().filter_map(|file| {
            let time = DateTime::strptime(NAME, file.file_name().to_str()?).ok()?;
            Some((TimeZone::UTC.to_timestamp(time).ok()?, file.path()))
        });
        let mut files = Vec::from_iter(files);
        files.sort();
        files
    }
}

impl Snapshot {
    /// Writes it to a file, durably. The file has that name only once it is whole.
    pub fn save_as(self, path: &Path) -> Result<Census> {
        // One name for the folder, so that crashes leave no more than one behind.
        let partial = path.with_file_name(".vestibule.partial");
        let file = create_alone(&partial)?;
        let written = self.write_to(&file).and_then(|census| {
            file.sync_all().and_then(|()| fs::rename(&partial, path))?;
            Ok(census)
        });
        let census = written.inspect_err(|_| drop(fs::remove_file(&partial)))?;
        sync_folder(path)?;
        Ok(census)
    }
}

/// An empty file that nobody else is writing.
fn create_alone(path: &Path) -> io::Result<File> {
    let open = || File::options().write(true).create(true).truncate(false).open(path);
    let file = open()?;
    // The one who had it may have renamed it in between, and then it has their work in it.
    if file.try_lock().is_err() || !path.exists() {
        return Err(io::Error::other("another backup is being written there"));
    }
    file.set_len(0).map(|()| file)
}

pub(crate) fn replaced_now() -> String {
    Timestamp::now().strftime("replaced-%Y-%m-%dT%H-%M-%S%.3fZ").to_string()
}

/// Makes the name of `path` durable. Only Unix can, or needs to.
pub(crate) fn sync_folder(path: &Path) -> io::Result<()> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
