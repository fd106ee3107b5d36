//! A module as a value, so that the runtime needs none of its types.

use std::any::Any;
use std::hash::DefaultHasher;
use std::sync::Arc;

use vestibule_config::{ConfigError, ConfigFiles, File};

use super::cell::ModuleCell;
use super::{Fallback, Manifest, Module, ModuleActor, Registrar, Setup};
use crate::RuntimeServices;

/// A module with its config, ready to be set up.
pub struct ModuleSpec<'a> {
    /// As [`Module::NAME`].
    pub name: &'static str,
    /// As [`Module::FILES`].
    pub files: &'static [File],
    set_up: SetUp<'a>,
}

type SetUp<'a> =
    Box<dyn FnOnce(&mut dyn Registrar, &ConfigFiles) -> Result<PreparedModule, ConfigError> + 'a>;

/// A module that is set up. A check or a reload may still throw it away.
pub struct PreparedModule {
    /// What it declared.
    pub manifest: Manifest,
    /// For [`ModuleActor::replace`], or else for `into_actor`.
    pub instance: AnyModule,
    /// Gives the instance a context.
    pub into_actor: fn(AnyModule, &Arc<dyn RuntimeServices>) -> Box<dyn ModuleActor>,
}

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
        let set_up: SetUp<'a> = Box::new(move |registrar, files| {
            let (module, manifest) = Setup::run(new, digest, registrar, files)?;
            Ok(PreparedModule {
                manifest,
                instance: Box::new(module),
                into_actor: ModuleCell::<M>::boxed,
            })
        });
        Self { name: M::NAME, files: M::FILES, set_up }
    }

    /// Makes the module, which declares what it offers to `registrar`.
    pub fn set_up(
        self,
        registrar: &mut dyn Registrar,
        files: &ConfigFiles,
    ) -> Result<PreparedModule, ConfigError> {
        (self.set_up)(registrar, files)
    }
}

impl From<Fallback> for ModuleSpec<'_> {
    fn from(Fallback(spec): Fallback) -> Self {
        spec()
    }
}
