//! Finding every fault in a file before anything is replaced.

use std::collections::BTreeMap;

use uuid::Uuid;
use vestibule_model::StoredRecord;

use super::{Rules, Source};
use crate::dump::{Entry, Integrity, Reader};
use crate::error::Result;
use crate::fingerprints::Fingerprints;
use crate::{EntryCounts, StoreError};

/// Knows what records and rules should hold, which the store does not.
pub trait Validator {
    /// Why the record could not be loaded. With `is_strict`, also what is misspelt in it.
    fn record(&self, account: Uuid, record: &StoredRecord, is_strict: bool) -> Result<(), String>;

    /// The same, for a rule.
    fn rule(&self, key: &str, json: &[u8], is_strict: bool) -> Result<(), String>;
}

/// Something that only one line may have. Names are in lower case.
#[derive(Clone, Hash, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub(super) enum Key {
    #[strum(to_string = "the account {0}")]
    Account(Uuid),
    #[strum(to_string = "the backend name {0:?}")]
    BackendName(String),
    #[strum(to_string = "the claimed name {0:?}")]
    Claim(String),
    #[strum(to_string = "the name {0:?}")]
    Name(String),
    #[strum(to_string = "the record {1:?} of {0}")]
    Record(Uuid, String),
    #[strum(to_string = "the rule {0:?}")]
    Rule(String),
}

/// A file that can be loaded.
pub(super) struct Checked {
    pub(super) keys: Fingerprints,
    pub(super) rules: Rules,
    pub(super) counts: EntryCounts,
    pub(super) integrity: Integrity,
    /// Claimed names with no line, which the next to log in with them would claim too.
    pub(super) unlisted_names: Vec<(String, Uuid)>,
}

pub(super) fn check(source: &Source<'_>) -> Result<Checked> {
    let (mut keys, mut rules) = (Vec::new(), Rules::new());
    let reader = source.visit("Checking", |entry, reader| {
        validate(source, &entry, false).map_err(|cause| reader.fault(cause))?;
        keys.extend(Key::all_of(&entry).iter().map(Fingerprints::of));
        rules.extend(entry.try_as_rule());
        Ok(())
    })?;
    let Reader { counts, integrity, .. } = reader;
    let integrity = integrity.expect("it was read to its end");
    let (keys, mut unlisted_names) = (Fingerprints::from(keys), Vec::new());
    // What we wrote is restored as it is, even if this release would find it odd.
    if integrity != Integrity::Intact {
        unlisted_names = check_edits(source, &keys)?;
    }
    match integrity {
        Integrity::Changed(cause) if !source.is_edited => Err(StoreError::Changed(cause)),
        integrity => Ok(Checked { keys, rules, counts, integrity, unlisted_names }),
    }
}

fn check_edits(source: &Source<'_>, keys: &Fingerprints) -> Result<Vec<(String, Uuid)>> {
    let repeated = Fingerprints::from(Vec::from_iter(keys.repeated()));
    let (mut first_lines, mut unlisted_names) = (BTreeMap::new(), Vec::new());
    source.visit("Comparing", |entry, reader| {
        validate(source, &entry, true).map_err(|cause| reader.fault(cause))?;
        for key in Key::all_of(&entry).into_iter().filter(|key| repeated.contains(key)) {
            if let Some(first) = first_lines.insert(key.clone(), reader.line) {
                return Err(reader.fault(format!("line {first} has {key} already")));
            }
        }
        match entry {
            Entry::Name(_, id) | Entry::Record(id, _)
                if !id.is_nil() && !keys.contains(Key::Account(id)) =>
            {
                return Err(reader.fault(format!("no line has the account {id}")));
            }
            Entry::Account(account) => {
                let claims = account.claimed_names.iter().map(|name| name.to_ascii_lowercase());
                let unlisted = claims.filter(|name| !keys.contains(Key::Name(name.clone())));
                unlisted_names.extend(unlisted.map(|name| (name, account.id)));
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(unlisted_names)
}

fn validate(source: &Source<'_>, entry: &Entry, is_strict: bool) -> Result<(), String> {
    match (source.validator, entry) {
        (Some(known), Entry::Record(account, record)) => known.record(*account, record, is_strict),
        (Some(known), Entry::Rule(key, json)) => known.rule(key, json, is_strict),
        _ => Ok(()),
    }
}

impl Key {
    fn all_of(entry: &Entry) -> Vec<Self> {
        match entry {
            Entry::Account(account) => {
                let backend_name = Self::BackendName(account.backend_name.to_ascii_lowercase());
                let claims = account.claimed_names.iter();
                let claims = claims.map(|name| Self::Claim(name.to_ascii_lowercase()));
                [Self::Account(account.id), backend_name].into_iter().chain(claims).collect()
            }
            Entry::Name(name, _) => vec![Self::Name(name.clone())],
            Entry::Record(account, record) => vec![Self::Record(*account, record.name.clone())],
            Entry::Rule(key, _) => vec![Self::Rule(key.clone())],
        }
    }
}
