//! What the names in a file mean, for one player at one moment.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use vestibule_api::serde_json::Value as Json;
use vestibule_api::{Context, Place, Player, Text, Value};

use crate::TomlModules;
use crate::delivery::held_keys;
use crate::format::{Condition, HUB, Phrase, Span, Words};
use crate::formula::{Facts, Kind, Test, displayed};
use crate::library::{Library, Script};
use crate::saved::{self, Changes, Saved};

/// The names that every file has, unless it gives them a meaning of its own.
pub(crate) const BUILT_IN: [(&str, Kind); 3] =
    [("player", Kind::Player), ("online", Kind::Number), ("now", Kind::Number)];

/// Arguments, inputs, and what came with an event.
pub(crate) type Values = BTreeMap<String, Value>;
pub(crate) type Sums = BTreeMap<String, u64>;

/// A file, and the values that its actions were given.
#[derive(Clone)]
pub(crate) struct Frame {
    pub(crate) script: Arc<Script>,
    pub(crate) values: Values,
    /// The words and texts among them that a player made up, and who did.
    pub(crate) typed: BTreeSet<(Player, String)>,
}

/// How things stand with a player, and would if the actions so far went through.
pub(crate) struct Situation {
    pub(crate) library: Arc<Library>,
    pub(crate) player: Player,
    pub(crate) place: Option<Place>,
    pub(crate) is_dead: bool,
    /// Since the Unix epoch.
    pub(crate) now: Duration,
    pub(crate) saved: Arc<Saved>,
    pub(crate) changes: Changes,
    pub(crate) charges: Sums,
    pub(crate) pays: Sums,
    online: usize,
    /// The keys that an open delivery may yet change back, and one of them that has been read.
    held: BTreeSet<String>,
    held_and_read: RefCell<Option<String>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    situation: &'a Situation,
    frame: &'a Frame,
}

impl TomlModules {
    pub(crate) fn situation(&self, cx: &Context<Self>, player: &Player) -> Situation {
        Situation {
            library: Arc::clone(&self.library),
            player: player.clone(),
            place: cx.location(player).map(|location| location.place),
            is_dead: self.visitors.get(player).is_some_and(|visitor| visitor.is_dead),
            now: cx.now().duration_since(UNIX_EPOCH).unwrap_or_default(),
            saved: player.record(),
            changes: Changes::new(),
            charges: Sums::new(),
            pays: Sums::new(),
            online: self.visitors.len(),
            held: held_keys(player),
            held_and_read: RefCell::default(),
        }
    }
}

impl Frame {
    pub(crate) fn of(script: &Arc<Script>) -> Self {
        Self { script: Arc::clone(script), values: Values::new(), typed: BTreeSet::new() }
    }

    pub(crate) fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.values.insert(name.to_owned(), value.into());
        self
    }
}

impl Situation {
    pub(crate) fn scope<'a>(&'a self, frame: &'a Frame) -> Scope<'a> {
        Scope { situation: self, frame }
    }

    pub(crate) fn stored(&self, key: &str) -> Option<&Json> {
        if self.held.contains(key) {
            self.held_and_read.replace(Some(key.to_owned()));
        }
        self.changes.get(key).map(|change| &change.after).or_else(|| self.saved.values.get(key))
    }

    /// A key that the actions change or go by, and whose value an open delivery has yet to decide.
    pub(crate) fn undecided_key(&self) -> Option<String> {
        let changed = self.changes.keys().find(|key| self.held.contains(*key));
        changed.cloned().or_else(|| self.held_and_read.borrow().clone())
    }

    /// What is left of the cooldown under `key`, if anything.
    pub(crate) fn wait(&self, key: &str, Span(cooldown): Span) -> Option<Span> {
        let began = Duration::from_millis(self.stored(key)?.as_u64()?);
        let left = cooldown.saturating_sub(self.now.saturating_sub(began));
        (!left.is_zero()).then_some(Span(left))
    }

    fn variable(&self, script: &Script, name: &str) -> Option<Value> {
        Some(saved::read(script.variables.get(name)?, self.stored(&script.qualify(name))))
    }

    fn balance(&self, currency: &str) -> Value {
        let sum = |sums: &Sums| sums.get(currency).copied().unwrap_or(0);
        let balance = self.player.balance(currency).saturating_add(sum(&self.pays));
        balance.saturating_sub(sum(&self.charges)).to_string().into()
    }
}

impl Scope<'_> {
    pub(crate) fn phrase(self, words: &Words) -> Phrase {
        // To show a value is not to go by it.
        let read = self.situation.held_and_read.take();
        let phrase = words.fill(|name| self.value(name).map(|value| displayed(&value)));
        self.situation.held_and_read.replace(read);
        phrase
    }

    pub(crate) fn text(self, words: &Words) -> Text {
        self.phrase(words).for_reader(&self.situation.player)
    }

    pub(crate) fn read(self, text: Text) -> String {
        self.situation.player.read(text).to_string()
    }

    /// For whether to show something. What cannot be worked out is logged, and not shown.
    pub(crate) fn allows(self, condition: &Condition) -> bool {
        condition.as_ref().is_none_or(|it| self.logging(it.flag(&self)).unwrap_or(false))
    }

    pub(crate) fn logging<T>(self, result: Result<T, String>) -> Option<T> {
        result.map_err(|fault| self.situation.library.log(&self.frame.script, &fault)).ok()
    }

    fn is_ready(self, action: &str) -> Option<bool> {
        let (script, name) = self.situation.library.action(&self.frame.script, action)?;
        let (key, cooldown) =
            (cooldown_key(script, "actions", name), script.actions.get(name)?.cooldown);
        Some(cooldown.and_then(|cooldown| self.situation.wait(&key, cooldown)).is_none())
    }
}

impl Facts for Scope<'_> {
    fn value(&self, name: &str) -> Option<Value> {
        let Self { situation, frame } = *self;
        let own =
            situation.variable(&frame.script, name).or_else(|| frame.values.get(name).cloned());
        own.or_else(|| match name {
            "player" => Some(situation.player.clone().into()),
            "online" => Some((situation.online as i64).into()),
            "now" => Some((situation.now.as_secs() as i64).into()),
            _ => None,
        })
    }

    /// Balances and variables are read as the actions so far would leave them.
    fn placeholder(&self, name: &str) -> Value {
        let situation = self.situation;
        let variable = situation.library.scripts().find_map(|script| {
            situation.variable(script, name.strip_prefix(&script.name)?.strip_prefix('_')?)
        });
        let balance = || name.strip_prefix("vestibule_balance_").map(|id| situation.balance(id));
        let other = || situation.player.read(Text::markup(&format!("%{name}%"))).to_string().into();
        variable.or_else(balance).unwrap_or_else(other)
    }

    fn passes(&self, test: Test, subject: &str) -> bool {
        let Situation { library, player, place, .. } = self.situation;
        match test {
            Test::Permission => player.can(library.permission(&subject.to_ascii_lowercase())),
            Test::Module => library.offers.modules.contains(subject) && player.has_module(subject),
            Test::World => match place {
                Some(Place::Backend { name, .. }) => **name == *subject,
                Some(Place::Hub) => subject == HUB,
                Some(Place::Activity(module)) => *module == subject,
                _ => false,
            },
            Test::Ready => self.is_ready(subject).unwrap_or(false),
        }
    }
}

pub(crate) fn cooldown_key(script: &Script, table: &str, name: &str) -> String {
    format!("{}.{table}.{name}", script.name)
}
