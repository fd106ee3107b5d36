//! A module as a value, so that the runtime needs none of its types.

use std::any::Any;
use std::hash::DefaultHasher;
use std::sync::Arc;

use vestibule_config::{ConfigError, ConfigFiles, File};
use vestibule_model::ModuleName;

use super::{Fallback, Manifest, Module, ModuleActor, Registrar, Setup};
use crate::RuntimeServices;

/// A module with its config, ready to be set up.
pub struct ModuleSpec<'a> {
    /// As [`Module::NAME`].
    pub name: ModuleName,
    /// As [`Module::FILES`].
    pub files: &'static [File],
    set_up: SetUp<'a>,
}

type SetUp<'a> = Box<
    dyn FnOnce(&mut dyn Registrar, &ConfigFiles) -> Result<Vec<PreparedModule>, ConfigError> + 'a,
>;

/// A module that is set up. A check or a reload may still throw it away.
pub struct PreparedModule {
    /// What it declared.
    pub manifest: Manifest,
    /// For [`ModuleActor::replace`], or else for `into_actor`.
    pub instance: AnyModule,
    /// Gives the instance a context.
    pub into_actor: IntoActor,
}

type IntoActor = fn(ModuleName, AnyModule, &Arc<dyn RuntimeServices>) -> Box<dyn ModuleActor>;
type AnyModule = Box<dyn Any + Send>;

impl<'a> ModuleSpec<'a> {
    /// The module `M`. `digest` covers what `config` was made from.
    pub fn of<M: Module>(config: M::Config, digest: DefaultHasher) -> Self {
        Self::from_fn(digest, |setup| M::new(config, setup))
    }

    /// The module that `new` makes. `digest` covers the config that it uses.
    pub fn from_fn<M: Module>(
        digest: DefaultHasher,
        new: impl FnOnce(&mut Setup<'_, M>) -> Result<M, ConfigError> + 'a,
    ) -> Self {
        let name = ModuleName::literal(M::NAME);
        let set_up: SetUp<'a> = Box::new(move |registrar, files| {
            Setup::new(name, digest, registrar, files).run(&format!("{name}.toml"), new)
        });
        Self { name, files: M::FILES, set_up }
    }

    /// Makes the module and then its submodules, which declare what they offer to `registrar`.
    pub fn set_up(
        self,
        registrar: &mut dyn Registrar,
        files: &ConfigFiles,
    ) -> Result<Vec<PreparedModule>, ConfigError> {
        (self.set_up)(registrar, files)
    }
}

impl From<Fallback> for ModuleSpec<'_> {
    fn from(Fallback(spec): Fallback) -> Self {
        spec()
    }
}
