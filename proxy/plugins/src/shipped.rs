//! The plugins that `vestibule init` writes, switched off.

use std::io;
use std::path::{Path, PathBuf};

use crate::package::FOLDER;
use crate::scaffold::create;

/// A plugin that is compiled in.
pub struct ShippedPlugin {
    name: &'static str,
    /// Each with its path and its contents.
    files: &'static [(&'static str, &'static str)],
}

macro_rules! shipped {
    ($name:literal: $($path:literal),+ $(,)?) => {
        ShippedPlugin {
            name: $name,
            files: &[$(($path, include_str!(concat!("../../../config/plugins/", $name, "/", $path)))),+],
        }
    };
}

impl ShippedPlugin {
    /// All of them.
    pub const ALL: [Self; 3] = [
        shipped!("discord":
            "config.toml", "escape.luau", "locales/en.toml", "locales/es.toml",
            "main.luau", "main.test.luau", "plugin.toml", "webhook.luau",
        ),
        shipped!("parkour":
            "config.toml", "course.luau", "hub.luau", "locales/en.toml", "locales/es.toml",
            "main.luau", "main.test.luau", "own.luau", "plugin.toml", "runs.luau", "world.luau",
        ),
        shipped!("spleef":
            "arena.luau", "config.toml", "floor.luau", "locales/en.toml", "locales/es.toml",
            "main.luau", "main.test.luau", "plugin.toml", "prize.luau", "round.luau", "settings.luau",
        ),
    ];

    /// Where it goes in a proxy's folder.
    pub fn folder(&self, proxy_folder: &Path) -> PathBuf {
        proxy_folder.join(FOLDER).join(self.name)
    }

    /// Returns false, and adds nothing, if its folder is there: that may be another plugin.
    pub fn write(&self, proxy_folder: &Path) -> io::Result<bool> {
        let folder = self.folder(proxy_folder);
        if folder.symlink_metadata().is_ok() {
            return Ok(false);
        }
        self.files.iter().try_for_each(|(path, text)| create(&folder.join(path), text))?;
        Ok(true)
    }
}
