//! The store of a single proxy: one sled tree.

mod database;
mod entries;
mod files;
mod format;
mod keys;
pub(crate) mod lock;
pub(crate) mod salvage;
mod snapshot;
mod sort;
pub(crate) mod swap;
mod tree;
mod witness;

use std::path::Path;

use uuid::Uuid;
use vestibule_api::runtime::{Account, StoredRecord, Writes};

use self::database::Database;
use crate::dump::Entry;
use crate::engine::{Engine, Result};
use crate::{Snapshot, Written};

pub(crate) struct Embedded {
    database: Database,
    /// The newcomer whose names are in memory, and perhaps not on the disk.
    unsaved_newcomer: Option<Uuid>,
}

impl Embedded {
    pub(crate) fn open(folder: &Path) -> Result<Self> {
        Ok(Self { database: Database::open(folder)?, unsaved_newcomer: None })
    }

    fn get(&self, key: &[u8]) -> Result<Option<Entry>> {
        let decode = |value: sled::IVec| entries::decode(key, &value);
        self.database.read()?.with(|db| db.get(key)?.map_or(Ok(None), decode))
    }

    /// What `pick` makes of the entries under a prefix.
    fn scan<T>(&self, prefix: &[u8], pick: impl Fn(Entry) -> Option<T>) -> Result<Vec<T>> {
        let mut picked = Vec::new();
        self.database.read()?.scan(prefix, |key, value| {
            picked.extend(entries::decode(key, value)?.and_then(&pick));
            Ok(())
        })?;
        Ok(picked)
    }

    fn keys_under(&self, prefix: &[u8]) -> Result<Vec<Vec<u8>>> {
        let mut keys = Vec::new();
        self.database.read()?.scan(prefix, |key, _| {
            keys.push(key.to_vec());
            Ok(())
        })?;
        Ok(keys)
    }

    fn put(&mut self, entries: impl IntoIterator<Item = Entry>) -> Result<()> {
        let mut changes = Vec::new();
        for entry in entries {
            if let Entry::Account(account) = &entry
                && let Some(known) = self.account(account.id)?
                && !known.name.eq_ignore_ascii_case(&account.name)
            {
                changes.push((keys::former_name(known.id, &known.name), Some(Vec::new())));
            }
            changes.extend(entries::encode(entry));
        }
        self.database.commit(changes)
    }
}

impl Engine for Embedded {
    fn recover(&mut self) -> Result<()> {
        if self.database.has_failed() {
            self.database.reopen()?;
            self.unsaved_newcomer = None;
        }
        Ok(())
    }

    fn account(&self, id: Uuid) -> Result<Option<Account>> {
        Ok(match self.get(&keys::account(id))? {
            Some(Entry::Account(account)) => Some(account),
            _ => None,
        })
    }

    fn holder_of(&self, name: &str) -> Result<Option<Uuid>> {
        Ok(match self.get(&keys::name(name))? {
            Some(Entry::Name(_, holder)) => Some(holder),
            _ => None,
        })
    }

    fn has_backend_name(&self, name: &str) -> Result<bool> {
        self.database.read()?.contains_key(keys::backend_name(name))
    }

    fn renamed(&self) -> Result<Vec<Account>> {
        let mut renamed = Vec::new();
        let differing = self.scan(keys::ACCOUNTS, |entry| match entry {
            Entry::Account(account) if account.name != account.backend_name => Some(account),
            _ => None,
        });
        for account in differing? {
            let is_still_theirs = self.holder_of(&account.name)? == Some(account.id);
            renamed.extend(is_still_theirs.then_some(account));
        }
        Ok(renamed)
    }

    fn admit(&mut self, account: Account) -> Result<Option<Account>> {
        let (id, name, known) = (account.id, &account.name, self.account(account.id)?);
        let is_new = known.is_none() || self.unsaved_newcomer == Some(id);
        if is_new || known.as_ref() != Some(&account) || self.holder_of(name)? != Some(id) {
            match self.put([Entry::Name(name.clone(), id), Entry::Account(account.clone())]) {
                Err(error) if is_new => {
                    self.unsaved_newcomer = self.unsaved_newcomer.or(Some(id));
                    return Err(error);
                }
                Err(error) => tracing::warn!(%error, "the new name of {name} is not noted yet"),
                Ok(()) => {}
            }
        }
        Ok(Some(account))
    }

    fn forget_names(&mut self, remains: &Account) -> Result<()> {
        let prefix = keys::former_name(remains.id, "");
        let former = self.keys_under(&prefix)?;
        let names = former.iter().map(|key| String::from_utf8_lossy(&key[prefix.len()..]).into());
        let mut changes = entries::encode(Entry::Account(remains.clone()));
        for name in names.chain(self.account(remains.id)?.map(|account| account.name)) {
            if self.holder_of(&name)? == Some(remains.id) {
                changes.extend(entries::encode(Entry::Name(name, Uuid::nil())));
            }
        }
        changes.extend(former.into_iter().map(|key| (key, None)));
        self.database.commit(changes)
    }

    fn records(&self, account: Uuid) -> Result<Vec<StoredRecord>> {
        self.scan(&keys::record(account, ""), |entry| match entry {
            Entry::Record(_, record) => Some(record),
            _ => None,
        })
    }

    fn write(&mut self, Writes { records, credits, collected }: &Writes) -> Result<Written> {
        let new = records.iter().chain(credits).map(|(id, it)| Entry::Record(*id, it.clone()));
        let gone = collected.iter().map(|(account, name)| (keys::record(*account, name), None));
        let changes = new.flat_map(entries::encode).chain(gone).collect();
        self.database.commit(changes).map(|()| Written::Done)
    }

    fn erase_records(&mut self, account: Uuid) -> Result<Written> {
        let keys = self.keys_under(&keys::record(account, ""))?.into_iter();
        self.database.commit(keys.map(|key| (key, None)).collect()).map(|()| Written::Done)
    }

    fn rules(&self) -> Result<Vec<(String, Vec<u8>)>> {
        self.scan(keys::RULES, |entry| match entry {
            Entry::Rule(key, json) => Some((key, json)),
            _ => None,
        })
    }

    fn set_rule(&mut self, key: &str, json: Option<&[u8]>) -> Result<()> {
        self.database.commit(vec![(keys::rule(key), json.map(Vec::from))])
    }

    fn snapshot(&mut self) -> Result<Snapshot> {
        self.database.snapshot()
    }
}
