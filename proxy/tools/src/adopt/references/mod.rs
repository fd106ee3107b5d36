//! The accounts' UUIDs inside a world's files: pets' owners, villagers' gossip, who has opened a
//! vault, whose trident lies where. Each must become the UUID that the backend will use.

mod codec;
mod nbt;
mod region;

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use uuid::Uuid;
use vestibule_builds::Compression;
use vestibule_store::files;
use walkdir::WalkDir;

use super::backup;
use crate::parallel;

/// From an account's UUID to the backend's.
pub(super) type NewIds = HashMap<Uuid, Uuid>;

pub(super) struct References {
    new_ids: NewIds,
    /// The files that have any.
    pub(super) files: Vec<PathBuf>,
    pub(super) count: usize,
    /// The files that are damaged, in whole or in part. What cannot be read stays as it is.
    pub(super) damaged: Vec<PathBuf>,
}

/// What was done to one file's contents.
#[derive(Default)]
struct Outcome {
    replaced: usize,
    is_damaged: bool,
}

impl References {
    /// Reads every saved file under `worlds` but those `left_out`, and changes none.
    pub(super) fn find(
        worlds: &[PathBuf],
        new_ids: NewIds,
        left_out: &BTreeSet<PathBuf>,
    ) -> anyhow::Result<Self> {
        let mut paths = saved_files(worlds)?;
        // Links can lead to one file by two paths.
        let real = |path: &PathBuf| fs::canonicalize(path).unwrap_or_else(|_| path.clone());
        let mut seen: BTreeSet<_> = left_out.iter().map(real).collect();
        paths.retain(|path| seen.insert(real(path)));
        paths.sort();
        // On every core, since a large world is gigabytes to inflate.
        let outcomes = parallel::map("Reading the world", &paths, |path| {
            anyhow::Ok(replace_in(path, &mut read(path)?, &new_ids))
        })?;
        let paths_where = |test: fn(&Outcome) -> bool| {
            let found = paths.iter().zip(&outcomes).filter(|(_, outcome)| test(outcome));
            found.map(|(path, _)| path.clone()).collect()
        };
        Ok(Self {
            files: paths_where(|outcome| outcome.replaced > 0),
            damaged: paths_where(|outcome| outcome.is_damaged),
            count: outcomes.iter().map(|outcome| outcome.replaced).sum(),
            new_ids,
        })
    }

    /// Each file is replaced atomically.
    pub(super) fn rewrite(&self) -> anyhow::Result<()> {
        parallel::map("Rewriting the world", &self.files, |path| {
            let mut contents = read(path)?;
            replace_in(path, &mut contents, &self.new_ids);
            files::replace(path, &contents)
                .with_context(|| format!("cannot write {}", path.display()))
        })?;
        Ok(())
    }
}

/// A dimension is often a link to another so links are followed.
fn saved_files(worlds: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for world in worlds {
        let walk = WalkDir::new(world).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| !backup::is_backup(entry.file_name())) {
            let entry = match entry {
                Err(error) if leads_nowhere(&error) => continue,
                entry => entry.with_context(|| format!("cannot list {}", world.display()))?,
            };
            let is_saved = matches!(extension(entry.path()), "mca" | "mcc" | "dat" | "dat_old");
            files.extend((is_saved && entry.file_type().is_file()).then(|| entry.into_path()));
        }
    }
    Ok(files)
}

/// A link that is broken, or that leads back to a folder above it.
fn leads_nowhere(error: &walkdir::Error) -> bool {
    error.io_error().is_none_or(|error| error.kind() == std::io::ErrorKind::NotFound)
}

fn extension(path: &Path) -> &str {
    path.extension().and_then(OsStr::to_str).unwrap_or_default()
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn replace_in(path: &Path, contents: &mut Vec<u8>, new_ids: &NewIds) -> Outcome {
    let codec = match (extension(path), Compression::recognize(contents)) {
        ("mca", _) => return region::replace(contents, new_ids),
        // A chunk that was too large for its region.
        ("mcc", codec) | (_, codec @ Compression::Gzip) => codec,
        // Plugins keep other formats under the same extension.
        _ => return Outcome::default(),
    };
    match replace_packed(contents, codec, new_ids) {
        Ok(Some((packed, replaced))) => {
            *contents = packed;
            Outcome { replaced, is_damaged: false }
        }
        unchanged => Outcome { replaced: 0, is_damaged: unchanged.is_err() },
    }
}

/// Returns the new compressed NBT and how many UUIDs were replaced, unless none were.
fn replace_packed(
    packed: &[u8],
    codec: Compression,
    new_ids: &NewIds,
) -> anyhow::Result<Option<(Vec<u8>, usize)>> {
    let mut plain = codec::decompress(packed, codec)?;
    match nbt::replace(&mut plain, new_ids).context("it is not NBT")? {
        0 => Ok(None),
        replaced => Ok(Some((codec::compress(&plain, codec)?, replaced))),
    }
}
