//! The files of a store: making them, opening them, and making a write to them durable.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::database::Change;
use super::format::{self, State};
use super::tree::{LOG, Tree};
use super::{keys, witness};
use crate::error::Result;
use crate::files::sync_name;
use crate::{StoreError, private};

/// A marker file that exists while a new store is being created.
const UNFINISHED: &str = "unfinished";
const CONF: &str = "conf";
const BLOBS: &str = "blobs";

pub(super) struct Files {
    pub(super) tree: Tree,
    pub(super) folder: PathBuf,
    /// sled's `flush` does not fsync on Linux, so we do.
    pub(super) log: File,
    /// sled puts a large page in a file of its own, which it never syncs.
    synced_blobs: BTreeSet<OsString>,
}

impl Files {
    /// False if there is no store, or only one whose making was cut short.
    pub(super) fn exist(folder: &Path) -> Result<bool> {
        let names = names_in(folder)?;
        Ok(names.iter().any(is_ours) && !folder.join(UNFINISHED).exists())
    }

    /// Whether the folder holds anything that is no part of a store.
    pub(super) fn are_among_others(folder: &Path) -> io::Result<bool> {
        let is_other = |name: &OsString| !is_ours(name) && name != BLOBS && name != UNFINISHED;
        Ok(names_in(folder)?.iter().any(is_other))
    }

    /// Makes a store of what `fill` inserts.
    pub(super) fn create(
        folder: &Path,
        fill: impl FnOnce(&Tree) -> Result<()>,
    ) -> Result<(Self, State)> {
        let unfinished = folder.join(UNFINISHED);
        private::create_folder(folder)?;
        private::file().open(&unfinished)?;
        sync_name(&unfinished)?;
        let blobs = folder.join(BLOBS);
        names_in(&blobs)?.iter().try_for_each(|name| fs::remove_file(blobs.join(name)))?;
        for leftover in names_in(folder)?.into_iter().filter(is_ours) {
            fs::remove_file(folder.join(leftover))?;
        }

        let mut files = Self::start(folder)?;
        fill(&files.tree)?;
        let state = format::upgrade(&mut files)?;
        sync(&folder.join(CONF))?;
        sync_name(&unfinished)?;
        fs::remove_file(&unfinished)?;
        sync_name(&unfinished).and_then(|()| sync_name(folder))?;
        Ok((files, state))
    }

    /// Opens the files without checking their contents.
    pub(super) fn open(folder: &Path) -> Result<Self> {
        check_log(folder)?;
        // A crash while sled starts leaves half a snapshot, which it would take for the newest.
        for name in names_in(folder)? {
            if name.as_encoded_bytes().ends_with(b".generating") {
                fs::remove_file(folder.join(name))?;
            }
        }
        Self::start(folder)
    }

    fn start(folder: &Path) -> Result<Self> {
        let tree = Tree::open(folder)?;
        let log = File::options().write(true).open(folder.join(LOG))?;
        Ok(Self { tree, folder: folder.to_owned(), log, synced_blobs: BTreeSet::new() })
    }

    /// Makes the changes, which lead to `state`, and confirms them.
    pub(super) fn write(&mut self, changes: Vec<Change>, state: State) -> Result<()> {
        let mut batch = sled::Batch::default();
        for (key, value) in changes {
            match value {
                Some(value) => batch.insert(key, value),
                None => batch.remove(key),
            }
        }
        batch.insert(keys::STATE, state.encode());
        self.tree.with(|db| Ok(db.apply_batch(batch)?))?;
        self.confirm(state)
    }

    /// The witness comes last, so that no crash leaves it ahead of the log.
    pub(super) fn confirm(&mut self, state: State) -> Result<()> {
        let folder = self.folder.join(BLOBS);
        // Listed first, since the flush waits for those that are still being written.
        let blobs = names_in(&folder)?;
        self.tree.with(|db| Ok(db.flush()?))?;
        let new = Vec::from_iter(blobs.difference(&self.synced_blobs).map(|it| folder.join(it)));
        new.iter().try_for_each(|blob| sync(blob))?;
        new.first().map_or(Ok(()), |blob| sync_name(blob))?;
        self.synced_blobs = blobs;
        self.log.sync_data()?;
        // A log that was removed goes on taking writes, which nobody would see again.
        self.tree.with(|_| check_log(&self.folder))?;
        Ok(witness::write(&self.folder, state.writes)?)
    }
}

fn check_log(folder: &Path) -> Result<()> {
    let missing = || StoreError::Damaged(format!("its file `{LOG}` is missing"));
    folder.join(LOG).try_exists()?.then_some(()).ok_or_else(missing)
}

fn is_ours(name: &OsString) -> bool {
    [LOG, CONF, witness::FILE, format::UNWITNESSED].iter().any(|ours| name == ours)
        || name.as_encoded_bytes().starts_with(b"snap.")
}

fn names_in(folder: &Path) -> io::Result<BTreeSet<OsString>> {
    match folder.read_dir() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(BTreeSet::new()),
        entries => entries?.map(|entry| Ok(entry?.file_name())).collect(),
    }
}

/// sled may have removed it meanwhile.
fn sync(path: &Path) -> io::Result<()> {
    match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        file => file?.sync_all(),
    }
}
