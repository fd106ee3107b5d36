//! `vestibule init`

use std::io;
use std::path::Path;

use anyhow::Context;
use vestibule_host::{DEFAULT_FILES, Folder};
use vestibule_plugins::ShippedPlugin;

use crate::modules::MODULES;

pub(crate) fn init(folder: &Folder) -> anyhow::Result<()> {
    let schemas = vestibule_host::schemas(&Vec::from_iter(MODULES.iter().map(|it| it.kind)));
    for file in DEFAULT_FILES.iter().chain(MODULES.iter().flat_map(|module| module.kind.files)) {
        report(&folder.config().join(file.path()), folder.write_default(file, &schemas))?;
    }
    for plugin in ShippedPlugin::ALL {
        report(&plugin.folder(folder.path()), plugin.write(folder.path()))?;
    }
    let wrote = schemas.iter().try_for_each(|schema| folder.write_schema(schema));
    wrote.with_context(|| format!("cannot write {}", folder.schemas().display()))?;
    println!("wrote {}", folder.schemas().display());
    crate::plugin::write_types(folder.path())
}

fn report(path: &Path, wrote: io::Result<bool>) -> anyhow::Result<()> {
    let wrote = wrote.with_context(|| format!("cannot write {}", path.display()))?;
    println!("{} {}", if wrote { "wrote" } else { "kept " }, path.display());
    Ok(())
}
