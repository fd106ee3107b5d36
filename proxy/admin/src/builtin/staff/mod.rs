//! `/vestibule`: the staff's commands, in the game and on the console.
//!
//! Each is an async function of an [`Invocation`], since most wait for the store. They take turns.

mod audit;
mod backup;
mod erase;
mod moderation;
pub(crate) mod mute;
mod overview;
mod ranks;
mod reloading;
mod sanctions;
mod target;
mod terms;
mod whitelist;

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use serde::Deserialize;
use vestibule_api::{Argument, Call, Player, Refusal, Setup, Text, tr};
use vestibule_store::StoreError;

pub(crate) use self::audit::AuditLog;
pub(crate) use self::moderation::{broadcast_here, kick_here, send_here};
pub(crate) use self::overview::place_of;
pub(crate) use self::sanctions::explain_mute;
use crate::access::{ModerationRules, Rule};
use crate::builtin::Builtin;
use crate::net::Delivery;
use crate::proxy::{Handle, Shared};
use crate::threads::StorageError;

type Command = vestibule_api::Command<Builtin>;

/// What to tell whoever gave a command: that it is done, or why it is not.
type CommandResult = Result<Text, Text>;

/// Makes the command that has the given name.
type Maker = fn(&str, &Handle) -> Command;

const COMMANDS: &[(&str, Maker)] = &[
    ("list", overview::list_command),
    ("find", overview::find_command),
    ("status", overview::status_command),
    ("send", moderation::send_command),
    ("kick", moderation::kick_command),
    ("broadcast", moderation::broadcast_command),
    ("ban", sanctions::ban_command),
    ("unban", sanctions::unban_command),
    ("bans", sanctions::bans_command),
    ("mute", sanctions::mute_command),
    ("unmute", sanctions::unmute_command),
    ("whitelist", whitelist::command),
    ("permissions", ranks::command),
    ("groups", ranks::groups_command),
    ("backup", backup::backup_command),
    ("erase", erase::erase_command),
    ("module", reloading::module_command),
    ("reload", reloading::reload_command),
    ("stop", reloading::stop_command),
];

/// A staff command that also works by itself, as `short-commands` asks.
#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct ShortCommand(String);

impl TryFrom<String> for ShortCommand {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let name = text.trim().trim_start_matches('/').to_lowercase();
        let known = Vec::from_iter(command_names());
        let unknown = || format!("`{text}` is not one of: {}", known.join(", "));
        known.contains(&name.as_str()).then_some(Self(name)).ok_or_else(unknown)
    }
}

pub(crate) fn command_names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|(name, _)| *name)
}

pub(crate) fn declare(setup: &mut Setup<'_, Builtin>, proxy: &Handle, short: &[ShortCommand]) {
    let mut root = Command::new("vestibule").alias("v");
    for (name, make) in COMMANDS {
        root = root.then(make(name, proxy));
        if short.iter().any(|ShortCommand(short)| short == name) {
            setup.command(make(name, proxy));
        }
    }
    setup.command(root);
}

/// One command being carried out.
struct Invocation {
    shared: Arc<Shared>,
    call: Call,
}

/// Gives a command an async handler.
trait Perform: Sized {
    fn perform<F>(self, invocation: fn(Invocation) -> F) -> Self
    where
        F: Future<Output = CommandResult> + Send + 'static,
    {
        self.perform_in(Order::InTurn, invocation)
    }

    fn perform_in<F>(self, order: Order, invocation: fn(Invocation) -> F) -> Self
    where
        F: Future<Output = CommandResult> + Send + 'static;
}

#[derive(Clone, Copy)]
enum Order {
    /// After those that were given before it, so that each builds on the last.
    InTurn,
    /// For one that changes no rule, and must neither wait for the others nor hold them up.
    Parallel,
}

impl Perform for Command {
    fn perform_in<F>(self, order: Order, invocation: fn(Invocation) -> F) -> Self
    where
        F: Future<Output = CommandResult> + Send + 'static,
    {
        self.run(move |builtin, _, call| {
            let shared = builtin.proxy.get().ok_or(Refusal::Gone)?;
            let running = invocation(Invocation { shared: shared.clone(), call: call.clone() });
            shared.tokio.clone().spawn(run_and_reply(Invocation { shared, call }, order, running));
            Ok(())
        })
    }
}

async fn run_and_reply(
    Invocation { shared, call }: Invocation,
    order: Order,
    running: impl Future<Output = CommandResult>,
) {
    let _turn = match order {
        Order::InTurn => Some(shared.staff_turn.lock().await),
        Order::Parallel => None,
    };
    let result = match shared.stopping.load(SeqCst) {
        true => Err(tr!("vestibule.staff.stopping")),
        false => running.await,
    };
    let line = call.line.as_deref().unwrap_or_default();
    shared.platform.audit_log.note_result(&call.player, line, &result, &shared.runtime);
    match result {
        Ok(done) => shared.runtime.tell(&call.player, done),
        Err(reason) => shared.runtime.refuse(&call.player, reason),
    }
}

impl Invocation {
    fn staff(&self) -> &Player {
        &self.call.player
    }

    /// An argument, or nothing if the command ended before it.
    fn word(&self, name: &str) -> &str {
        self.call.text(name).unwrap_or_default()
    }

    fn rules(&self) -> Arc<ModerationRules> {
        self.shared.access.rules.load_full()
    }

    async fn set_rule(&self, rule: Rule) -> Result<(), Text> {
        self.set_rules(vec![rule]).await
    }

    /// Stores all of the rules or none, and only then puts them in force.
    async fn set_rules(&self, new: Vec<Rule>) -> Result<(), Text> {
        if new.is_empty() {
            return Ok(());
        }
        let changes = Vec::from_iter(new.iter().map(Rule::encode));
        let storage = &self.shared.platform.storage;
        storage.ask(move |worker| worker.set_rules(&changes)).await.map_err(unavailable)?;
        let mut rules = ModerationRules::clone(&self.rules());
        new.into_iter().for_each(|rule| rules.apply(rule));
        self.shared.access.rules.store(Arc::new(rules));
        self.shared.platform.tell_all(|| Delivery::NewRules);
        Ok(())
    }
}

fn unavailable(error: StorageError) -> Text {
    tracing::error!(%error, "a staff command could not use the store");
    match error {
        StorageError::Store(StoreError::OutcomeUnknown(_)) => outcome_unknown(),
        _ => Refusal::StoreUnavailable.into(),
    }
}

fn outcome_unknown() -> Text {
    tr!("vestibule.staff.outcome-unknown")
}

/// An argument that completes to what the running proxy says.
fn suggesting(argument: Argument, proxy: &Handle, words: fn(&Shared) -> Vec<String>) -> Argument {
    let proxy = proxy.clone();
    argument.suggest(move |_| proxy.get().map(|shared| words(&shared)).unwrap_or_default())
}

/// A heading over lines, of which only so many fit a chat.
fn listing(heading: Text, lines: impl IntoIterator<Item = Text>) -> Text {
    Text::join([heading].into_iter().chain(abridged(lines)), "\n")
}

fn commas(items: impl IntoIterator<Item = impl Into<Text>>) -> Text {
    let items = Vec::from_iter(abridged(items.into_iter().map(Into::into)));
    if items.is_empty() { tr!("vestibule.staff.none") } else { Text::join(items, ", ") }
}

fn abridged(items: impl IntoIterator<Item = Text>) -> impl Iterator<Item = Text> {
    let mut items = items.into_iter();
    let shown = Vec::from_iter(items.by_ref().take(crate::limits::LISTED));
    let more = Some(items.count()).filter(|&more| more > 0);
    shown.into_iter().chain(more.map(|more| tr!("vestibule.staff.more", count = more)))
}
