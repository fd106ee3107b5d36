//! `vestibule backup`, `restore`, `export`, `import`, `recover` and `reset`

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use clap::Args;
use vestibule_model::Account;

use vestibule_admin::ask_running_proxy;
use vestibule_host::StoreLocation;
use vestibule_store::{Backups, Location, Restored, Source, Store, StoreError};
use vestibule_tools::progress::FileProgress;

use crate::console;
use crate::dir::Dir;
use crate::modules::MODULES;

#[derive(Args)]
pub(crate) struct Restore {
    #[command(flatten)]
    dir: Dir,
    /// A backup or an export. The default is the newest backup.
    file: Option<PathBuf>,
    #[command(flatten)]
    edited: Edited,
}

#[derive(Args)]
pub(crate) struct Export {
    #[command(flatten)]
    dir: Dir,
    /// A new file. The default is standard output.
    file: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Import {
    #[command(flatten)]
    dir: Dir,
    /// An export or a backup.
    file: PathBuf,
    #[command(flatten)]
    edited: Edited,
}

#[derive(Args)]
struct Edited {
    /// Takes a file that you have edited, whose count and checksum no longer fit.
    #[arg(long)]
    edited: bool,
}

pub(crate) fn back_up(dir: &Dir) -> anyhow::Result<()> {
    let reply = ask_running_proxy(&dir.folder(), "vestibule backup");
    if let Ok(Some(reply)) = reply {
        return console::print(reply);
    }
    let location = store_location(dir)?;
    let snapshot = open_existing(&location)?.snapshot();
    let file = snapshot.and_then(|snapshot| location.backups.add(snapshot, location.keep));
    let file =
        file.with_context(|| format!("no backup was made in {}", location.backups.0.display()))?;
    println!("Backed up to {}", file.display());
    Ok(())
}

pub(crate) fn export(Export { dir, file }: Export) -> anyhow::Result<()> {
    let location = store_location(&dir)?;
    let snapshot = open_existing(&location)?.snapshot().map_err(|error| location.explain(error))?;
    let Some(file) = file else { return Ok(snapshot.write_to(std::io::stdout()).map(drop)?) };
    ensure!(!file.exists(), "{} exists already", file.display());
    let counts = snapshot.save_as(&file);
    let counts = counts.with_context(|| format!("cannot export to {}", file.display()))?;
    println!("Exported to {} ({counts})", file.display());
    Ok(())
}

pub(crate) fn import(Import { dir, file, edited }: Import) -> anyhow::Result<()> {
    let location = store_location(&dir)?;
    let restored = load(&location, &file, edited.edited, Location::import);
    let restored = restored.map_err(|error| with_outcome(error, &file, "imported"))?;
    println!("Imported into {} ({})", location.store, restored.counts);
    report_names(&restored);
    Ok(())
}

pub(crate) fn restore(Restore { dir, file, edited }: Restore) -> anyhow::Result<()> {
    let location = store_location(&dir)?;
    let file = file.or_else(|| Some(location.backups.newest()?.1));
    let file =
        file.with_context(|| format!("there is no backup in {}", location.backups.0.display()))?;
    restore_from(&location, &file, edited.edited)
}

/// Goes through a restore, which also brings back the names that were in the lost writes.
pub(crate) fn recover(dir: &Dir) -> anyhow::Result<()> {
    let location = store_location(dir)?;
    if location.has_left_database() {
        location.note_location()?;
        println!("The proxy will start on {}, without what the embedded store has", location.store);
        return Ok(());
    }
    let Location::Embedded(folder) = &location.store else {
        bail!("only the embedded store is recovered, and this one is {}", location.store);
    };
    ensure!(Store::exists(folder), "there is no store in {}", location.store);
    let file =
        Store::salvage(folder, &location.backups).map_err(|error| with_advice(&location, error));
    restore_from(&location, &file.context("the store was not recovered")?, false)
}

pub(crate) fn reset(dir: &Dir) -> anyhow::Result<()> {
    let location = store_location(dir)?;
    let set_aside = location.reset()?;
    println!("The proxy will start with no accounts in {}", location.store);
    set_aside.iter().for_each(|kept| println!("What was there is kept in {}", kept.display()));
    if !set_aside.is_empty() {
        println!("Whoever now joins first under a name gets what the backend has for that name.");
    }
    Ok(())
}

fn restore_from(location: &StoreLocation, file: &Path, is_edited: bool) -> anyhow::Result<()> {
    let restored = load(location, file, is_edited, Location::restore);
    let restored = restored.map_err(|error| with_outcome(error, file, "restored"))?;
    println!("Restored {} into {} ({})", file.display(), location.store, restored.counts);
    if let Some(kept) = &restored.replaced {
        println!("What it replaced is kept in {}", kept.display());
    }
    if !restored.is_intact && !is_edited {
        println!("The file is older than checksums, so a changed number in it would not show.");
    }
    report_names(&restored);
    let undone = StoreLocation::undone_by(&restored);
    if !undone.is_empty() {
        println!("This undoes what the staff have done since:\n  {}", undone.join("\n  "));
    }
    if !restored.knows_all_changes {
        println!(
            "The old store was empty or could not be exported, so it cannot tell of every ban, \
             mute, rank or erasure that is later than this file. Any such is undone: see logs/audit.log."
        );
    }
    Ok(())
}

fn report_names(Restored { newcomers, displaced, .. }: &Restored) {
    if *newcomers > 0 {
        println!("Accounts that joined since, and keep their names: {newcomers}");
    }
    for Account { id, name, backend_name, .. } in displaced {
        println!(
            "{name} ({id}) is no longer {backend_name} on the backend: the file says otherwise"
        );
    }
}

fn load(
    location: &StoreLocation,
    path: &Path,
    is_edited: bool,
    replace: fn(&Location, &Source<'_>, &Backups) -> Result<Restored, StoreError>,
) -> anyhow::Result<Restored> {
    let validator = StoreLocation::validator(&Vec::from_iter(MODULES.iter().map(|it| it.kind)))?;
    let progress = FileProgress::new(path.metadata().map_or(0, |it| it.len()));
    let progress = &|doing, percent| progress.show(doing, percent);
    let source = Source { path, is_edited, validator: Some(&*validator), progress };
    let restored = location
        .write_journal()
        .and_then(|()| replace(&location.store, &source, &location.backups));
    let restored = restored.map_err(|error| with_advice(location, error))?;
    location.note_location()?;
    Ok(restored)
}

fn store_location(dir: &Dir) -> anyhow::Result<StoreLocation> {
    dir.ensure_exists()?;
    crate::logging::show_store_warnings();
    StoreLocation::of(&dir.folder())
        .with_context(|| format!("in {}", dir.folder().config().display()))
}

/// Never creates a store: backups of an empty one would rotate the good ones out.
fn open_existing(location: &StoreLocation) -> anyhow::Result<Store> {
    ensure!(location.exists(), "there is no store in {} yet", location.store);
    location.open().map_err(|error| match error.is_in_use() {
        true => anyhow!(
            "{error}\nStop it first, or have it write a backup, which is an export too: \
             /vestibule backup"
        ),
        false => error.into(),
    })
}

fn with_outcome(error: anyhow::Error, file: &Path, done: &str) -> anyhow::Error {
    let file = file.display();
    let outcome = match error.downcast_ref() {
        Some(StoreError::OutcomeUnknown(_)) => {
            format!("{file} may have been {done}; to be sure, run `vestibule restore {file}`")
        }
        _ => format!("{file} was not {done}"),
    };
    error.context(outcome)
}

fn with_advice(location: &StoreLocation, error: StoreError) -> anyhow::Error {
    let advice = match error {
        StoreError::BadFile(cause) => return anyhow!(cause),
        StoreError::Changed(cause) => {
            return anyhow!(
                "it has changed since it was written: {cause}\nIf you edited it, add --edited. \
                 Otherwise it is damaged: name another from {}",
                location.backups.0.display()
            );
        }
        StoreError::OutcomeUnknown(_) => return error.into(),
        StoreError::InUse => "\nStop every proxy that uses it first.",
        StoreError::NotEmpty => {
            "\nAn import never merges. To replace it all: vestibule restore FILE"
        }
        _ => "",
    };
    anyhow!("{}{advice}", location.explain(error))
}
