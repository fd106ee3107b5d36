//! What runs modules, with no thread, socket or clock of its own. The proxy and the test kit
//! each supply a [`Platform`], so a module's tests exercise the rules that the proxy uses.
//!
//! This is not for modules, and may change in any release.

mod backend;
mod builder;
mod cell;
mod commands;
mod companions;
mod fair_queue;
mod hubs;
mod locating;
mod message;
mod modules;
mod platform;
mod record_types;
mod registry;
mod roster;
mod routing;
mod saving;
mod scenery;
mod stranding;
mod tenure;
mod trace;
mod transaction;
mod travel;

use std::sync::Arc;
use std::time::Duration;

use arc_swap::{ArcSwap, Guard};
pub use backend::RconRequest;
pub(crate) use backend::Watcher;
pub use builder::{Builder, Settings};
pub(crate) use cell::Cell;
pub use cell::{Actor, WorldActor};
pub use commands::Console;
pub use fair_queue::FairQueue;
pub use locating::Fix;
pub(crate) use message::Handler;
pub use message::{Answer, Mail, Order, Show, Task, Ticket, Trip};
pub use modules::{Changes, Modules};
use parking_lot::Mutex;
pub use platform::{Account, ActorId, Platform, SessionId, Visit, WorldId};
use rand::Rng as _;
pub use record_types::RecordTypes;
pub(crate) use registry::{Declaration, Manifest, Registry};
pub use routing::BackendInfo;
pub use saving::{Backlog, Batch, SERVER_ACCOUNT, Unwritten, Writes};
pub use trace::CommandOutcome;
pub(crate) use trace::CommandTrace;
pub use transaction::Search;

use self::roster::Roster;
use self::saving::Saving;
pub use crate::command::{CommandKind, CommandNode, Completion};
pub use crate::config::{Schema, Source};
use crate::delivery::DeliveryQueue;
pub use crate::dialog::{ButtonView, DialogBody, DialogView, FieldKind};
pub use crate::menu::MenuView;
pub use crate::record::{Profile, RecordError, StoredRecord};
pub use crate::text::{
    ClickKind, Extras, Hover, Localize, Object, Piece, Placeholders, Reader, Speaker, Style,
};
pub use crate::world::{Body, Cue, PackedChunk, Section};
use crate::{Call, File, Language, Player, Rng, Text};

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
    registry: Arc<ArcSwap<Registry>>,
    platform: Arc<dyn Platform>,
    settings: ArcSwap<Settings>,
    roster: Mutex<Roster>,
    saving: Mutex<Saving>,
    pub(crate) deliveries: Mutex<DeliveryQueue>,
    seeds: Mutex<Rng>,
}

impl Runtime {
    /// Makes a player of an authenticated connection. They are nowhere until [`Self::join`].
    pub fn player(&self, session: SessionId, account: Account, profile: Arc<Profile>) -> Player {
        Player::new(session, account, profile, None, self.registry.clone(), self.platform.clone())
    }

    pub fn players(&self) -> Vec<Player> {
        self.roster.lock().players_where(|_| true)
    }

    pub fn player_count(&self) -> usize {
        self.roster.lock().seats.len()
    }

    /// The modules that are on.
    pub fn module_names(&self) -> Vec<&'static str> {
        self.registry().modules.clone()
    }

    /// Passes on what a player chose on a dialog or menu.
    pub fn answer(&self, player: &Player, owner: ActorId, ticket: Ticket, answer: Answer) {
        self.post(owner, Mail::Answer(player.clone(), ticket, answer));
    }

    /// Writes in a player's chat, as the proxy itself.
    pub fn tell(&self, player: &Player, text: Text) {
        self.order(player, Order::Show(ActorId::HOST, Show::Message(player.read(text))));
    }

    /// Shows what someone said to everyone, but for those on the `backend` that has it already.
    /// Returns how many that is.
    pub fn announce(&self, speaker: Speaker<'_>, line: &Text, backend: Option<&str>) -> usize {
        let readers = self
            .roster
            .lock()
            .players_where(|seat| backend.is_none() || seat.player.backend().as_deref() != backend);
        readers.iter().for_each(|reader| self.tell(reader, speaker.read_by(reader, line.clone())));
        readers.len()
    }

    /// What another proxy needs to [announce](Self::announce) the text under `key` for `speaker`.
    pub fn placeholders(&self, speaker: &Player, key: &str) -> Placeholders {
        Placeholders::of(speaker, key, &self.registry())
    }

    /// Disconnects a player.
    pub fn kick(&self, player: &Player, reason: Text) {
        self.order(player, Order::Disconnect(player.read(reason)));
    }

    /// A text for someone who is not a player yet.
    pub fn translate(&self, language: Language, text: Text) -> Text {
        text.localized(&(&**self.registry(), language))
    }

    pub(crate) fn registry(&self) -> Guard<Arc<Registry>> {
        self.registry.load()
    }

    /// Puts a reload in force. Returns those who joined before it.
    fn adopt(&self, registry: Registry, settings: Settings) -> Vec<Player> {
        let mut roster = self.roster.lock();
        let known = self.registry.swap(Arc::new(registry));
        self.settings.store(Arc::new(settings));
        for seat in roster.seats.values_mut() {
            let renewed = seat.player.backend().and_then(|name| self.backend(&name));
            renewed.into_iter().for_each(|backend| seat.player.set_backend(Some(backend)));
            if let Some(seen) = &mut seat.sightings {
                known.modules.iter().for_each(|it| self.review_audience(&seat.player, seen, it));
            }
        }
        roster.players_where(|_| true)
    }

    pub(crate) fn dispatch(&self, handler: &Handler, call: Call) {
        self.post(handler.module(), Mail::Task(handler.task(call)));
    }

    pub(crate) fn post(&self, to: ActorId, mail: Mail) {
        self.platform.post(to, mail);
    }

    pub(crate) fn order(&self, player: &Player, order: Order) {
        match (player.console(), order) {
            (None, order) => self.platform.order(player, order),
            (Some(console), Order::Show(_, Show::Message(text))) => console(Ok(text)),
            (Some(_), _) => {}
        }
    }

    pub(crate) fn wall_time(&self) -> std::time::SystemTime {
        self.platform.wall_time()
    }

    pub(crate) fn next_seed(&self) -> u64 {
        self.seeds.lock().random()
    }

    pub(crate) fn now(&self) -> Duration {
        self.platform.uptime()
    }
}
