//! Runs modules with no network, no threads and no clock, for their tests and simulators.
//!
//! It is the proxy's own runtime, so commands, activities, dialogs and records follow the same
//! rules. Players start on a pretend backend. Nothing checks their movement or reach.

mod backend;
mod disk;
mod platform;
mod view;

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use glam::DVec3;
pub use view::View;

use self::disk::Disk;
use self::platform::Event;
pub(crate) use self::platform::Fake;
use crate::runtime::{
    ActorId, Answer, BackendInfo, Builder, Cell, Modules, Order, RconRequest, Runtime, SessionId,
    Settings, Source, Visit, WorldActor, WorldId,
};
use crate::{
    BackendEvent, Biome, ConfigError, Context, Dimension, Input, Language, Module, Permission,
    Player, Stage, TICKS_PER_SECOND, Value, World,
};

/// Chooses the modules and files of a [`Kit`].
#[derive(Clone)]
pub struct KitBuilder {
    modules: Vec<AddModule>,
    files: BTreeMap<String, String>,
    folder: Option<PathBuf>,
    settings: Settings,
    has_rcon: bool,
}

type AddModule = fn(&mut Builder) -> Result<(), ConfigError>;

impl KitBuilder {
    /// Adds a module.
    #[must_use]
    pub fn module<M: Module>(mut self) -> Self {
        self.modules.push(Builder::module::<M>);
        self
    }

    /// Adds a file as an owner would write it, such as `pickaxe.toml`.
    #[must_use]
    pub fn file(mut self, path: &str, contents: &str) -> Self {
        self.files.insert(path.to_owned(), contents.to_owned());
        self
    }

    /// Reads an owner's `config` folder, in place of any [`file`](Self::file). A text that is
    /// missing is then no cause to panic. Nothing is written there.
    #[must_use]
    pub fn folder(mut self, config: impl Into<PathBuf>) -> Self {
        self.folder = Some(config.into());
        self
    }

    /// Sets the seed that all randomness follows from.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Has players start in the hub, or nowhere if no module opens one.
    #[must_use]
    pub fn without_backend(mut self) -> Self {
        (self.settings.backends, self.settings.fallback) = Default::default();
        self
    }

    /// Adds a backend to the one called `main`, on which some modules may be off.
    #[must_use]
    pub fn backend(mut self, name: &str, modules_off: &[&str]) -> Self {
        self.settings.fallback.push(name.into());
        self.settings.backends.push(Arc::new(BackendInfo {
            name: name.into(),
            permission: Permission::everyone("vestibule.server"),
            modules_off: modules_off.iter().map(|&module| module.to_owned()).collect(),
        }));
        self
    }

    /// Starts the modules.
    ///
    /// # Panics
    /// If a text is in one language's file and not in another's.
    pub fn start(self) -> Result<Kit, ConfigError> {
        self.start_on(Disk::default())
    }

    fn source(&self) -> Source {
        self.folder.clone().map_or_else(|| Source::Memory(self.files.clone()), Source::Folder)
    }

    fn set_up(&self, mut builder: Builder) -> Result<Builder, ConfigError> {
        builder.set_has_rcon(self.has_rcon);
        builder.set_backends(self.settings.backends.iter().map(|backend| &backend.name));
        ConfigError::all(self.modules.iter().filter_map(|add| add(&mut builder).err()))?;
        Ok(builder)
    }

    fn start_on(self, disk: Disk) -> Result<Kit, ConfigError> {
        let builder = self.set_up(Builder::new(self.source())?)?;
        let platform = Arc::new(Fake::default());
        let (runtime, modules) = builder.build(platform.clone(), self.settings.clone());
        let registry = runtime.registry();
        let untranslated = registry.locales.untranslated();
        assert!(
            untranslated.is_empty() || self.folder.is_some(),
            "not in every language: {untranslated:?}"
        );
        disk.load_shared(&runtime);
        let mut kit = Kit {
            biomes: registry.biomes.all().to_vec(),
            dimensions: registry.dimensions.all().to_vec(),
            recipe: self,
            platform,
            runtime,
            modules,
            worlds: BTreeMap::new(),
            guests: BTreeMap::new(),
            disk,
            rcon: VecDeque::new(),
            ticks: 0,
        };
        kit.modules.start();
        kit.settle();
        Ok(kit)
    }
}

/// A proxy in a box. Every call returns once all that follows from it has happened.
///
/// Its methods panic when a test asks for the impossible, such as a button that is not there,
/// and when a module shows a key that no locale has.
pub struct Kit {
    recipe: KitBuilder,
    platform: Arc<Fake>,
    runtime: Arc<Runtime>,
    modules: Modules,
    biomes: Vec<Biome>,
    dimensions: Vec<Dimension>,
    worlds: BTreeMap<WorldId, Box<dyn WorldActor>>,
    guests: BTreeMap<Player, Guest>,
    disk: Disk,
    rcon: VecDeque<RconRequest>,
    ticks: u32,
}

#[derive(Default)]
struct Guest {
    view: View,
    world: Option<WorldId>,
    visit: Option<Visit>,
}

impl Kit {
    /// A kit with one module and its default files.
    pub fn new<M: Module>() -> Self {
        Self::builder().module::<M>().start().unwrap_or_else(|error| panic!("{error}"))
    }

    /// A kit with several modules, or other files.
    pub fn builder() -> KitBuilder {
        let combat_lock = Duration::from_secs(10);
        let settings = Settings { combat_lock, max_worlds: 1000, ..Settings::default() };
        KitBuilder {
            modules: Vec::new(),
            files: BTreeMap::new(),
            folder: None,
            settings,
            has_rcon: false,
        }
        .backend("main", &[])
    }

    /// Connects a player. The same name is always the same account.
    /// A name that starts with `Admin` holds every permission.
    pub fn join(&mut self, name: &str) -> Player {
        let (account, profile) = self.disk.admit(&self.runtime, name);
        let player = self.runtime.player(SessionId(self.guests.len() as u64), account, profile);
        self.guests.insert(player.clone(), Guest::default());
        self.runtime.join(&player, None);
        self.settle();
        player
    }

    /// Disconnects a player.
    pub fn quit(&mut self, player: &Player) {
        self.runtime.quit(player);
        self.settle();
    }

    /// Changes a player's language.
    pub fn speak(&mut self, player: &Player, language: Language) {
        player.set_language(language);
    }

    /// Has a player type a command, given without its slash.
    pub fn command(&mut self, player: &Player, line: &str) {
        self.runtime.command(player, line);
        self.settle();
    }

    /// What the client would offer to complete a command with.
    pub fn complete(&self, player: &Player, line: &str) -> Vec<String> {
        self.runtime.complete(player, line).words
    }

    /// Presses the first button of the open dialog whose label contains `label`.
    pub fn press(&mut self, player: &Player, label: &str) {
        self.submit(player, label, &[]);
    }

    /// Presses a button with an answer for every field.
    pub fn submit(&mut self, player: &Player, label: &str, answers: &[(&str, Value)]) {
        let answer = self.view(player).press(label, answers);
        self.answer(player, answer);
    }

    /// Left-clicks a slot of the open menu.
    pub fn click(&mut self, player: &Player, slot: usize) {
        self.answer(player, Answer::Slot { index: slot, right: false, shift: false });
    }

    /// Right-clicks a slot of the open menu.
    pub fn right_click(&mut self, player: &Player, slot: usize) {
        self.answer(player, Answer::Slot { index: slot, right: true, shift: false });
    }

    /// Clicks a slot of the open menu with Shift down, with the right button or the left.
    pub fn shift_click(&mut self, player: &Player, slot: usize, right: bool) {
        self.answer(player, Answer::Slot { index: slot, right, shift: true });
    }

    /// Has a player choose a slot of their hotbar, from 0 to 8, in their hosted world.
    pub fn hold(&mut self, player: &Player, slot: usize) {
        if let Some(avatar) = self.stage(player).avatar_mut(player) {
            avatar.body.held_slot = slot;
        }
    }

    /// Takes a permission from everyone but admins, until the next crash.
    pub fn deny(&mut self, node: &str) {
        self.platform.denied.lock().push(node.to_owned());
    }

    /// Hurts a player on the backend.
    pub fn hurt(&mut self, player: &Player) {
        if let Some(visit) = self.guests[player].visit {
            self.runtime.hurt(player, visit);
        }
    }

    /// Moves a player within their hosted world, to stand facing `yaw`.
    pub fn walk(&mut self, player: &Player, position: DVec3, yaw: f32) {
        if let Some(avatar) = self.world_of(player).stage().avatar_mut(player) {
            (avatar.body.position, avatar.body.yaw) = (position, yaw);
        }
    }

    /// Has a player do something in their hosted world.
    pub fn input(&mut self, player: &Player, input: Input) {
        self.world_of(player).input(player, input);
        self.settle();
    }

    /// Lets that many ticks pass. Running progress is saved on every twentieth.
    pub fn tick(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.ticks += 1;
            self.platform.advance(Duration::from_secs(1) / TICKS_PER_SECOND);
            self.modules.tick();
            for world in self.worlds.values_mut() {
                world.stage().take_block_changes();
                world.tick();
            }
            self.settle();
            if self.ticks.is_multiple_of(TICKS_PER_SECOND) {
                self.disk.save(&self.runtime, true);
            }
        }
    }

    /// Moves the clock on without a tick. It starts at the Unix epoch.
    pub fn skip(&mut self, time: Duration) {
        self.platform.advance(time);
    }

    /// What a player has been shown.
    pub fn view(&self, player: &Player) -> &View {
        &self.guests[player].view
    }

    /// Whether a player is in a hosted world, and not on the backend.
    pub fn is_hosted(&self, player: &Player) -> bool {
        self.guests[player].world.is_some()
    }

    /// Looks at, or changes, the world that a player is in.
    pub fn world<W: World, T>(
        &mut self,
        player: &Player,
        visit: impl FnOnce(&mut W, &mut Context<W>) -> T,
    ) -> T {
        let cell = self.world_of(player).cell().downcast_mut::<Cell<W>>();
        let cell = cell.expect("the player is in another kind of world");
        let result = visit(&mut cell.state, &mut cell.cx);
        self.settle();
        result
    }

    /// The blocks and entities of the world that a player is in, whatever its type.
    pub fn stage(&mut self, player: &Player) -> &mut Stage {
        self.world_of(player).stage()
    }

    /// The biomes that the modules declared, in that order.
    pub fn biomes(&self) -> &[Biome] {
        &self.biomes
    }

    /// The dimensions that the modules declared, in that order.
    pub fn dimensions(&self) -> &[Dimension] {
        &self.dimensions
    }

    /// Whether a module is in the kit, and switched on.
    pub fn has_module<M: Module>(&mut self) -> bool {
        self.modules.cells().any(|cell| cell.is::<Cell<M>>())
    }

    /// Looks at, or changes, a module.
    pub fn module<M: Module, T>(&mut self, visit: impl FnOnce(&mut M, &mut Context<M>) -> T) -> T {
        let cell = self.modules.cells().find_map(|cell| cell.downcast_mut::<Cell<M>>());
        let cell = cell.expect("the module is not in the kit, or is switched off");
        let result = visit(&mut cell.state, &mut cell.cx);
        self.settle();
        result
    }

    /// Makes every write to the store fail, or work again.
    pub fn break_store(&mut self, broken: bool) {
        self.disk.broken = broken;
    }

    /// How many writes to the store have held something of a player's.
    pub fn writes(&self, player: &Player) -> usize {
        self.disk.writes.get(&player.id()).copied().unwrap_or(0)
    }

    /// Changes a file as an owner would. It is read at the next reload or crash.
    pub fn edit(&mut self, path: &str, contents: &str) {
        self.recipe.files.insert(path.to_owned(), contents.to_owned());
    }

    /// Reads the files again, as `/vestibule reload` does. On an error nothing changes.
    pub fn reload(&mut self) -> Result<(), ConfigError> {
        let builder =
            self.recipe.set_up(Builder::for_reload(&self.runtime, self.recipe.source())?)?;
        self.modules.reload(builder, self.recipe.settings.clone());
        self.biomes = self.runtime.registry().biomes.all().to_vec();
        self.dimensions = self.runtime.registry().dimensions.all().to_vec();
        self.settle();
        Ok(())
    }

    /// Kills the proxy and starts it again, with only what had reached the store.
    pub fn crash(&mut self) {
        let mut disk = std::mem::take(&mut self.disk);
        disk.broken = false;
        *self = self.recipe.clone().start_on(disk).expect("it started before");
    }

    fn world_of(&mut self, player: &Player) -> &mut dyn WorldActor {
        let world = self.guests[player].world.and_then(|id| self.worlds.get_mut(&id));
        world.expect("the player is in no hosted world").as_mut()
    }

    fn answer(&mut self, player: &Player, answer: Answer) {
        let (owner, ticket) = self.view(player).window().expect("no dialog or menu is open");
        self.runtime.answer(player, owner, ticket, answer);
        self.settle();
    }

    fn settle(&mut self) {
        while let Some(event) = self.platform.next() {
            match event {
                Event::Order(player, order) => self.obey(&player, order),
                Event::Mail(ActorId::World(id), mail) => {
                    if let Some(world) = self.worlds.get_mut(&id) {
                        world.deliver(mail);
                    }
                }
                Event::Mail(to, mail) => self.modules.deliver(to, mail),
                Event::Open(id, world) => drop(self.worlds.insert(id, world)),
                Event::Save => self.disk.save(&self.runtime, false),
                Event::Search(search) => self.disk.search(&self.runtime, search),
                Event::Rcon(request) => self.rcon.push_back(request),
                Event::MissingText(key) => {
                    assert!(self.recipe.folder.is_some(), "no locale has the key `{key}`")
                }
            }
        }
        for (id, world) in &mut self.worlds {
            let cues = world.stage().take_cues();
            let inside = self.guests.values_mut().filter(|guest| guest.world == Some(*id));
            inside.for_each(|guest| guest.view.notice_cues(&cues));
        }
        self.worlds.retain(|_, world| !world.is_closed());
    }

    fn obey(&mut self, player: &Player, order: Order) {
        let Some(guest) = self.guests.get_mut(player) else { return };
        let (visit, world) = match &order {
            Order::EnterWorld(visit, world, _) => (*visit, Some(*world)),
            Order::EnterBackend(trip) => (trip.visit, None),
            Order::ExpectScene(_) => return,
            Order::Disconnect(reason) => return guest.view.disconnect(reason),
            Order::Show(owner, show) => {
                if let Some((displaced, ticket)) = guest.view.show(*owner, show.clone()) {
                    self.runtime.answer(player, displaced, ticket, Answer::Closed);
                }
                return;
            }
        };
        if guest.visit.is_some() && guest.world.is_none() {
            self.runtime.observed(player, &BackendEvent::Left);
        }
        (guest.visit, guest.world) = (Some(visit), world);
        if let Order::EnterBackend(trip) = order {
            self.runtime.reached_backend(player, &trip);
            let dimension = Some("minecraft:overworld".into());
            self.runtime.located(player, crate::runtime::Fix { visit, dimension, position: None });
            self.runtime.observed(player, &BackendEvent::Arrived);
        } else {
            self.runtime.arrived(player, visit);
        }
    }
}
