//! The files that `vestibule plugin new` writes.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use vestibule_api::Offers;

use crate::manifest::identifier;
use crate::package::{FOLDER, PluginFolder};
use crate::reference::type_definitions;

const DEFINITIONS: &str = "vestibule.d.luau";
const EDITOR_SETTINGS: &str = ".vscode/settings.json";

/// The template's own name, which the new one replaces.
const PLACEHOLDER: &str = "example";

macro_rules! template {
    ($($path:literal),+) => {
        [$(($path, include_str!(concat!("../template/", $path)))),+]
    };
}

const TEMPLATE: [(&str, &str); 6] = template![
    ".vscode/settings.json",
    "locales/en.toml",
    "locales/es.toml",
    "main.luau",
    "main.test.luau",
    "plugin.toml"
];

/// A name that a new plugin, and its command, can have.
pub struct NewPlugin {
    /// In lower case.
    pub name: String,
    /// Where it is to be.
    pub folder: PathBuf,
}

impl NewPlugin {
    /// Fails with the cause, if `name` is unusable or anything in the proxy's folder has it.
    pub fn named(name: &str, proxy_folder: &Path, offers: &Offers) -> Result<Self, String> {
        let name = identifier(name.trim())?;
        let folders = PluginFolder::all(proxy_folder).map_err(|it| format!("{FOLDER}: {it}"))?;
        let owner = if let Some(folder) = folders.iter().find(|it| it.is_called(&name)) {
            &folder.label
        } else if offers.modules.contains(&name) || offers.modules_off.contains(&name) {
            "a module"
        } else if offers.commands.contains(&name) {
            &format!("the command /{name}")
        } else {
            return Ok(Self { folder: proxy_folder.join(FOLDER).join(&name), name });
        };
        Err(format!("the name `{name}` is taken by {owner}"))
    }

    /// Makes its folder, which must not be there, and fills it.
    pub fn write(&self) -> io::Result<()> {
        self.folder.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::create_dir(&self.folder)?;
        TEMPLATE.iter().try_for_each(|(path, contents)| {
            create(&self.folder.join(path), &contents.replace(PLACEHOLDER, &self.name))
        })
    }
}

/// Writes the type definitions for luau-lsp in place of any earlier release's, and settings that
/// point an editor at them unless there are some. Returns where the definitions are.
pub fn write_type_definitions(proxy_folder: &Path) -> io::Result<PathBuf> {
    let (folder, [(_, settings), ..]) = (proxy_folder.join(FOLDER), TEMPLATE);
    match create(&folder.join(EDITOR_SETTINGS), &settings.replace("../", "")) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
        _ => {}
    }
    let path = folder.join(DEFINITIONS);
    fs::write(&path, type_definitions()).map(|()| path)
}

pub(crate) fn create(path: &Path, contents: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(path)?.write_all(contents.as_bytes())
}
