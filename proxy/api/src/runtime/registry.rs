use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::scenery::Scenery;
use super::{Handler, Watcher};
use crate::command::{CommandTree, Node};
use crate::record::{Decoder, Profile};
use crate::text::{Locales, Reader};
use crate::{
    Appearance, Biome, Dimension, Exhibit, Language, Permission, Player, RconCommand, Text,
};

/// All that the modules declared. It never changes once they run: a reload makes another.
#[derive(Clone, Default)]
pub(crate) struct Registry {
    pub(crate) modules: Vec<&'static str>,
    pub(crate) modules_off: Vec<&'static str>,
    pub(crate) backends: Vec<String>,
    pub(crate) locales: Locales,
    pub(crate) commands: CommandTree,
    /// Those that guard no command.
    pub(crate) other_permissions: Vec<Permission>,
    pub(crate) records: BTreeMap<&'static str, Decoder>,
    pub(crate) shared_records: BTreeMap<&'static str, Decoder>,
    pub(crate) shared: Arc<Profile>,
    pub(crate) currencies: BTreeMap<String, Text>,
    /// Those of modules that were switched off, whose last worlds may still have to pay.
    pub(crate) former_currencies: BTreeMap<String, Text>,
    pub(crate) placeholders: BTreeMap<String, Placeholder>,
    pub(crate) actions: BTreeMap<String, Handler>,
    pub(crate) events: BTreeMap<String, Vec<String>>,
    pub(crate) listeners: BTreeMap<String, Vec<Handler>>,
    pub(crate) watchers: Vec<Watcher>,
    pub(crate) has_rcon: bool,
    pub(crate) rcon_forms: Vec<RconCommand>,
    pub(crate) rcon_effects: Vec<(&'static str, String)>,
    /// The names that a later module may take, each with its kind.
    pub(crate) replaceable: BTreeSet<(&'static str, String)>,
    pub(crate) exhibits: Vec<Exhibit>,
    pub(crate) companions: Vec<Companion>,
    pub(crate) dimensions: Scenery<Dimension>,
    pub(crate) biomes: Scenery<Biome>,
}

/// One module's part of a registry.
#[derive(Clone)]
pub(crate) struct Manifest {
    pub(crate) name: &'static str,
    pub(crate) declarations: Vec<Declaration>,
    /// Of all that it was set up from.
    pub(crate) digest: u64,
}

#[derive(Clone)]
pub(crate) enum Declaration {
    Command(Node),
    Permission(Permission),
    Record(&'static str, Decoder),
    SharedRecord(&'static str, Decoder),
    Currency(String, Text),
    Placeholder(String, Placeholder),
    Action(String, Handler),
    Event(String, Vec<String>),
    Listener(String, Handler),
    Watcher(Watcher),
    RconForm(RconCommand),
    Exhibit(Exhibit),
    Companion(Companion),
    RconEffect(&'static str, String),
    Replaceable(Box<Declaration>),
}

impl Declaration {
    /// Those of its names that can be replaced, each with its kind.
    fn names(&self) -> Vec<(&'static str, String)> {
        match self {
            Self::Command(root) => root.names.iter().map(|it| ("command", it.clone())).collect(),
            Self::Currency(id, _) => vec![("currency", id.clone())],
            Self::Placeholder(name, _) => vec![("placeholder", name.clone())],
            _ => Vec::new(),
        }
    }
}

type Placeholder = Arc<dyn Fn(&Player) -> Text + Send + Sync>;
type Companion = Arc<dyn Fn(&Player) -> Option<Appearance> + Send + Sync>;

impl Registry {
    /// Fails with a sentence about the name that is taken.
    pub(crate) fn add(&mut self, declaration: &Declaration) -> Result<(), String> {
        use Declaration::*;
        for name in declaration.names().into_iter().filter(|it| self.replaceable.remove(it)) {
            match declaration {
                Command(_) => self.commands.remove(&name.1),
                Currency(..) => drop(self.currencies.remove(&name.1)),
                _ => drop(self.placeholders.remove(&name.1)),
            }
        }
        match declaration.clone() {
            Replaceable(inner) => {
                self.add(&inner)?;
                self.replaceable.extend(inner.names());
            }
            RconEffect(module, effect) => self.rcon_effects.push((module, effect)),
            Command(root) => self.commands.add(root).map_err(|name| taken("command", &name))?,
            Permission(permission) => self.other_permissions.push(permission),
            Record(name, decode) => claim(&mut self.records, "record", name, decode)?,
            SharedRecord(name, decode) => {
                claim(&mut self.shared_records, "shared record", name, decode)?
            }
            Currency(id, name) => claim(&mut self.currencies, "currency", id, name)?,
            Placeholder(name, value) => claim(&mut self.placeholders, "placeholder", name, value)?,
            Action(name, handler) => claim(&mut self.actions, "action", name, handler)?,
            Event(name, values) => claim(&mut self.events, "event", name, values)?,
            Listener(event, handler) => self.listeners.entry(event).or_default().push(handler),
            Watcher(watcher) => self.watchers.push(watcher),
            RconForm(command) => self.rcon_forms.push(command),
            Exhibit(exhibit) => self.exhibits.push(exhibit),
            Companion(look) => self.companions.push(look),
        }
        Ok(())
    }

    pub(crate) fn permissions(&self) -> Vec<Permission> {
        [self.commands.permissions(), self.other_permissions.clone()].concat()
    }

    pub(crate) fn currency(&self, id: &str) -> Option<&Text> {
        self.currencies.get(id).or_else(|| self.former_currencies.get(id))
    }

    /// One answer from each module that declared one. A fault in it is not the world's.
    pub(crate) fn companions_of(
        &self,
        player: &Player,
    ) -> impl Iterator<Item = Option<Appearance>> {
        self.companions.iter().map(|look| catch_unwind(AssertUnwindSafe(|| look(player))).ok()?)
    }

    pub(crate) fn placeholder(&self, name: &str, player: &Player) -> Option<Text> {
        let value = self.placeholders.get(name)?;
        // It runs inside whichever module shows it, which must not pay for its fault.
        catch_unwind(AssertUnwindSafe(|| value(player))).ok()
    }
}

impl Manifest {
    pub(super) fn has_exhibits(&self) -> bool {
        self.declarations.iter().any(|declaration| matches!(declaration, Declaration::Exhibit(_)))
    }
}

impl Reader for (&Registry, Language) {
    fn translation(&self, key: &str) -> Option<Arc<Text>> {
        self.0.locales.get(self.1, key).cloned()
    }

    fn placeholder(&self, _name: &str) -> Option<Text> {
        None
    }
}

fn claim<K: Ord + AsRef<str>, V>(
    map: &mut BTreeMap<K, V>,
    what: &str,
    name: K,
    value: V,
) -> Result<(), String> {
    if map.contains_key(&name) {
        return Err(taken(what, name.as_ref()));
    }
    map.insert(name, value);
    Ok(())
}

pub(super) fn taken(what: &str, name: &str) -> String {
    format!("the {what} `{name}` is already taken, or is not a usable name")
}
