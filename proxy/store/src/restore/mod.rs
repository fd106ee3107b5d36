//! Replacing all that a store holds with what a file says.

mod check;
mod names;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use uuid::Uuid;
use vestibule_model::Account;

pub use self::check::Validator;
use self::check::{Checked, check};
use self::names::LaterNames;
use crate::dump::{Entry, Integrity, Reader};
use crate::embedded::lock::Lock;
use crate::embedded::salvage::{self, Salvage};
use crate::embedded::swap::ReplacementStore;
use crate::engine::Engine;
use crate::error::Result;
use crate::postgres::Postgres;
use crate::{Backups, DatabaseUrl, EntryCounts, Location, Snapshot, StoreError};

type Rules = BTreeMap<String, Vec<u8>>;

/// A backup or an export, and how to read it.
pub struct Source<'a> {
    /// Where it is.
    pub path: &'a Path,
    /// Whether its count and its checksum may be wrong.
    pub is_edited: bool,
    /// Without one, any JSON will do.
    pub validator: Option<&'a dyn Validator>,
    /// Hears what is being done, and how many percent of it is, after each entry.
    pub progress: &'a dyn Fn(&'static str, u64),
}

/// What a restore did.
#[derive(Debug)]
pub struct Restored {
    /// What the file holds.
    pub counts: EntryCounts,
    /// Whether its checksum has shown it to be as it was written.
    pub is_intact: bool,
    /// What the store held before, if anything: an export, or its folder if that was damaged.
    pub replaced: Option<PathBuf>,
    /// The number of accounts that the file lacks, and that keep their names.
    pub newcomers: usize,
    /// Accounts with the backend name that they had, where the file says otherwise.
    pub displaced: Vec<Account>,
    /// The rules that it changed.
    pub rule_changes: Vec<RuleChange>,
    /// Whether those are all. They may not be if the store was damaged or gone.
    pub knows_all_changes: bool,
}

/// A rule that a restore added, changed or removed.
#[derive(Debug, PartialEq)]
pub struct RuleChange {
    /// The rule's key.
    pub key: String,
    /// Its JSON before the restore.
    pub before: Option<Vec<u8>>,
    /// Its JSON now.
    pub after: Option<Vec<u8>>,
    /// The name of the account whose UUID ends the key.
    pub player: Option<String>,
    /// Whether the file has that account.
    pub is_player_in_file: bool,
}

/// What to do with a store that holds something.
#[derive(Clone, Copy, PartialEq)]
enum Occupied {
    Refuse,
    Replace,
}

/// A restore that is under way.
struct Restore<'a> {
    source: &'a Source<'a>,
    backups: &'a Backups,
    occupied: Occupied,
    file: Checked,
    later: LaterNames,
    /// The latest that are known.
    former_rules: Option<Rules>,
    /// The export of a store that was whole and not empty.
    replaced: Option<PathBuf>,
}

impl Location {
    /// Fills an empty store from an export. No proxy may be running on it.
    pub fn import(&self, source: &Source<'_>, backups: &Backups) -> Result<Restored> {
        self.replace(source, backups, Occupied::Refuse)
    }

    /// Makes the store what a backup or an export says, even if it is damaged. Names that were
    /// given out since stay with their accounts. No proxy may be running on it.
    pub fn restore(&self, source: &Source<'_>, backups: &Backups) -> Result<Restored> {
        self.replace(source, backups, Occupied::Replace)
    }

    fn replace(
        &self,
        source: &Source<'_>,
        backups: &Backups,
        occupied: Occupied,
    ) -> Result<Restored> {
        let (file, later) = (check(source)?, LaterNames::default());
        let restore =
            Restore { source, backups, occupied, file, later, former_rules: None, replaced: None };
        match self {
            Self::Embedded(folder) => restore.into_folder(folder),
            Self::Database(url) => restore.into_database(url),
        }
    }
}

impl Restore<'_> {
    fn into_database(mut self, url: &DatabaseUrl) -> Result<Restored> {
        let mut database = Postgres::connect(url)?;
        let replacement = database.begin_replacement()?;
        self.keep(|| database.snapshot().map(Snapshot::quoting_damage))?;
        self.load(|entries| replacement.complete(entries)).map(|(restored, ())| restored)
    }

    fn into_folder(mut self, folder: &Path) -> Result<Restored> {
        let lock = Lock::take(folder)?;
        let is_damaged = match self.keep_folder(&lock) {
            Ok(()) => false,
            Err(error @ StoreError::InUse) => return Err(error),
            Err(error) if self.occupied == Occupied::Refuse => return Err(error),
            Err(_) => true,
        };
        let source = self.source;
        let progress = |done, total| source.report("Writing", done, total);
        let (restored, successor) = self.load(|it| ReplacementStore::build(&lock, it, progress))?;
        let replaced = successor.take_over(is_damaged)?.or(restored.replaced);
        Ok(Restored { replaced, ..restored })
    }

    fn keep_folder(&mut self, lock: &Lock) -> Result<()> {
        let Some(mut old) = Salvage::open(lock)? else { return Ok(()) };
        old.check().and_then(|()| self.keep(|| old.snapshot())).inspect_err(|_| {
            if self.occupied == Occupied::Replace {
                self.salvage(&old);
            }
        })
    }

    /// Exports what is about to be replaced, and learns from it.
    fn keep(&mut self, mut snapshot: impl FnMut() -> Result<Snapshot>) -> Result<()> {
        match (snapshot()?.0.next(), self.occupied) {
            (None, _) => return Ok(()),
            (Some(_), Occupied::Refuse) => return Err(StoreError::NotEmpty),
            (Some(_), Occupied::Replace) => (self.source.progress)("Saving the old store", 0),
        }
        let replaced = self.backups.add_kept("replaced", snapshot()?)?;
        self.former_rules = Some(self.learn_from(&replaced)?);
        self.replaced = Some(replaced);
        Ok(())
    }

    fn salvage(&mut self, old: &Salvage) {
        for prefix in [salvage::ACCOUNTS, salvage::NAMES] {
            old.scan(prefix, |entry| self.later.learn(&self.file.keys, entry));
        }
        let mut rules = Rules::new();
        let is_all = old.scan(salvage::RULES, |entry| rules.extend(entry.try_as_rule()));
        self.former_rules = is_all.then_some(rules);
    }

    /// Learns the names in another file, and returns its rules.
    fn learn_from(&mut self, path: &Path) -> Result<Rules> {
        let mut rules = Rules::new();
        for entry in Reader::open(path)? {
            match entry? {
                Entry::Rule(key, json) => drop(rules.insert(key, json)),
                entry => self.later.learn(&self.file.keys, entry),
            }
        }
        Ok(rules)
    }

    /// For what the store did not say, since it was damaged, gone or out of date.
    fn learn_from_backups(&mut self) {
        self.backups.logged_accounts(|account| {
            let name = Entry::Name(account.name.to_ascii_lowercase(), account.id);
            for entry in [Entry::Account(account), name] {
                self.later.learn(&self.file.keys, entry);
            }
        });
        let newest = self.backups.newest().map(|(_, path)| path);
        let is_another = |path: &PathBuf| path.file_name() != self.source.path.file_name();
        if let Some(newest) = newest.filter(is_another).filter(|_| self.replaced.is_none()) {
            let rules = self.learn_from(&newest).ok();
            let is_later = Backups::time_of(self.source.path).is_some();
            self.former_rules = self.former_rules.take().or(rules.filter(|_| is_later));
        }
    }

    fn load<T>(
        mut self,
        fill: impl FnOnce(&mut dyn Iterator<Item = Result<Entry>>) -> Result<T>,
    ) -> Result<(Restored, T)> {
        self.learn_from_backups();
        let Self { source, file, later, former_rules, replaced, .. } = self;
        let Checked { keys, rules, counts, integrity, unlisted_names } = file;
        let mut rule_changes =
            former_rules.map_or_else(Vec::new, |former| changes(&former, &rules));
        let mut players = BTreeMap::new();
        for change in &mut rule_changes {
            players.extend(change.account().map(|id| (id, None)));
            change.is_player_in_file =
                change.account().is_some_and(|id| keys.contains(check::Key::Account(id)));
        }
        drop(keys);

        let mut reader = Reader::open(source.path)?;
        let read = std::iter::from_fn(|| source.next("Loading", &mut reader));
        let unlisted = unlisted_names.into_iter().map(|(name, id)| Ok(Entry::Name(name, id)));
        let updated =
            read.chain(unlisted).filter_map(|it| it.map(|it| later.update(it)).transpose());
        let filled = fill(&mut updated.chain(later.additions().map(Ok)).inspect(|entry| {
            if let Ok(Entry::Account(account)) = entry
                && let Some(name) = players.get_mut(&account.id)
            {
                *name = Some(account.name.clone());
            }
        }))?;

        for change in &mut rule_changes {
            change.player = change.account().and_then(|id| players.get(&id)?.clone());
        }
        let restored = Restored {
            counts,
            is_intact: integrity == Integrity::Intact,
            knows_all_changes: replaced.is_some(),
            replaced,
            newcomers: later.newcomers(),
            displaced: later.displaced.into_values().collect(),
            rule_changes,
        };
        Ok((restored, filled))
    }
}

fn changes(before: &Rules, after: &Rules) -> Vec<RuleChange> {
    let keys = BTreeSet::from_iter(before.keys().chain(after.keys()));
    let change = |key: &String| RuleChange {
        key: key.clone(),
        before: before.get(key).cloned(),
        after: after.get(key).cloned(),
        player: None,
        is_player_in_file: false,
    };
    keys.into_iter().filter(|key| before.get(*key) != after.get(*key)).map(change).collect()
}

impl RuleChange {
    fn account(&self) -> Option<Uuid> {
        self.key.split_once('/')?.1.parse().ok()
    }
}

impl<'a> Source<'a> {
    /// A file that is as it was written.
    pub fn new(path: &'a Path) -> Self {
        Self { path, is_edited: false, validator: None, progress: &|_, _| {} }
    }

    fn visit(
        &self,
        doing: &'static str,
        mut visit: impl FnMut(Entry, &Reader) -> Result<()>,
    ) -> Result<Reader> {
        let mut reader = Reader::open(self.path)?;
        while let Some(entry) = self.next(doing, &mut reader) {
            visit(entry?, &reader)?;
        }
        Ok(reader)
    }

    fn next(&self, doing: &'static str, reader: &mut Reader) -> Option<Result<Entry>> {
        let entry = reader.next();
        self.report(doing, reader.bytes, reader.size);
        entry
    }

    fn report(&self, doing: &'static str, done: u64, total: u64) {
        (self.progress)(doing, done * 100 / total.max(done).max(1));
    }
}
