//! What is stored for each account. It is keyed by name and never tidied, so whatever belongs to
//! a file that is off or gone is there when the file returns.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use vestibule_api::serde_json::Value as Json;
use vestibule_api::{Player, Record, Setup, Text, Value};

use crate::TomlModules;
use crate::delivery::{FormerDelivery, held_keys};
use crate::format::Field;
use crate::formula::{displayed, number, shown};
use crate::library::Script;
use crate::postponed::Postponed;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Saved {
    /// `<file>.<variable>`; `<file>.commands.<name>` and `<file>.actions.<name>`, when a cooldown
    /// began, in Unix milliseconds; `<file>.on.first-join`; and `<file>.rolls.<offset>`, the seed
    /// of the `random` at that byte of the file.
    pub(crate) values: BTreeMap<String, Json>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) postponed: Vec<Postponed>,
    #[serde(rename = "deliveries", default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) former_deliveries: BTreeMap<u32, FormerDelivery>,
}

impl Record for Saved {
    const NAME: &'static str = "modules.saved";
    const VERSION: u32 = 2;

    fn migrate(_version: u32, stored: Json) -> Result<Json, String> {
        Ok(stored)
    }
}

pub(crate) type Changes = BTreeMap<String, Change>;

/// A change to one of [`Saved::values`], with what it takes to undo it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Change {
    pub(crate) before: Option<Json>,
    /// Null removes it.
    pub(crate) after: Json,
}

impl Saved {
    pub(crate) fn apply(&mut self, changes: &Changes) {
        for (key, change) in changes {
            match &change.after {
                Json::Null => self.values.remove(key),
                after => self.values.insert(key.clone(), after.clone()),
            };
        }
    }

    pub(crate) fn undo(&mut self, changes: Changes) {
        for (key, change) in changes {
            match change.before {
                Some(before) => self.values.insert(key, before),
                None => self.values.remove(&key),
            };
        }
    }
}

/// Undoes a list that turned out not to happen, unless something has built on it since.
pub(crate) fn give_back(player: &Player, changes: Changes) {
    let (saved, held) = (player.record::<Saved>(), held_keys(player));
    let is_intact = changes.iter().all(|(key, change)| {
        *saved.values.get(key).unwrap_or(&Json::Null) == change.after && !held.contains(key)
    });
    if is_intact && !changes.is_empty() {
        player.update(|ledger| ledger.record::<Saved>().undo(changes));
    }
}

/// What is stored may be from when the variable had another type, or other bounds.
pub(crate) fn read(variable: &Field, stored: Option<&Json>) -> Value {
    let value = stored.and_then(from_json);
    value.and_then(|value| variable.fit(&value)).unwrap_or_else(|| variable.initial())
}

pub(crate) fn from_json(stored: &Json) -> Option<Value> {
    match stored {
        Json::Bool(flag) => Some(Value::Flag(*flag)),
        Json::String(text) => Some(text.as_str().into()),
        other => other.as_f64().map(number),
    }
}

pub(crate) fn to_json(value: &Value) -> Json {
    match value {
        Value::Flag(flag) => (*flag).into(),
        Value::Integer(integer) => (*integer).into(),
        Value::Number(number) => (*number).into(),
        other => shown(other).into(),
    }
}

/// Offers a file's variables and currencies to every module.
pub(crate) fn declare(setup: &mut Setup<'_, TomlModules>, script: &Arc<Script>) {
    for (name, variable) in &script.variables {
        let (key, variable) = (script.qualify(name), Field::clone(variable));
        setup.placeholder(&script.placeholder(name), move |player: &Player| {
            displayed(&read(&variable, player.record::<Saved>().values.get(&key)))
        });
    }
    for (id, currency) in &script.currencies {
        // Only a placeholder can differ by language without a locale file.
        let (placeholder, name) = (currency_name(id), currency.name.fill(|_| None));
        setup.placeholder(&placeholder, move |player| name.for_reader(player));
        setup.currency(id, Text::markup(&format!("%{placeholder}%")));
    }
}

pub(crate) fn currency_name(id: &str) -> String {
    format!("vestibule_currency_{id}")
}
