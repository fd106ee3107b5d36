use std::hash::{DefaultHasher, Hash};
use std::sync::Arc;
use std::time::Duration;

use arc_swap::ArcSwap;
use parking_lot::Mutex;
use rand::SeedableRng;

use super::modules::{Candidate, Modules};
use super::{BackendInfo, Declaration, LOCALES, Platform, Registry, Runtime, Source};
use crate::record::{Wallet, decode};
use crate::{Biome, ConfigError, Dimension, File, Module, Player, Record, Rng, Setup, Text};

/// Sets the modules up, one after another. It changes nothing that is running.
pub struct Builder {
    source: Source,
    pub(super) registry: Registry,
    pub(super) candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub backends: Vec<Arc<BackendInfo>>,
    /// The backends that players are sent to, each when those before it fail.
    pub fallback: Vec<Arc<str>>,
    /// How long after taking damage a player may not leave the backend.
    pub combat_lock: Duration,
    pub max_worlds: usize,
    /// Where the seed of every module and world comes from.
    pub seed: u64,
}

impl Builder {
    pub fn new(source: Source) -> Result<Self, ConfigError> {
        Self::upon(Registry::default(), source)
    }

    /// For [`Modules::reload`]. Only one may be under way at a time.
    pub fn for_reload(runtime: &Runtime, source: Source) -> Result<Self, ConfigError> {
        let running = runtime.registry();
        let mut former_currencies = running.former_currencies.clone();
        former_currencies.extend(running.currencies.clone());
        let registry = Registry {
            shared: Arc::clone(&running.shared),
            dimensions: running.dimensions.for_reload(),
            biomes: running.biomes.for_reload(),
            former_currencies,
            ..Registry::default()
        };
        Self::upon(registry, source)
    }

    fn upon(mut registry: Registry, source: Source) -> Result<Self, ConfigError> {
        registry.locales.load(&LOCALES, &source)?;
        declare_own(&mut registry);
        Ok(Self { source, registry, candidates: Vec::new() })
    }

    /// Says whether RCON is configured, before any module is added.
    pub fn set_has_rcon(&mut self, has_rcon: bool) {
        self.registry.has_rcon = has_rcon;
    }

    /// Names the backends, before any module is added.
    pub fn set_backends(&mut self, names: impl IntoIterator<Item = impl ToString>) {
        self.registry.backends = names.into_iter().map(|name| name.to_string()).collect();
    }

    /// Adds a module, unless its file switches it off.
    pub fn module<M: Module>(&mut self) -> Result<(), ConfigError> {
        let path = format!("{}.toml", M::NAME);
        let file: Option<&File> = M::FILES.iter().find(|file| file.path() == path);
        let file = file.ok_or_else(|| ConfigError::new(&path, "its module brings no default"))?;
        let mut digest = DefaultHasher::new();
        self.source.digest(&path, &mut digest);
        match self.source.read_if_enabled(file)? {
            Some(config) => self.set_up::<M>(config, digest),
            None => {
                self.registry.modules_off.push(M::NAME);
                Ok(())
            }
        }
    }

    /// Adds a module whose config has been read already.
    pub fn module_with<M: Module<Config: Hash>>(
        &mut self,
        config: M::Config,
    ) -> Result<(), ConfigError> {
        let mut digest = DefaultHasher::new();
        config.hash(&mut digest);
        self.set_up::<M>(config, digest)
    }

    fn set_up<M: Module>(
        &mut self,
        config: M::Config,
        digest: DefaultHasher,
    ) -> Result<(), ConfigError> {
        if self.registry.modules.contains(&M::NAME) {
            let file = format!("{}.toml", M::NAME);
            return Err(ConfigError::new(&file, "two modules have this name"));
        }
        self.registry.locales.load(M::FILES, &self.source)?;
        let (module, manifest) = Setup::<M>::run(config, digest, &mut self.registry, &self.source)?;
        self.registry.modules.push(M::NAME);
        self.candidates.push(Candidate::new(module, manifest));
        Ok(())
    }

    /// What clients must know before they enter a hosted world. A reload only adds to them.
    pub fn scenery(&self) -> (&[Dimension], &[Biome]) {
        (self.registry.dimensions.all(), self.registry.biomes.all())
    }

    /// The runtime, and the modules for the platform to [start](Modules::start) and run.
    pub fn build(self, platform: Arc<dyn Platform>, settings: Settings) -> (Arc<Runtime>, Modules) {
        let runtime = Arc::new(Runtime {
            registry: Arc::new(ArcSwap::from_pointee(self.registry)),
            platform,
            seeds: Mutex::new(Rng::seed_from_u64(settings.seed)),
            settings: ArcSwap::from_pointee(settings),
            roster: Mutex::default(),
            saving: Mutex::default(),
        });
        let modules = Modules::new(&runtime, self.candidates);
        (runtime, modules)
    }
}

/// What is there with no module at all.
pub(super) fn declare_own(registry: &mut Registry) {
    let placeholder = |name: &str, value: fn(&Player) -> Text| {
        Declaration::Placeholder(format!("vestibule_{name}"), Arc::new(value))
    };
    let own = [
        Declaration::Record(Wallet::NAME, decode::<Wallet>),
        placeholder("player", |player| player.name().into()),
        placeholder("backend", |player| player.backend().as_deref().unwrap_or_default().into()),
    ];
    own.iter().try_for_each(|it| registry.add(it)).expect("they are the first to be declared");
}
