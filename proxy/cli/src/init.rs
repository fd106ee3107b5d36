//! `vestibule init`

use anyhow::Context;
use vestibule_host::Folder;

use crate::modules::MODULES;

pub(crate) fn init(folder: &Folder) -> anyhow::Result<()> {
    for file in Folder::FILES.iter().chain(MODULES.iter().flat_map(|module| module.kind.files)) {
        let path = folder.config().join(file.path());
        let wrote = folder.write_default(file);
        let wrote = wrote.with_context(|| format!("cannot write {}", path.display()))?;
        println!("{} {}", if wrote { "wrote" } else { "kept " }, path.display());
    }
    Ok(())
}
