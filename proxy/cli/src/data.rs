//! `vestibule backup`, `restore`, `export` and `import`

use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use vestibule_host::{Vault, ask_running_proxy};
use vestibule_store::{Restored, Store, StoreError};

use crate::{Dir, console};

#[derive(Args)]
pub(crate) struct Restore {
    #[command(flatten)]
    dir: Dir,
    /// A backup or an export. The default is the newest backup.
    file: Option<PathBuf>,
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
}

pub(crate) fn back_up(dir: &Dir) -> anyhow::Result<()> {
    let reply = ask_running_proxy(&dir.folder(), "vestibule backup");
    if let Ok(Some(reply)) = reply {
        return console::print(reply);
    }
    let vault = vault(dir)?;
    let snapshot = existing(&vault)?.snapshot();
    let file = snapshot.and_then(|snapshot| vault.backups.add(snapshot, vault.keep));
    let file =
        file.with_context(|| format!("no backup was made in {}", vault.backups.0.display()))?;
    println!("Backed up to {}", file.display());
    Ok(())
}

pub(crate) fn export(Export { dir, file }: Export) -> anyhow::Result<()> {
    let vault = vault(&dir)?;
    let snapshot = existing(&vault)?.snapshot().map_err(|error| vault.explain(error))?;
    let Some(file) = file else { return Ok(snapshot.write_to(std::io::stdout()).map(drop)?) };
    ensure!(!file.exists(), "{} exists already", file.display());
    let census = snapshot.save_as(&file);
    let census = census.with_context(|| format!("cannot export to {}", file.display()))?;
    println!("Exported to {} ({census})", file.display());
    Ok(())
}

pub(crate) fn import(Import { dir, file }: Import) -> anyhow::Result<()> {
    let vault = vault(&dir)?;
    let census = vault.location.import(&file).map_err(|error| advise(&vault, error));
    let census = census.with_context(|| format!("{} was not imported", file.display()))?;
    println!("Imported into {} ({census})", vault.location);
    Ok(())
}

pub(crate) fn restore(Restore { dir, file }: Restore) -> anyhow::Result<()> {
    let vault = vault(&dir)?;
    let file = file.or_else(|| Some(vault.backups.newest()?.1));
    let file =
        file.with_context(|| format!("there is no backup in {}", vault.backups.0.display()))?;
    let restored = vault.location.restore(&file, &vault.backups);
    let restored = restored.map_err(|error| advise(&vault, error));
    let Restored { census, replaced } =
        restored.with_context(|| format!("{} was not restored", file.display()))?;
    println!("Restored {} ({census})", file.display());
    replaced.inspect(|kept| println!("What it replaced is kept in {}", kept.display()));
    Ok(())
}

fn vault(dir: &Dir) -> anyhow::Result<Vault> {
    ensure!(dir.dir.is_dir(), "{} is not a folder", dir.dir.display());
    Vault::of(&dir.folder()).with_context(|| format!("in {}", dir.folder().config().display()))
}

/// Opening would create an empty one, whose backups would push the good ones out.
fn existing(vault: &Vault) -> anyhow::Result<Store> {
    ensure!(vault.exists(), "there is no store in {} yet", vault.location);
    vault.location.open().map_err(|error| match error {
        StoreError::InUse => anyhow!(
            "{}\nStop it first, or have it write a backup, which is an export too: /vestibule backup",
            vault.explain(error)
        ),
        error => vault.explain(error).into(),
    })
}

fn advise(vault: &Vault, error: StoreError) -> anyhow::Error {
    let advice = match error {
        StoreError::BadFile(cause) => return anyhow!(cause),
        StoreError::InUse => "\nStop every proxy that uses it first.",
        StoreError::NotEmpty => {
            "\nAn import never merges. To replace it all: vestibule restore FILE"
        }
        _ => "",
    };
    anyhow!("{}{advice}", vault.explain(error))
}
