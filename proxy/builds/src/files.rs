//! Reading from disk, within bounds.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use vestibule_model::did_you_mean;

use crate::error::{BuildError, Result};

/// More names than this in a folder are not searched for a likely one.
const MAX_SUGGESTIONS: usize = 1000;

/// Only an ordinary file is opened, since a pipe or a device may never end.
pub(crate) fn open(path: &Path) -> Result<File> {
    let kind = fs::metadata(path).map_err(|error| fault(path, error))?;
    if kind.is_dir() {
        return Err(BuildError::Unsupported(
            "it is a folder; a world needs the two corners of an area, `from` and `to`",
        ));
    }
    if !kind.is_file() {
        return Err(BuildError::UnknownFormat);
    }
    File::open(path).map_err(BuildError::Unreadable)
}

pub(crate) fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let (file, mut bytes) = (open(path)?, Vec::new());
    if file.metadata().map_err(BuildError::Unreadable)?.len() > max_bytes {
        return Err(BuildError::TooMany(max_bytes >> 20, "MiB of data"));
    }
    file.take(max_bytes).read_to_end(&mut bytes).map_err(BuildError::Unreadable)?;
    Ok(bytes)
}

/// Where `path` leads from `folder`, unless that is out of it.
pub(crate) fn within(folder: &Path, path: &str) -> Result<PathBuf> {
    let path = PathBuf::from(with_slashes(path));
    if !path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Err(BuildError::Outside);
    }
    let folder = folder.canonicalize().map_err(BuildError::Unreadable)?;
    let path = folder.join(path);
    // Even whether a file is there, and what is beside it, must not be learnt through a link.
    let nearest = path.ancestors().find_map(|part| part.canonicalize().ok());
    if nearest.is_some_and(|it| it.starts_with(&folder)) {
        Ok(path)
    } else {
        Err(BuildError::Outside)
    }
}

/// A path as an owner typed it, perhaps on Windows. In `"builds\tree.schem"`, TOML has read `\t` as a tab.
pub(crate) fn with_slashes(path: &str) -> String {
    let escapes =
        [('\x08', "/b"), ('\x1b', "/e"), ('\x0c', "/f"), ('\n', "/n"), ('\r', "/r"), ('\t', "/t")];
    let path = path.trim().replace('\\', "/");
    escapes.into_iter().fold(path, |path, (escape, typed)| path.replace(escape, typed))
}

/// The path of something with the same name as what is missing, where owners often put builds.
pub(crate) fn elsewhere(folder: &Path, missing: &str) -> Option<String> {
    let wanted = Path::new(missing).file_name()?.to_str()?;
    let find = |home: &str| {
        let name = names_in(&folder.join(home)).find(|it| it.eq_ignore_ascii_case(wanted))?;
        Some(format!("{home}{name}")).filter(|path| path != missing)
    };
    ["builds/", "./", "../builds/", "../"].into_iter().find_map(find)
}

/// For a missing file, it offers the nearest name in its folder.
pub(crate) fn fault(path: &Path, error: io::Error) -> BuildError {
    if error.kind() != ErrorKind::NotFound {
        return BuildError::Unreadable(error);
    }
    let names = path.parent().into_iter().flat_map(names_in);
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    BuildError::Missing(did_you_mean(&wanted, names))
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = folder.read_dir().into_iter().flatten().take(MAX_SUGGESTIONS);
    entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok())
}
