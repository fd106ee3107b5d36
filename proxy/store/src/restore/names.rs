//! The names that were given out after a file was written. The backend and the config files do
//! not go back in time with the store, so whoever got one of them anew would get what it holds.
//!
//! What the file says stands, and what it does not know is added.

use std::collections::{BTreeMap, BTreeSet};

use uuid::Uuid;
use vestibule_model::Account;

use super::check::Key;
use crate::dump::Entry;
use crate::fingerprints::Fingerprints;

/// Names are in lower case where they are keys.
#[derive(Default)]
pub(super) struct LaterNames {
    /// The accounts that the file lacks.
    newcomers: BTreeMap<Uuid, Account>,
    backend_names: BTreeSet<String>,
    /// The file's own accounts, with only the names that they have claimed since.
    renamed: BTreeMap<Uuid, Account>,
    claims: BTreeMap<String, Uuid>,
    holders: BTreeMap<String, Uuid>,
    /// Those whose backend name cannot be kept, since the file says otherwise.
    pub(super) displaced: BTreeMap<Uuid, Account>,
}

impl LaterNames {
    /// The first to speak of something is believed. An account comes before the names that it holds.
    pub(super) fn learn(&mut self, file: &Fingerprints, entry: Entry) {
        match entry {
            Entry::Account(account) => self.learn_account(file, account),
            Entry::Name(name, holder) => {
                let is_newcomer = self.newcomers.contains_key(&holder);
                if is_newcomer || !is_in_file(file, &name) {
                    let exists = is_newcomer || file.contains(Key::Account(holder));
                    self.holders.entry(name).or_insert(if exists { holder } else { Uuid::nil() });
                }
            }
            Entry::Record(..) | Entry::Rule(..) => {}
        }
    }

    fn learn_account(&mut self, file: &Fingerprints, mut account: Account) {
        let (id, backend_name) = (account.id, account.backend_name.to_ascii_lowercase());
        let is_known = file.contains(Key::Account(id)) || self.newcomers.contains_key(&id);
        let is_taken = file.contains(Key::BackendName(backend_name.clone()))
            || self.backend_names.contains(&backend_name);
        account.claimed_names.retain(|name| {
            let name = name.to_ascii_lowercase();
            let is_free = !is_in_file(file, &name)
                && !self.claims.contains_key(&name)
                && !self.holders.contains_key(&name);
            if is_free {
                self.claims.insert(name, if is_taken && !is_known { Uuid::nil() } else { id });
            }
            is_free
        });
        if is_known != is_taken {
            self.displaced.entry(id).or_insert_with(|| account.clone());
        }
        if !is_known && !is_taken {
            self.displaced.remove(&id);
            self.backend_names.insert(backend_name);
            self.newcomers.insert(id, account);
        } else if is_known && !account.claimed_names.is_empty() {
            match self.newcomers.get_mut(&id).or(self.renamed.get_mut(&id)) {
                Some(known) => known.claimed_names.append(&mut account.claimed_names),
                None => drop(self.renamed.insert(id, account)),
            }
        }
    }

    pub(super) fn newcomers(&self) -> usize {
        self.newcomers.len()
    }

    /// One of the file's entries, brought up to date. `None` if [`Self::additions`] replaces it.
    pub(super) fn update(&self, entry: Entry) -> Option<Entry> {
        match entry {
            Entry::Account(mut account) => {
                if let Some(later) = self.renamed.get(&account.id) {
                    account.claimed_names.extend_from_slice(&later.claimed_names);
                    if later.claimed_names.contains(&later.name) {
                        account.name.clone_from(&later.name);
                    }
                }
                Some(Entry::Account(account))
            }
            Entry::Name(name, _) if self.holders.contains_key(&name) => None,
            entry => Some(entry),
        }
    }

    pub(super) fn additions(&self) -> impl Iterator<Item = Entry> {
        let claims = self.claims.iter().filter(|(name, _)| !self.holders.contains_key(*name));
        let names = claims.chain(&self.holders).map(|(name, id)| Entry::Name(name.clone(), *id));
        self.newcomers.values().cloned().map(Entry::Account).chain(names)
    }
}

fn is_in_file(file: &Fingerprints, name: &str) -> bool {
    file.contains(Key::Name(name.to_owned())) || file.contains(Key::Claim(name.to_owned()))
}
