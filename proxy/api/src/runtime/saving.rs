//! Between the profiles in memory and the store, which one thread of the platform's owns.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use uuid::Uuid;

use super::{Account, ActorId, Mail, Profile, RecordError, Runtime, SessionId, StoredRecord};
use crate::{Ledger, Outcome, Player, Refusal, tr};

/// The account under which the store keeps what belongs to the whole server.
pub const SERVER_ACCOUNT: Uuid = Uuid::nil();

#[derive(Default)]
pub(super) struct Saving {
    /// A profile stays here while anything refers to it or it is unsaved, so that an account
    /// that returns at once finds its latest progress, and never has two copies.
    profiles: BTreeMap<Uuid, Arc<Profile>>,
    /// The accounts of the transactions that are waiting.
    urgent: BTreeSet<Uuid>,
    waiting: Vec<Callback<Outcome>>,
    failing: bool,
}

/// Turns a result into mail for the module or world that waits for it.
type Callback<T> = Box<dyn FnOnce(T) -> (ActorId, Mail) + Send>;

/// Records to write atomically and durably, and then to hand to [`Runtime::saved`].
#[must_use]
pub struct Batch {
    pub records: Vec<(Uuid, StoredRecord)>,
    waiting: Vec<Callback<Outcome>>,
}

/// A module's search for an account that is not connected, to hand to [`Runtime::found`].
pub struct Search {
    pub name: String,
    then: Callback<Result<Player, Refusal>>,
}

impl Runtime {
    /// Loads the records of [`SERVER_ACCOUNT`]. Due before the modules start.
    pub fn load_shared(&self, stored: &[StoredRecord]) -> Result<(), RecordError> {
        let registry = self.registry();
        registry.shared.load(&registry.shared_records, stored)?;
        self.saving.lock().profiles.insert(SERVER_ACCOUNT, Arc::clone(&registry.shared));
        Ok(())
    }

    /// An account's profile, from memory or else from `load`.
    pub fn profile<E: From<RecordError>>(
        &self,
        account: Uuid,
        load: impl FnOnce() -> Result<Vec<StoredRecord>, E>,
    ) -> Result<Arc<Profile>, E> {
        if let Some(profile) = self.saving.lock().profiles.get(&account) {
            return Ok(Arc::clone(profile));
        }
        let profile = Arc::<Profile>::default();
        let stored = load()?;
        profile.load(&self.registry().records, &stored)?;
        self.saving.lock().profiles.insert(account, Arc::clone(&profile));
        Ok(profile)
    }

    /// What must be written for the waiting transactions, or with `everything`, all progress.
    pub fn take_unsaved(&self, everything: bool) -> Batch {
        let mut saving = self.saving.lock();
        let waiting = std::mem::take(&mut saving.waiting);
        let urgent = std::mem::take(&mut saving.urgent);
        // After a failed write, one half of a payment must not be written without the other.
        let everything = everything || saving.failing;
        let due = saving.profiles.iter().filter(|(id, _)| everything || urgent.contains(id));
        let due: Vec<_> = due.map(|(&id, profile)| (id, profile.take_unsaved())).collect();
        drop(saving);

        let mut records = Vec::new();
        for (account, changed) in due {
            for record in changed {
                match record.encode() {
                    Ok(encoded) => records.push((account, encoded)),
                    Err(error) => tracing::error!(%account, %error, "progress was not saved"),
                }
            }
        }
        Batch { records, waiting }
    }

    pub fn saved(&self, batch: Batch, durable: bool) {
        let mut saving = self.saving.lock();
        if !batch.records.is_empty() {
            saving.failing = !durable;
        }
        for (account, record) in batch.records.iter().filter(|_| !durable) {
            if let Some(profile) = saving.profiles.get(account) {
                profile.mark_unsaved(&record.name);
            }
        }
        saving.profiles.retain(|_, profile| Arc::strong_count(profile) > 1 || !profile.is_saved());
        drop(saving);
        for confirm in batch.waiting {
            self.reply(confirm, if durable { Ok(()) } else { Err(Refusal::Unconfirmed) });
        }
    }

    pub fn found(&self, search: Search, found: Result<Option<(Account, Arc<Profile>)>, Refusal>) {
        let nobody = || tr!("vestibule.command.never-joined", typed = search.name.as_str()).into();
        let found = found.and_then(|found| found.ok_or_else(nobody)).map(|(account, profile)| {
            let player = self.player(SessionId::NONE, account, profile);
            player.set_offline();
            player
        });
        self.reply(search.then, found);
    }

    pub(crate) fn find_player(
        &self,
        name: &str,
        then: impl FnOnce(Result<Player, Refusal>) -> (ActorId, Mail) + Send + 'static,
    ) {
        let online = self.players().into_iter().find(|p| p.name().eq_ignore_ascii_case(name));
        if let Some(player) = online {
            return self.reply(then, Ok(player));
        }
        let search = Search { name: name.to_owned(), then: Box::new(then) };
        if let Err(search) = self.platform.search(search) {
            self.reply(search.then, Err(Refusal::StoreUnavailable));
        }
    }

    pub(crate) fn transact<T: Send + 'static, const N: usize>(
        &self,
        players: [&Player; N],
        change: impl FnOnce(&mut [Ledger<'_>; N]) -> Result<T, Refusal>,
        confirm: impl FnOnce(Result<T, Refusal>) -> (ActorId, Mail) + Send + 'static,
    ) {
        let accounts = BTreeSet::from(players.map(Player::id));
        if accounts.len() < N {
            return self.reply(confirm, Err(tr!("vestibule.refusal.yourself").into()));
        }
        if self.saving.lock().failing {
            return self.reply(confirm, Err(Refusal::StoreUnavailable));
        }
        // Locked in one order, or two players who pay each other could wait for ever.
        let mut in_order = players;
        in_order.sort_by_key(|player| player.id());
        let _locks = in_order.map(Player::ledger);

        let mut ledgers = players.map(Player::ledger);
        let changed = change(&mut ledgers);
        match changed.and_then(|value| ledgers.iter().try_for_each(Ledger::check).map(|()| value)) {
            Err(refusal) => self.reply(confirm, Err(refusal)),
            Ok(value) => {
                // Under this lock, so that one batch takes all of the change.
                let mut saving = self.saving.lock();
                ledgers.into_iter().for_each(Ledger::commit);
                saving.urgent.extend(accounts.into_iter().chain([SERVER_ACCOUNT]));
                saving.waiting.push(Box::new(|durable| confirm(durable.map(|()| value))));
                drop(saving);
                self.platform.save_soon();
            }
        }
    }

    pub(crate) fn reply<T>(&self, callback: impl FnOnce(T) -> (ActorId, Mail), result: T) {
        let (to, mail) = callback(result);
        self.post(to, mail);
    }
}
