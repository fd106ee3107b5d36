use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rand::SeedableRng;

use super::cell::ModuleCell;
use super::{Actor, ActorId, LOCALES, Platform, Registry, Runtime, Source};
use crate::record::{Wallet, decode};
use crate::{ConfigError, File, Module, Player, Record, Rng, Setup};

/// Sets the modules up, one after another.
pub struct Builder {
    source: Source,
    registry: Registry,
    modules: Vec<Unstarted>,
}

type Unstarted = Box<dyn FnOnce(&Arc<Runtime>) -> ModuleActor + Send>;

pub type ModuleActor = (ActorId, Box<dyn Actor>);

#[derive(Clone, Debug)]
pub struct Settings {
    pub has_backend: bool,
    /// How long after taking damage a player may not leave the backend.
    pub combat_lock: Duration,
    pub max_worlds: usize,
    /// Where the seed of every module and world comes from.
    pub seed: u64,
}

impl Builder {
    pub fn new(source: Source) -> Result<Self, ConfigError> {
        let mut registry = Registry::default();
        registry.locales.load(&LOCALES, &source)?;
        registry.records.insert(Wallet::NAME, decode::<Wallet>);
        let name = Box::new(|player: &Player| player.name().into());
        registry.placeholders.insert("vestibule_player".to_owned(), name);
        Ok(Self { source, registry, modules: Vec::new() })
    }

    /// Says whether RCON is configured, before any module is added.
    pub fn set_has_rcon(&mut self, has_rcon: bool) {
        self.registry.has_rcon = has_rcon;
    }

    /// Adds a module, unless its file switches it off.
    pub fn module<M: Module>(&mut self) -> Result<(), ConfigError> {
        let path = format!("{}.toml", M::NAME);
        let file: Option<&File> = M::FILES.iter().find(|file| file.path() == path);
        let file = file.ok_or_else(|| ConfigError::new(&path, "its module brings no default"))?;
        match self.source.read_if_enabled(file)? {
            Some(config) => self.module_with::<M>(config),
            None => Ok(()),
        }
    }

    /// Adds a module whose config has been read already.
    pub fn module_with<M: Module>(&mut self, config: M::Config) -> Result<(), ConfigError> {
        if self.registry.modules.contains(&M::NAME) {
            return Err(ConfigError::new(
                &format!("{}.toml", M::NAME),
                "two modules have this name",
            ));
        }
        self.registry.locales.load(M::FILES, &self.source)?;
        let module = Setup::<M>::run(config, &mut self.registry, &self.source)?;
        self.registry.modules.push(M::NAME);
        self.modules.push(Box::new(|runtime| {
            (ActorId::Module(M::NAME), Box::new(ModuleCell::new(module, runtime)))
        }));
        Ok(())
    }

    /// The runtime, and the modules for the platform to run.
    /// Each must be given [`Mail::Start`](super::Mail::Start), in order, before anyone joins.
    pub fn build(
        self,
        platform: Arc<dyn Platform>,
        settings: Settings,
    ) -> (Arc<Runtime>, Vec<ModuleActor>) {
        let runtime = Arc::new(Runtime {
            registry: Arc::new(self.registry),
            platform,
            seeds: Mutex::new(Rng::seed_from_u64(settings.seed)),
            settings,
            roster: Mutex::default(),
            saving: Mutex::default(),
        });
        let modules = self.modules.into_iter().map(|start| start(&runtime)).collect();
        (runtime, modules)
    }
}
