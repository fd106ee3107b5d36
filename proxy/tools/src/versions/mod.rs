//! The versions of the game that a proxy speaks, and adding one from the game's data generator.

mod import;
mod jar;
mod tags;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use vestibule_host::Folder;
use vestibule_wire::{Protocol, Release, Versions};

use self::jar::ServerJar;

const UNVERIFIED: &str =
    "unverified: its packets are laid out as in its previews, and no real client has tried them";

/// What a jar's `version.json` says.
#[derive(Deserialize)]
struct About {
    id: String,
    protocol_version: i32,
    java_version: Option<u32>,
}

/// Prints those that are built in, and those that were added.
pub fn list(folder: &Folder) -> Result<()> {
    let versions = folder.versions()?;
    for protocol in versions.all() {
        let is_added = versions.added().any(|added| added.number() == protocol.number());
        let origin = if is_added { "added" } else { "built in" };
        let doubt = if protocol.is_verified() { String::new() } else { format!(", {UNVERIFIED}") };
        println!("{:<8}protocol {}, {origin}{doubt}", protocol.name(), protocol.number());
    }
    if versions.all().all(Protocol::is_verified) {
        println!("For 26.4, run: vestibule versions add <its server.jar>");
    }
    Ok(())
}

/// Adds the version of a server `jar`. Its generator is run with `java`, unless what it has
/// `generated` is given.
pub fn add(
    folder: &Folder,
    jar: Option<PathBuf>,
    generated: Option<PathBuf>,
    java: &Path,
) -> Result<()> {
    let table = match (jar.map(ServerJar::open).transpose()?, generated) {
        (Some(jar), Some(generated)) => {
            let (id, shown) = (&jar.about.id, generated.display());
            if let Some(other) = release_that_wrote(&generated).filter(|it| it != id) {
                bail!("{shown} is the output of {}, and the jar is of {id}", other.escape_debug());
            }
            import::table(&generated, &jar.about)?
        }
        (Some(jar), None) => {
            // Not the system's, which may be small or in memory.
            let scratch = tempfile::Builder::new().prefix("generating-").tempdir_in(folder.path());
            let scratch =
                scratch.with_context(|| format!("cannot write in {}", folder.path().display()))?;
            import::table(&jar.generate(java, scratch.path())?, &jar.about)?
        }
        (None, generated) => {
            let generated = generated.unwrap_or_default();
            import::table(&generated, &About::beside(&generated)?)?
        }
    };
    let protocol = Protocol::new(&table).context("cannot use the generator's output")?;
    let path = folder.add_version(&table)?;
    println!("Added {} (protocol {}) as {}.", table.release, table.protocol, path.display());
    if !protocol.is_verified() {
        println!("It is {UNVERIFIED}. `vestibule doctor` checks what it can against your server.");
    }
    println!("Its players can join from the proxy's next start.");
    Ok(())
}

impl About {
    /// Fails for a release whose layouts are unknown, before any work is done for it.
    fn read(json: impl Read) -> Result<Self> {
        let about: Self = serde_json::from_reader(json).context("its version.json is damaged")?;
        about.id.parse::<Release>()?;
        Ok(about)
    }

    fn beside(generated: &Path) -> Result<Self> {
        let shown = generated.display();
        ensure!(generated.is_dir(), "{shown} is not a folder");
        if let Ok(file) = File::open(generated.join("version.json")) {
            return Self::read(file).with_context(|| format!("cannot add {shown}"));
        }
        let known = release_that_wrote(generated).and_then(|id| {
            let protocol_version = Versions::default().number_of(&id)?;
            Some(Self { id, protocol_version, java_version: None })
        });
        known.with_context(|| {
            format!(
                "the protocol of {shown} is not known, so name the jar too: \
                 vestibule versions add <server.jar> --generated {shown}"
            )
        })
    }
}

/// Each file of the generator's cache begins with `// 26.4.1` and a tab.
fn release_that_wrote(generated: &Path) -> Option<String> {
    let file =
        File::open(fs::read_dir(generated.join(".cache")).ok()?.next()?.ok()?.path()).ok()?;
    let header = BufReader::new(file.take(1024)).lines().next()?.ok()?;
    Some(header.strip_prefix("// ")?.split_once('\t')?.0.to_owned())
}
