//! What is stored for plugins. Each has one record for each account, and one for the server.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use vestibule_api::{Erasure, Record, Uuid};

use crate::error::fault;

const PREFIX: &str = "plugin/";

/// Values, by the keys that a plugin gives them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Entries(pub(crate) BTreeMap<String, Json>);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SharedData {
    pub(crate) entries: Entries,
    /// Each with its best row first.
    pub(crate) boards: BTreeMap<String, Vec<Row>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Row {
    pub(crate) id: Uuid,
    pub(crate) name: String,
    pub(crate) score: f64,
    pub(crate) label: String,
}

impl Record for Entries {
    const NAME: &'static str = PREFIX;
}

impl Record for SharedData {
    const NAME: &'static str = PREFIX;
}

/// What both of a plugin's records are stored under.
pub(crate) fn record_name(plugin: &str) -> String {
    format!("{PREFIX}{plugin}")
}

impl Entries {
    pub(crate) fn get(&self, key: &str) -> Json {
        self.0.get(key).cloned().unwrap_or_default()
    }

    /// Null removes the key.
    pub(crate) fn set(&mut self, key: &str, value: Json) {
        match value {
            Json::Null => self.0.remove(key),
            value => self.0.insert(key.to_owned(), value),
        };
    }

    /// Fails if setting `key` would make it grow past `most` bytes.
    pub(crate) fn require_room(&self, key: &str, value: &Json, most: usize) -> mlua::Result<()> {
        let size = |key: &str, value: &Json| key.len() + value.to_string().len() + 4;
        let others = self.0.iter().filter(|(other, _)| *other != key);
        let total = others.map(|(key, value)| size(key, value)).sum::<usize>() + size(key, value);
        if value.is_null() || total <= most {
            return Ok(());
        }
        Err(fault(format!("this would store more than {} KiB", most >> 10)))
    }
}

/// Takes an account off every board, and out of whatever names its id. Plugins that are off or
/// gone are covered too, so none of their code runs.
pub(crate) fn erase(erasure: &Erasure<'_>) {
    let account = erasure.id();
    for shared in erasure.shared_with_prefix::<SharedData>(PREFIX) {
        shared.update(move |data| {
            let id = account.to_string();
            data.boards.values_mut().for_each(|rows| rows.retain(|row| row.id != account));
            data.entries.0.retain(|key, value| !key.contains(&id) && outlives(value, &id));
        });
    }
}

/// Removes what is about `id` from within a value. Returns false if the value itself is about it.
fn outlives(value: &mut Json, id: &str) -> bool {
    match value {
        Json::String(text) => return !text.contains(id),
        Json::Object(fields) if fields.get("id").is_some_and(|it| it == id) => return false,
        Json::Object(fields) => fields.retain(|key, it| !key.contains(id) && outlives(it, id)),
        Json::Array(items) => items.retain_mut(|it| outlives(it, id)),
        _ => {}
    }
    true
}
