//! Reading and checking the whole config folder, which changes nothing that is running.

use std::io;

use vestibule_api::runtime::{Builder, Runtime, Source};
use vestibule_api::{ConfigError, File, Module};
use vestibule_wire::Status;

use crate::builtin::{Builtin, BuiltinConfig};
use crate::config::{self, Config, Overrides};
use crate::door::{self, Access};
use crate::folder::Folder;
use crate::permissions::{Groups, Policy};
use crate::proxy::Handle;

/// A module that the binary has.
#[derive(Clone, Copy)]
pub struct ModuleKind {
    pub(crate) name: &'static str,
    /// Its default files.
    pub files: &'static [File],
    add: fn(&mut Builder) -> Result<(), ConfigError>,
}

impl ModuleKind {
    /// The entry for `M`.
    pub const fn of<M: Module>() -> Self {
        Self { name: M::NAME, files: M::FILES, add: Builder::module::<M> }
    }
}

/// Where a proxy's configuration comes from, at its start and at each reload.
pub(crate) struct Recipe {
    pub(crate) folder: Folder,
    pub(crate) overrides: Overrides,
    pub(crate) modules: Vec<ModuleKind>,
    pub(crate) handle: Handle,
}

/// A configuration with no fault in it.
pub(crate) struct Blueprint {
    pub(crate) config: Config,
    pub(crate) access: Access,
    pub(crate) policy: Policy,
    pub(crate) status: Status,
    pub(crate) modules: Builder,
}

impl Recipe {
    /// Goes on after a fault, so as to report them all.
    pub(crate) fn read(&self, running: Option<&Runtime>) -> Result<Blueprint, ConfigError> {
        let source = || Source::Folder(self.folder.config());
        let mut faults = Faults::default();
        let config = match faults.note(Config::load(&source(), self.overrides.clone())) {
            Some(config) => config,
            None => Config::load(&Source::Memory([].into()), Overrides::default())?,
        };
        faults.note(self.check_modules_off(&config));
        let access = faults.note(source().read(&door::FILE));
        let groups = faults.note(Groups::load(&source()));
        let status = faults.note(self.status(&config));
        let builder = match running {
            Some(runtime) => Builder::for_reload(runtime, source()),
            None => Builder::new(source()),
        };
        let mut modules = faults.note(builder);
        if let Some(modules) = &mut modules {
            modules.set_has_rcon(config.backends.values().any(|it| it.rcon.0.is_some()));
            modules.set_backends(config.backends.keys());
            faults.note(modules.module_with::<Builtin>(BuiltinConfig::new(&config, &self.handle)));
            faults.0.extend(self.modules.iter().filter_map(|module| (module.add)(modules).err()));
        }
        ConfigError::all(faults.0)?;
        let parts = access.zip(groups).zip(status.zip(modules));
        let ((access, groups), (status, modules)) = parts.expect("a missing part is a fault");
        Ok(Blueprint { policy: Policy::new(&config, groups), config, access, status, modules })
    }

    /// Every module that can be switched on or off, with the file that has its switch.
    pub(crate) fn switches(&self) -> Vec<(String, String)> {
        let built_in =
            self.modules.iter().map(|it| (it.name.to_owned(), format!("{}.toml", it.name)));
        let defaults = self.modules.iter().flat_map(|it| it.files).map(|it| it.path().to_owned());
        let entries =
            self.folder.config().join("modules").read_dir().into_iter().flatten().flatten();
        let own = entries.map(|entry| format!("modules/{}", entry.file_name().to_string_lossy()));
        let written = defaults.chain(own).filter_map(|path| {
            let name = path.strip_prefix("modules/")?.strip_suffix(".toml")?;
            (!name.starts_with('.')).then(|| (name.to_owned(), path.clone()))
        });
        let mut written = Vec::from_iter(written);
        written.sort();
        written.dedup();
        built_in.chain(written).collect()
    }

    fn check_modules_off(&self, config: &Config) -> Result<(), ConfigError> {
        let known = Vec::from_iter(self.switches().into_iter().map(|(name, _)| name));
        let named = config.backends.values().flat_map(|backend| &backend.modules_off);
        ConfigError::all(named.filter(|name| !known.contains(name)).map(|name| {
            let cause = format!("`modules-off` has `{name}`; the modules are {}", known.join(", "));
            ConfigError::new(config::FILE.path(), cause)
        }))
    }

    fn status(&self, config: &Config) -> Result<Status, ConfigError> {
        const ICON: &str = "server-icon.png";
        let mut status = Status::new(&config.motd, *config.max_players);
        match std::fs::read(self.folder.config().join(ICON)) {
            Ok(png) => {
                status.set_icon(&png).map_err(|fault| ConfigError::new(ICON, fault.to_string()))?
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => {
                return Err(ConfigError::new(ICON, format!("it cannot be read: {error}")));
            }
        }
        Ok(status)
    }
}

#[derive(Default)]
struct Faults(Vec<ConfigError>);

impl Faults {
    fn note<T>(&mut self, result: Result<T, ConfigError>) -> Option<T> {
        result.map_err(|fault| self.0.push(fault)).ok()
    }
}
