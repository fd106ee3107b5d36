//! Converts between export entries and the tree's keys and values.

use serde::{Deserialize, Serialize};
use uuid::Uuid;
use vestibule_model::{Account, StoredRecord};

use super::database::Change;
use super::keys;
use crate::StoreError;
use crate::dump::Entry;

#[derive(Serialize, Deserialize)]
struct Names {
    /// What they were called when they last logged in.
    name: String,
    backend_name: String,
    claimed_names: Vec<String>,
}

pub(super) fn encode(entry: Entry) -> Vec<Change> {
    let id_bytes = |id: Uuid| Some(id.as_bytes().to_vec());
    match entry {
        Entry::Account(Account { id, name, backend_name, claimed_names }) => {
            let owner = (keys::backend_name(&backend_name), id_bytes(id));
            let names = serde_json::to_vec(&Names { name, backend_name, claimed_names });
            vec![owner, (keys::account(id), Some(names.expect("names are plain data")))]
        }
        Entry::Name(name, holder) => vec![(keys::name(&name), id_bytes(holder))],
        Entry::Record(account, StoredRecord { name, version, json }) => {
            let value = [&version.to_be_bytes(), json.as_slice()].concat();
            vec![(keys::record(account, &name), Some(value))]
        }
        Entry::Rule(key, json) => vec![(keys::rule(&key), Some(json))],
    }
}

/// `None` for a key that holds metadata or an index.
pub(super) fn decode(key: &[u8], value: &[u8]) -> Result<Option<Entry>, StoreError> {
    if !keys::is_summed(key) || keys::is_index(key) {
        return Ok(None);
    }
    let damaged = || format!("`{}` cannot be read", key.escape_ascii());
    parse(key, value).map(Some).ok_or_else(|| StoreError::Damaged(damaged()))
}

fn parse(key: &[u8], value: &[u8]) -> Option<Entry> {
    Some(match str::from_utf8(key).ok()?.split_once('/')? {
        ("account", id) => {
            let Names { name, backend_name, claimed_names } = serde_json::from_slice(value).ok()?;
            Entry::Account(Account { id: id.parse().ok()?, name, backend_name, claimed_names })
        }
        ("name", name) => Entry::Name(name.to_owned(), Uuid::from_slice(value).ok()?),
        ("record", path) => {
            let ((account, name), (version, json)) =
                (path.split_once('/')?, value.split_first_chunk()?);
            let (name, version) = (name.to_owned(), u32::from_be_bytes(*version));
            Entry::Record(account.parse().ok()?, StoredRecord { name, version, json: json.into() })
        }
        ("rule", key) => Entry::Rule(key.to_owned(), value.into()),
        _ => return None,
    })
}
