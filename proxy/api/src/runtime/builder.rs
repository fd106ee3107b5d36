use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash};
use std::sync::Arc;
use std::time::Duration;

use arc_swap::ArcSwap;
use parking_lot::Mutex;
use rand::SeedableRng;

use super::modules::{Candidate, Modules};
use super::{
    Account, BackendInfo, Declaration, LOCALES, Platform, Registry, Runtime, SERVER_ACCOUNT,
    Schema, SessionId, Source,
};
use crate::config::{Library, Switched, Texts};
use crate::delivery::{AccountDeliveries, DeliveryIndex};
use crate::record::{Wallet, decode};
use crate::testkit::Fake;
use crate::text::Stray;
use crate::{
    Biome, ConfigError, Dimension, File, Module, Player, RconCommand, Record, Rng, Setup, Text,
};

/// Unread texts for which the nearest key is sought. More than this are no slips of the hand.
const MAX_SUGGESTED: usize = 100;

/// Sets the modules up, one after another. It changes nothing that is running.
pub struct Builder {
    library: Library,
    strays: Vec<Stray>,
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
        let mut faults = Vec::new();
        let builder = Self::despite_faults(None, source, &mut faults);
        ConfigError::all(faults).map(|()| builder)
    }

    /// For [`Modules::reload`]. Only one may be under way at a time.
    pub fn for_reload(runtime: &Runtime, source: Source) -> Result<Self, ConfigError> {
        let mut faults = Vec::new();
        let builder = Self::despite_faults(Some(runtime), source, &mut faults);
        ConfigError::all(faults).map(|()| builder)
    }

    /// After any fault, here or in a module, it is good only for finding more.
    pub fn despite_faults(
        running: Option<&Runtime>,
        source: Source,
        faults: &mut Vec<ConfigError>,
    ) -> Self {
        let mut registry = running.map_or_else(Registry::default, |it| successor(&it.registry()));
        let strays = registry.locales.load(&LOCALES, &source, faults);
        declare_own(&mut registry);
        let library = Library::new(source);
        LOCALES.iter().for_each(|file| library.note_file(file));
        Self { library, strays, registry, candidates: Vec::new() }
    }

    /// Says whether RCON is configured, before any module is added.
    pub fn set_has_rcon(&mut self, has_rcon: bool) {
        self.registry.has_rcon = has_rcon;
    }

    /// An example of each command that the modules send to a backend.
    pub fn rcon_forms(&self) -> &[RconCommand] {
        &self.registry.rcon_forms
    }

    /// What each module does on a backend once that has RCON, with the module's name.
    pub fn rcon_effects(&self, backend: &BackendInfo) -> Vec<(&'static str, String)> {
        let mut effects = self.registry.rcon_effects.clone();
        effects.retain(|(module, _)| backend.modules_off.iter().all(|off| off != module));
        effects
    }

    /// The first words that are ours for an ordinary player on a backend, and so hide its own.
    pub fn commands_on(&self, backend: Arc<BackendInfo>) -> BTreeSet<String> {
        let (account, platform) = (Account::new(SERVER_ACCOUNT, ""), Arc::<Fake>::default());
        let registry = Arc::new(ArcSwap::from_pointee(self.registry.clone()));
        let player =
            Player::new(SessionId::NONE, account, Arc::default(), None, registry, platform);
        player.set_backend(Some(backend));
        self.registry.commands.names_for(&player).map(String::from).collect()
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
        self.library.digest(&path, &mut digest);
        let mut faults = Vec::new();
        let Switched::On(config) = self.library.read_switched(file, &mut faults) else {
            self.registry.modules_off.push(M::NAME);
            return M::WHILE_OFF.map_or(Ok(()), |fallback| (fallback.0)(self));
        };
        // With a default in place of each fault, its other files can be checked too.
        let config = config.or_else(|| self.default_config::<M>(file));
        let later =
            config.and_then(|config| self.set_up(digest, |setup| M::new(config, setup)).err());
        let later = later.map(|later| later.unless_caused_by(&faults));
        if !self.registry.modules.contains(&M::NAME) {
            self.stand_in::<M>(file);
        }
        ConfigError::all(faults.into_iter().chain(later))
    }

    /// Adds a module whose config has been read already.
    pub fn module_with<M: Module<Config: Hash>>(
        &mut self,
        config: M::Config,
    ) -> Result<(), ConfigError> {
        let mut digest = DefaultHasher::new();
        config.hash(&mut digest);
        self.set_up(digest, |setup| M::new(config, setup))
    }

    /// Adds a module that `new` makes. A reload restarts it when `settings` have changed.
    pub fn module_from<M: Module>(
        &mut self,
        settings: impl Hash,
        new: impl FnOnce(&mut Setup<'_, M>) -> Result<M, ConfigError>,
    ) -> Result<(), ConfigError> {
        let mut digest = DefaultHasher::new();
        settings.hash(&mut digest);
        self.set_up(digest, new)
    }

    /// It may share its texts with the module that is off, so none of them is known to be unread.
    pub(crate) fn fallback<M: Module<Config = ()>>(&mut self) -> Result<(), ConfigError> {
        let strays = self.strays.len();
        let set_up = self.module_with::<M>(());
        self.strays.truncate(strays);
        set_up
    }

    fn set_up<M: Module>(
        &mut self,
        digest: DefaultHasher,
        new: impl FnOnce(&mut Setup<'_, M>) -> Result<M, ConfigError>,
    ) -> Result<(), ConfigError> {
        if self.registry.modules.contains(&M::NAME) {
            let file = format!("{}.toml", M::NAME);
            return Err(ConfigError::new(&file, "two modules have this name"));
        }
        let (mut faults, library) = (Vec::new(), &self.library);
        let mut strays = self.registry.locales.load(M::FILES, &library.source, &mut faults);
        let locales = M::FILES.iter().filter(|file| file.path().starts_with("locales/"));
        locales.for_each(|file| library.note_file(file));
        let set_up = Setup::run(new, digest, &mut self.registry, library);
        let set_up =
            set_up.map_err(|error| library.source.locate(error)).map(|(module, manifest)| {
                // An owner who adds something to the module's file names it in the locales by its id.
                let own = library.source.text(&format!("{}.toml", M::NAME)).ok().flatten();
                let ids: HashSet<_> = own.iter().flat_map(|it| it.split(['"', '\''])).collect();
                let is_id = |word: &str| ids.contains(word);
                strays.retain(|stray| !stray.key.rsplit('.').next().is_some_and(is_id));
                self.strays.append(&mut strays);
                self.registry.modules.push(M::NAME);
                self.candidates.push(Candidate::new(module, manifest));
            });
        ConfigError::all(faults.into_iter().chain(set_up.err()))
    }

    fn default_config<M: Module>(&self, file: &File) -> Option<M::Config> {
        match self.library.built_in().read_switched(file, &mut Vec::new()) {
            Switched::On(config) => config,
            Switched::Off => None,
        }
    }

    /// Declares what a faulty module offers by default, so that later ones find all of it there.
    fn stand_in<M: Module>(&mut self, file: &File) {
        if let Some(config) = self.default_config::<M>(file) {
            let (digest, library) = (DefaultHasher::new(), self.library.built_in());
            // It fails on the names that it had got as far as declaring, and declares the rest.
            drop(Setup::run(|setup| M::new(config, setup), digest, &mut self.registry, &library));
        }
        self.registry.modules.push(M::NAME);
    }

    /// Of the files and folders that the modules have read.
    pub fn schemas(&self) -> Vec<Schema> {
        self.library.schemas()
    }

    /// The modules that are on.
    pub fn module_names(&self) -> &[&'static str] {
        &self.registry.modules
    }

    /// What the modules' files say that is unlikely to be meant. Ask once, after the last module.
    pub fn warnings(&mut self) -> Vec<ConfigError> {
        let placeholders = self.registry.placeholders.keys().cloned().collect();
        let unread = self.strays.drain(..).filter(|it| !self.library.was_asked_for_text(&it.key));
        let unread = unread.enumerate().map(|(index, stray)| stray.warning(index < MAX_SUGGESTED));
        self.library.source.locate_each(unread.chain(self.library.take_warnings(&placeholders)))
    }

    /// The same for a file of the host's, which may have one text that no player is known for.
    pub fn warnings_of(&self, file: &File, text: Option<&str>) -> Vec<ConfigError> {
        let texts = text.map_or(Texts::None, Texts::Unread);
        self.library.lint(file.path(), file.default_contents(), texts)
    }

    /// The nodes that guard commands, and those that modules have declared besides.
    pub fn permission_nodes(&self) -> BTreeSet<&'static str> {
        self.registry.permissions().into_iter().map(|it| it.node()).collect()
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
            deliveries: Mutex::default(),
        });
        let modules = Modules::new(&runtime, self.candidates);
        (runtime, modules)
    }
}

/// What outlasts a reload.
fn successor(running: &Registry) -> Registry {
    let mut former_currencies = running.former_currencies.clone();
    former_currencies.extend(running.currencies.clone());
    Registry {
        shared: Arc::clone(&running.shared),
        dimensions: running.dimensions.for_reload(),
        biomes: running.biomes.for_reload(),
        former_currencies,
        ..Registry::default()
    }
}

/// What is there with no module at all.
pub(super) fn declare_own(registry: &mut Registry) {
    let placeholder = |name: &str, value: fn(&Player) -> Text| {
        Declaration::Placeholder(format!("vestibule_{name}"), Arc::new(value))
    };
    let own = [
        Declaration::Record(Wallet::NAME, decode::<Wallet>),
        Declaration::Record(AccountDeliveries::NAME, decode::<AccountDeliveries>),
        Declaration::SharedRecord(DeliveryIndex::NAME, decode::<DeliveryIndex>),
        placeholder("player", |player| player.name().into()),
        placeholder("backend", |player| player.backend().as_deref().unwrap_or_default().into()),
    ];
    own.iter().try_for_each(|it| registry.add(it)).expect("they are the first to be declared");
}
