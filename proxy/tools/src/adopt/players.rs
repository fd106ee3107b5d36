//! The files that a world keeps for each player, which are named after the player's UUID.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;
use uuid::Uuid;

/// Those of 26.1, and then of the versions before it, which 26.1 converts when it first starts.
const FOLDERS: [&str; 6] = [
    "players/data",
    "players/stats",
    "players/advancements",
    "playerdata",
    "stats",
    "advancements",
];
const EXTENSIONS: [&str; 3] = ["dat", "dat_old", "json"];

pub(super) struct Move {
    pub(super) from: PathBuf,
    pub(super) to: PathBuf,
}

/// Each UUID's files.
pub(super) fn find(world: &Path) -> anyhow::Result<BTreeMap<Uuid, Vec<PathBuf>>> {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for folder in FOLDERS.map(|folder| world.join(folder)) {
        let unlisted = || format!("cannot list {}", folder.display());
        let entries = match folder.read_dir() {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            entries => entries.with_context(unlisted)?,
        };
        for entry in entries {
            let path = entry.with_context(unlisted)?.path();
            if let Some(id) = owner(&path) {
                files.entry(id).or_default().push(path);
            }
        }
    }
    Ok(files)
}

/// Only of a file that the server would read: its name is a UUID as Java writes one.
fn owner(path: &Path) -> Option<Uuid> {
    let (stem, extension) = path.file_name()?.to_str()?.split_once('.')?;
    let id = Uuid::try_parse(stem).ok()?;
    (EXTENSIONS.contains(&extension) && id.to_string() == stem).then_some(id)
}

impl Move {
    pub(super) fn new(from: PathBuf, new_owner: Uuid) -> Self {
        let extension = from.extension().unwrap_or_default();
        Self { to: from.with_file_name(new_owner.to_string()).with_extension(extension), from }
    }
}
