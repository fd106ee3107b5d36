//! A batch as a journal holds it, and taking out what can no longer be written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use uuid::Uuid;
use vestibule_model::{SERVER_ACCOUNT, StoredRecord, Unwritten, Writes};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Changes {
    accounts: BTreeMap<Uuid, AccountChanges>,
    /// The accounts of each transaction.
    parties: Vec<Vec<Uuid>>,
}

#[derive(Default, Serialize, Deserialize)]
struct AccountChanges {
    records: Records,
    credits: Records,
    collected: Vec<String>,
}

/// The version and the JSON of each, by name.
type Records = BTreeMap<String, (u32, String)>;

impl Changes {
    pub(super) fn of(Unwritten { writes, parties }: &Unwritten) -> Self {
        let entry = |StoredRecord { name, version, json }: &StoredRecord| {
            [(name.clone(), (*version, String::from_utf8_lossy(json).into_owned()))]
        };
        let mut accounts = BTreeMap::<Uuid, AccountChanges>::new();
        for (account, record) in &writes.records {
            accounts.entry(*account).or_default().records.extend(entry(record));
        }
        for (account, credit) in &writes.credits {
            accounts.entry(*account).or_default().credits.extend(entry(credit));
        }
        for (account, name) in &writes.collected {
            accounts.entry(*account).or_default().collected.push(name.clone());
        }
        Self { accounts, parties: parties.clone() }
    }

    pub(super) fn writes(&self) -> Writes {
        let mut writes = Writes::default();
        for (&account, AccountChanges { records, credits, collected }) in &self.accounts {
            let stored = |(name, (version, json)): (&String, &(u32, String))| {
                let json = json.clone().into_bytes();
                (account, StoredRecord { name: name.clone(), version: *version, json })
            };
            writes.records.extend(records.iter().map(stored));
            writes.credits.extend(credits.iter().map(stored));
            writes.collected.extend(collected.iter().map(|name| (account, name.clone())));
        }
        writes
    }

    pub(super) fn is_empty(&self) -> bool {
        self.accounts.is_empty()
    }

    pub(super) fn followed_by(mut self, later: Self) -> Self {
        for (account, AccountChanges { records, credits, collected }) in later.accounts {
            let own = self.accounts.entry(account).or_default();
            own.records.extend(records);
            own.credits.extend(credits);
            own.collected.extend(collected);
        }
        self.parties.extend(later.parties);
        self
    }

    /// Takes out the accounts whose leases are lost, and all that had transactions with them,
    /// since half of one must not be written. Returns them.
    pub(super) fn remove_accounts(&mut self, is_held: impl Fn(Uuid) -> bool) -> Vec<String> {
        let lost = self.accounts.iter().filter(|&(&account, changes)| {
            account != SERVER_ACCOUNT && changes.needs_lease() && !is_held(account)
        });
        let mut pending = Vec::from_iter(lost.map(|(&account, _)| account));
        let mut removed = Vec::new();
        while let Some(account) = pending.pop() {
            removed.extend(self.accounts.remove(&account).map(|_| account.to_string()));
            pending.extend(self.parties.extract_if(.., |it| it.contains(&account)).flatten());
        }
        removed
    }

    /// Takes out these shared records, and returns the names of those that it had.
    pub(super) fn remove_shared(&mut self, stale: &[StoredRecord]) -> Vec<String> {
        let Some(shared) = self.accounts.get_mut(&SERVER_ACCOUNT) else { return Vec::new() };
        let removed = stale.iter().filter_map(|it| shared.records.remove_entry(&it.name));
        let removed = removed.map(|(name, _)| name).collect();
        if shared.records.is_empty() {
            self.accounts.remove(&SERVER_ACCOUNT);
        }
        removed
    }

    /// The accounts and the shared records that it changes.
    pub(super) fn subjects(mut self) -> Vec<String> {
        let shared = self.accounts.remove(&SERVER_ACCOUNT).unwrap_or_default().records;
        self.accounts.keys().map(Uuid::to_string).chain(shared.into_keys()).collect()
    }
}

impl AccountChanges {
    fn needs_lease(&self) -> bool {
        !self.records.is_empty() || !self.collected.is_empty()
    }
}
