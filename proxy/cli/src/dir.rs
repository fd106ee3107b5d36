//! `--dir`, which every command takes, and reading the config that is there.

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use vestibule_admin::Admin;
use vestibule_api::testkit::{Kit, KitBuilder};
use vestibule_host::config::Overrides;
use vestibule_host::{ConfigLoader, Folder, ProxyBuilder};

use crate::modules::MODULES;

#[derive(Args)]
pub(crate) struct Dir {
    /// The folder for config and data. An empty one works.
    #[arg(long, default_value = ".", global = true)]
    pub(crate) dir: PathBuf,
}

impl Dir {
    pub(crate) fn folder(&self) -> Folder {
        Folder::new(self.dir.clone())
    }

    pub(crate) fn ensure_exists(&self) -> anyhow::Result<()> {
        anyhow::ensure!(self.dir.is_dir(), "{} is not a folder", self.dir.display());
        Ok(())
    }

    /// Loads the config, for a command that does not start the proxy.
    pub(crate) fn configure(&self, overrides: Overrides) -> anyhow::Result<ProxyBuilder> {
        self.configure_with(&Admin::default(), overrides)
    }

    pub(crate) fn configure_with(
        &self,
        admin: &Admin,
        overrides: Overrides,
    ) -> anyhow::Result<ProxyBuilder> {
        ProxyBuilder::new(self.loader(admin, overrides))
            .with_context(|| format!("in {}", self.folder().config().display()))
    }

    pub(crate) fn loader(&self, admin: &Admin, overrides: Overrides) -> ConfigLoader {
        let (folder, modules) = (self.folder(), MODULES.iter().map(|it| it.kind).collect());
        ConfigLoader { folder, overrides, modules, builtin: admin.builtin() }
    }

    /// A kit that reads this folder's config, and has no modules yet. It never opens the store.
    pub(crate) fn kit(&self) -> anyhow::Result<KitBuilder> {
        self.ensure_exists()?;
        Ok(Kit::builder().folder(self.folder().config()))
    }
}
