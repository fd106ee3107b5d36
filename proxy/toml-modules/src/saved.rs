//! What is stored for each account. It is keyed by name and never tidied, so whatever belongs to
//! a file that is off or gone is there when the file returns.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use vestibule_api::serde_json::Value as Json;
use vestibule_api::{Player, Record, Setup, Text, Value};

use crate::TomlModules;
use crate::delivery::Delivery;
use crate::format::Field;
use crate::formula::{displayed, number, shown};
use crate::library::Script;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Saved {
    /// `<file>.<variable>`; `<file>.commands.<name>` and `<file>.actions.<name>`, when a cooldown
    /// began, in Unix milliseconds; and `<file>.on.first-join`.
    pub(crate) values: BTreeMap<String, Json>,
    pub(crate) deliveries: BTreeMap<u32, Delivery>,
    pub(crate) deliveries_begun: u32,
}

impl Record for Saved {
    const NAME: &'static str = "modules.saved";
}

pub(crate) type Changes = BTreeMap<String, Change>;

/// A change to one of [`Saved::values`], with what it takes to undo it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Change {
    pub(crate) before: Option<Json>,
    pub(crate) after: Json,
}

impl Saved {
    pub(crate) fn apply(&mut self, changes: &Changes) {
        self.values.extend(changes.iter().map(|(key, change)| (key.clone(), change.after.clone())));
    }

    /// Whether an open delivery may yet undo one of these, which must then be left alone.
    pub(crate) fn is_unsettled(&self, changes: &Changes) -> bool {
        let mut held = self.deliveries.values().flat_map(|delivery| delivery.changes.keys());
        held.any(|key| changes.contains_key(key))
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

/// What is stored may be from when the variable had another type, or other bounds.
pub(crate) fn read(variable: &Field, stored: Option<&Json>) -> Value {
    let value = stored.and_then(|stored| match stored {
        Json::Bool(flag) => Some(Value::Flag(*flag)),
        Json::String(text) => Some(text.as_str().into()),
        other => other.as_f64().map(number),
    });
    value.and_then(|value| variable.fit(&value)).unwrap_or_else(|| variable.initial())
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
