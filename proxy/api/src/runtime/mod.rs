//! What runs modules, with no thread, socket or clock of its own. The proxy and the test kit
//! each supply a [`Platform`], so a module's tests exercise the rules that the proxy uses.
//!
//! This is not for modules, and may change in any release.

mod backend;
mod builder;
mod cell;
mod companions;
mod message;
mod platform;
mod registry;
mod roster;
mod saving;
mod stranding;
mod travel;

use std::sync::Arc;
use std::time::Duration;

pub use backend::RconRequest;
pub(crate) use backend::Watcher;
pub use builder::{Builder, ModuleActor, Settings};
pub(crate) use cell::Cell;
pub use cell::{Actor, WorldActor};
pub(crate) use message::Handler;
pub use message::{Answer, Mail, Order, Show, Task, Ticket};
use parking_lot::Mutex;
pub use platform::{Account, ActorId, Platform, SessionId, Visit, WorldId};
use rand::Rng as _;
pub(crate) use registry::Registry;
pub use saving::{Batch, SERVER_ACCOUNT, Search};

use self::roster::Roster;
use self::saving::Saving;
pub use crate::catalog::ParticlePayload;
pub use crate::command::{CommandKind, CommandNode, Completion};
pub use crate::config::Source;
pub use crate::dialog::{ButtonView, DialogBody, DialogView, FieldKind};
pub use crate::menu::MenuView;
pub use crate::record::{Profile, RecordError, StoredRecord};
pub use crate::text::{Localize, Reader, Style};
pub use crate::world::{Body, Cue, Section};
use crate::{Biome, Call, Dimension, File, Language, Player, Rng, Text, tr};

/// The texts of the runtime and the host.
pub const LOCALES: [File; 2] = [
    File::new(
        "locales/en/vestibule.toml",
        include_str!("../../../../config/locales/en/vestibule.toml"),
    ),
    File::new(
        "locales/es/vestibule.toml",
        include_str!("../../../../config/locales/es/vestibule.toml"),
    ),
];

pub struct Runtime {
    registry: Arc<Registry>,
    platform: Arc<dyn Platform>,
    settings: Settings,
    roster: Mutex<Roster>,
    saving: Mutex<Saving>,
    seeds: Mutex<Rng>,
}

impl Runtime {
    /// Makes a player of an authenticated connection. They are nowhere until [`Self::join`].
    pub fn player(&self, session: SessionId, account: Account, profile: Arc<Profile>) -> Player {
        Player::new(session, account, profile, self.registry.clone(), self.platform.clone())
    }

    pub fn players(&self) -> Vec<Player> {
        self.roster.lock().players_where(|_| true)
    }

    pub fn player_count(&self) -> usize {
        self.roster.lock().seats.len()
    }

    /// The first words of the commands that are ours and not the backend's.
    pub fn command_names(&self) -> impl Iterator<Item = &str> {
        self.registry.commands.names()
    }

    pub fn commands_for(&self, player: &Player) -> Vec<CommandNode> {
        self.registry.commands.visible_to(player)
    }

    /// Runs one of our commands, given without its slash.
    pub fn command(&self, player: &Player, line: &str) {
        match self.registry.commands.parse(player, line, &|| self.players()) {
            Ok((handler, call)) => self.dispatch(handler, call),
            Err(complaint) => self.tell(player, complaint),
        }
    }

    /// Completes one of our commands, given without its slash.
    pub fn complete(&self, player: &Player, line: &str) -> Completion {
        self.registry.commands.complete(player, line, &|| self.players())
    }

    /// Passes on what a player chose on a dialog or menu.
    pub fn answer(&self, player: &Player, owner: ActorId, ticket: Ticket, answer: Answer) {
        self.post(owner, Mail::Answer(player.clone(), ticket, answer));
    }

    /// Writes in a player's chat, as the proxy itself.
    pub fn tell(&self, player: &Player, text: Text) {
        self.order(player, Order::Show(ActorId::HOST, Show::Message(player.read(text))));
    }

    /// Shows a chat message to everyone, or if the backend has it, to those whom it cannot reach.
    pub fn chat(&self, sender: &Player, message: &str, backend_has_it: bool) {
        let line = tr!("vestibule.chat.format", name = sender.name(), message = message);
        let readers =
            self.roster.lock().players_where(|seat| !backend_has_it || seat.world.is_some());
        readers.iter().for_each(|reader| self.tell(reader, line.clone()));
    }

    /// A text for someone who is not a player yet.
    pub fn translate(&self, language: Language, text: Text) -> Text {
        text.localized(&(&*self.registry, language))
    }

    pub fn dimensions(&self) -> &[Dimension] {
        &self.registry.dimensions
    }

    pub fn biomes(&self) -> &[Biome] {
        &self.registry.biomes
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.registry
    }

    pub(crate) fn dispatch(&self, handler: &Handler, call: Call) {
        self.post(handler.module(), Mail::Task(handler.task(call)));
    }

    pub(crate) fn post(&self, to: ActorId, mail: Mail) {
        self.platform.post(to, mail);
    }

    pub(crate) fn order(&self, player: &Player, order: Order) {
        self.platform.order(player, order);
    }

    pub(crate) fn wall_time(&self) -> std::time::SystemTime {
        self.platform.wall_time()
    }

    pub(crate) fn next_seed(&self) -> u64 {
        self.seeds.lock().random()
    }

    fn now(&self) -> Duration {
        self.platform.uptime()
    }
}
