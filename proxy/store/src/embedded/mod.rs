//! The store of a single proxy: one sled tree.

mod database;
mod entries;
mod format;
mod keys;
mod snapshot;
pub(crate) mod swap;

use std::path::Path;

use uuid::Uuid;
use vestibule_api::runtime::{Account, StoredRecord, Writes};

use self::database::{Change, Database};
use self::snapshot::Readers;
use crate::dump::Entry;
use crate::engine::{Engine, Result};
use crate::{Snapshot, Written};

pub(crate) struct Embedded {
    database: Database,
    readers: Readers,
    /// The newcomer whose names are in memory, and perhaps not on the disk.
    unsaved_newcomer: Option<Uuid>,
}

impl Embedded {
    pub(crate) fn open(folder: &Path) -> Result<Self> {
        swap::finish(folder)?;
        let database = Database::open(folder)?;
        Ok(Self { database, readers: Readers::default(), unsaved_newcomer: None })
    }

    fn get(&self, key: &[u8]) -> Result<Option<Entry>> {
        self.database.read()?.get(key)?.map_or(Ok(None), |value| entries::decode(key, &value))
    }

    /// What `pick` makes of the entries under a prefix.
    fn scan<T>(&self, prefix: &[u8], pick: impl Fn(Entry) -> Option<T>) -> Result<Vec<T>> {
        let mut picked = Vec::new();
        for pair in self.database.read()?.scan_prefix(prefix) {
            let (key, value) = pair?;
            picked.extend(entries::decode(&key, &value)?.and_then(&pick));
        }
        Ok(picked)
    }

    fn put(&mut self, entries: impl IntoIterator<Item = Entry>) -> Result<()> {
        self.commit(entries.into_iter().flat_map(entries::encode).collect())
    }

    fn commit(&mut self, changes: Vec<Change>) -> Result<()> {
        self.readers.preserve(self.database.read()?, &changes)?;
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
        Ok(self.database.read()?.contains_key(keys::backend_name(name))?)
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
        let orphans = self.scan(&keys::name(""), |entry| match entry {
            Entry::Name(name, id) if id == remains.id => Some(Entry::Name(name, Uuid::nil())),
            _ => None,
        })?;
        self.put(orphans.into_iter().chain([Entry::Account(remains.clone())]))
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
        self.commit(new.flat_map(entries::encode).chain(gone).collect()).map(|()| Written::Done)
    }

    fn erase_records(&mut self, account: Uuid) -> Result<Written> {
        let keys = self.database.read()?.scan_prefix(keys::record(account, "")).keys();
        let removals = keys.map(|key| Ok((key?.to_vec(), None))).collect::<Result<_>>()?;
        self.commit(removals).map(|()| Written::Done)
    }

    fn rules(&self) -> Result<Vec<(String, Vec<u8>)>> {
        self.scan(&keys::rule(""), |entry| match entry {
            Entry::Rule(key, json) => Some((key, json)),
            _ => None,
        })
    }

    fn set_rule(&mut self, key: &str, json: Option<&[u8]>) -> Result<()> {
        self.commit(vec![(keys::rule(key), json.map(Vec::from))])
    }

    fn snapshot(&mut self) -> Result<Snapshot> {
        Ok(self.readers.add(self.database.read()?.clone()))
    }
}
