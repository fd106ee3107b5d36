use std::marker::PhantomData;

use serde::de::DeserializeOwned;

use crate::config::Source;
use crate::runtime::{Handler, Registry, Watcher};
use crate::{
    Appearance, BackendEvent, Biome, BiomeId, Call, Command, ConfigError, Context, Dimension,
    DimensionId, Document, Exhibit, File, Language, Module, Outcome, Player, Record, Shared, Text,
    Watch,
};

/// Where module `M` declares what it offers, to players and to other modules.
/// A name that is taken stops the proxy from starting, with a message that says which.
pub struct Setup<'a, M> {
    registry: &'a mut Registry,
    source: &'a Source,
    faults: Vec<String>,
    module: PhantomData<fn() -> M>,
}

impl<'a, M: Module> Setup<'a, M> {
    /// Adds a command.
    pub fn command(&mut self, command: Command<M>) {
        if let Err(name) = self.registry.commands.add(command.node) {
            self.refuse("command", &name);
        }
    }

    /// Declares a record, so that it is loaded before each player joins.
    pub fn record<R: Record>(&mut self) {
        if self.registry.records.insert(R::NAME, crate::record::decode::<R>).is_some() {
            self.refuse("record", R::NAME);
        }
    }

    /// Declares a record that belongs to the whole server.
    pub fn shared<R: Record>(&mut self) -> Shared<R> {
        if self.registry.shared_records.insert(R::NAME, crate::record::decode::<R>).is_some() {
            self.refuse("shared record", R::NAME);
        }
        Shared::declare(&self.registry.shared)
    }

    /// Adds a currency that any module can pay and charge, and `%vestibule_balance_<id>%`.
    pub fn currency(&mut self, id: &str, name: impl Into<Text>) {
        if self.registry.currencies.insert(id.to_owned(), name.into()).is_some() {
            self.refuse("currency", id);
        }
        let id = id.to_owned();
        self.placeholder(&format!("vestibule_balance_{id}"), move |player| player.balance(&id));
    }

    /// Makes `%name%` work in the text of every module. `value` is asked about once a second
    /// for each player who is shown it, from any thread.
    pub fn placeholder<T: Into<Text>>(
        &mut self,
        name: &str,
        value: impl Fn(&Player) -> T + Send + Sync + 'static,
    ) {
        let value = Box::new(move |player: &Player| value(player).into());
        if self.registry.placeholders.insert(name.to_owned(), value).is_some() {
            self.refuse("placeholder", name);
        }
    }

    /// Adds the action `<module>.<name>`, which any module can run with [`Context::act`].
    pub fn action(
        &mut self,
        name: &str,
        handler: impl Fn(&mut M, &mut Context<M>, Call) -> Outcome + Send + Sync + 'static,
    ) {
        let name = format!("{}.{name}", M::NAME);
        if self.registry.actions.insert(name.clone(), Handler::new(handler)).is_some() {
            self.refuse("action", &name);
        }
    }

    /// Listens to an event, such as `pickaxe.level-up`. Its module need not be there.
    pub fn on_event(
        &mut self,
        event: &str,
        handler: impl Fn(&mut M, &mut Context<M>, Call) -> Outcome + Send + Sync + 'static,
    ) {
        self.registry.listeners.entry(event.to_owned()).or_default().push(Handler::new(handler));
    }

    /// Has `handler` told of these groups of events, for every player on the backend.
    pub fn watch(
        &mut self,
        groups: &[Watch],
        handler: impl Fn(&mut M, &mut Context<M>, &Player, BackendEvent) -> Outcome
        + Send
        + Sync
        + 'static,
    ) {
        self.registry.watchers.push(Watcher::new(groups, handler));
    }

    /// Whether the owner has configured [`Context::rcon`]. It may still be down at any time.
    pub fn has_rcon(&self) -> bool {
        self.registry.has_rcon
    }

    /// Asks the hub for a place.
    pub fn exhibit(&mut self, exhibit: Exhibit) {
        self.registry.exhibits.push(exhibit);
    }

    /// Has something float beside each player, in the hub and in every world that
    /// [admits companions](crate::World::admits_companions). `look` is asked about twice a second,
    /// from any thread. Only others see its name tag.
    pub fn companion(
        &mut self,
        look: impl Fn(&Player) -> Option<Appearance> + Send + Sync + 'static,
    ) {
        self.registry.companions.push(Box::new(look));
    }

    /// Declares a dimension for this module's worlds.
    pub fn dimension(&mut self, dimension: Dimension) -> DimensionId {
        let declared = &self.registry.dimensions;
        let id = DimensionId::new(declared.len() as u16, &dimension);
        if !is_identifier(&dimension.name) || declared.iter().any(|d| d.name == dimension.name) {
            self.refuse("dimension", &dimension.name);
        }
        self.registry.dimensions.push(dimension);
        id
    }

    /// Declares a biome for this module's worlds.
    pub fn biome(&mut self, biome: Biome) -> BiomeId {
        let declared = &self.registry.biomes;
        let id = BiomeId::new(declared.len() as u16);
        if !is_identifier(&biome.name) || declared.iter().any(|other| other.name == biome.name) {
            self.refuse("biome", &biome.name);
        }
        self.registry.biomes.push(biome);
        id
    }

    /// Reads a further file of [`Module::FILES`].
    pub fn read<T: DeserializeOwned>(&self, file: &File) -> Result<T, ConfigError> {
        self.source.read(file)
    }

    /// Reads every `.toml` file right inside a folder such as `limbo/zones`, in the order of
    /// their names: those of [`Module::FILES`], and any that the owner has added.
    pub fn read_folder<T: DeserializeOwned>(
        &self,
        folder: &str,
    ) -> Result<Vec<Document<T>>, ConfigError> {
        self.source.read_folder(folder, M::FILES)
    }

    /// Whether the locales have `key`, at least in English, which other languages fall back on.
    pub fn has_text(&self, key: &str) -> bool {
        self.registry.locales.get(Language::English, key).is_some()
    }

    pub(crate) fn run(
        config: M::Config,
        registry: &'a mut Registry,
        source: &'a Source,
    ) -> Result<M, ConfigError> {
        let mut setup = Self { registry, source, faults: Vec::new(), module: PhantomData };
        let module = M::new(config, &mut setup)?;
        if setup.faults.is_empty() {
            Ok(module)
        } else {
            Err(ConfigError::new(&format!("{}.toml", M::NAME), setup.faults.join("; ")))
        }
    }

    fn refuse(&mut self, what: &str, name: &str) {
        self.faults.push(format!("the {what} `{name}` is already taken, or is not a usable name"));
    }
}

fn is_identifier(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && name.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'_')
}
