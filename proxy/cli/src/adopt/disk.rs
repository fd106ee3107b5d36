//! Writes that survive a crash, and leave a file with the user that it had, since the server and
//! the proxy often have one each and only root can reach both.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

/// A crash leaves the old file or the new one.
pub(super) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let (folder, draft) = (path.parent().unwrap_or(&path), path.with_added_extension("new"));
    fs::create_dir_all(folder)?;
    let _left_by_an_interruption = fs::remove_file(&draft);
    let mut file = File::create_new(&draft)?;
    if let Ok(old) = fs::metadata(&path) {
        file.set_permissions(old.permissions())?;
        give_owner(&file, &old);
    }
    file.write_all(contents)?;
    file.sync_all()?;
    fs::rename(draft, &path)?;
    sync_folder(folder)
}

pub(super) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    let (mut old, mut new) = (File::open(from)?, File::create_new(to)?);
    let metadata = old.metadata()?;
    new.set_permissions(metadata.permissions())?;
    give_owner(&new, &metadata);
    io::copy(&mut old, &mut new)?;
    new.set_modified(metadata.modified()?)?;
    new.sync_all()
}

/// Makes the names in it last. Only Unix can, or needs to.
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

#[cfg(unix)]
fn give_owner(file: &File, like: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _only_root_may = fchown(file, Some(like.uid()), Some(like.gid()));
}

#[cfg(not(unix))]
fn give_owner(_: &File, _: &Metadata) {}
