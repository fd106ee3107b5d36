//! Checking stored records against the modules' types, with no runtime.

use serde_json::Value;
use uuid::Uuid;
use vestibule_model::{SERVER_ACCOUNT, StoredRecord};
use vestibule_module::{Credit, RecordDecoders};

use super::Builder;

/// An unknown name this close to a known one is taken for a typo. One that is further off may be
/// another module's record, or a key that an earlier release had.
const MAX_TYPOS: usize = 2;

/// What reads each declared record.
pub struct RecordTypes {
    own: RecordDecoders,
    shared: RecordDecoders,
}

impl Builder {
    /// Those of the modules that have been added.
    pub fn record_types(&self) -> RecordTypes {
        let (own, shared) = (self.registry.records.clone(), self.registry.shared_records.clone());
        RecordTypes { own, shared }
    }
}

impl RecordTypes {
    /// Why a record could not be loaded. With `is_strict`, also what is misspelt in it.
    pub fn check(&self, id: Uuid, stored: &StoredRecord, is_strict: bool) -> Result<(), String> {
        let name = stored.name.as_str();
        let known = if id == SERVER_ACCOUNT { &self.shared } else { &self.own };
        if let Some(decode) = known.get(name) {
            let record = decode(Some(stored)).map_err(|error| error.to_string())?;
            let read = is_strict.then(|| record.encode(name).ok()).flatten();
            let json = |record: &StoredRecord| serde_json::from_slice(&record.json).ok();
            let read = read.filter(|it| it.version == stored.version && it.json != stored.json);
            let typo = read.and_then(|read| misspelt_key(&json(stored)?, &json(&read)?));
            return typo.map_or(Ok(()), |typo| Err(format!("the record `{name}` {typo}")));
        }
        if Credit::is_one(stored) {
            let credit = Credit::decode(stored).map(drop);
            return credit.ok_or_else(|| format!("the record {name:?} cannot be read"));
        }
        let meant = known.keys().find(|known| is_strict && is_typo(name, known));
        meant.map_or(Ok(()), |it| Err(format!("there is no record {name:?}; did you mean `{it}`?")))
    }
}

/// A key that reading has dropped, while one much like it has taken its default.
fn misspelt_key(written: &Value, read: &Value) -> Option<String> {
    match (written, read) {
        (Value::Array(written), Value::Array(read)) => {
            written.iter().zip(read).find_map(|(written, read)| misspelt_key(written, read))
        }
        (Value::Object(written), Value::Object(read)) => written.iter().find_map(|(key, value)| {
            if let Some(read) = read.get(key) {
                return misspelt_key(value, read);
            }
            let meant = read.keys().find(|it| !written.contains_key(*it) && is_typo(key, it))?;
            Some(format!("has no key {key:?}; did you mean `{meant}`?"))
        }),
        _ => None,
    }
}

fn is_typo(written: &str, known: &str) -> bool {
    strsim::osa_distance(&written.to_lowercase(), known) <= MAX_TYPOS
}
