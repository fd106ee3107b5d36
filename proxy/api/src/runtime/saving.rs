//! Between the profiles in memory and the store, which one thread of the platform's owns.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use uuid::Uuid;

use super::{ActorId, Mail, Profile, RecordError, Runtime, StoredRecord};
use crate::{Ledger, Outcome, Player, Refusal};

#[derive(Default)]
pub(super) struct Saving {
    /// A profile stays here while anything refers to it or it is unsaved, so that an account
    /// that returns at once finds its latest progress, and never has two copies.
    profiles: BTreeMap<Uuid, Arc<Profile>>,
    waiting: Vec<(Uuid, Confirmation)>,
    failing: bool,
}

type Confirmation = Box<dyn FnOnce(Outcome) -> (ActorId, Mail) + Send>;

/// Records to write atomically and durably, and then to hand to [`Runtime::saved`].
#[must_use]
pub struct Batch {
    pub records: Vec<(Uuid, StoredRecord)>,
    waiting: Vec<(Uuid, Confirmation)>,
}

impl Runtime {
    /// An account's profile, from memory or else from `load`.
    pub fn profile<E: From<RecordError>>(
        &self,
        account: Uuid,
        load: impl FnOnce() -> Result<Vec<StoredRecord>, E>,
    ) -> Result<Arc<Profile>, E> {
        if let Some(profile) = self.saving.lock().profiles.get(&account) {
            return Ok(Arc::clone(profile));
        }
        let profile = Arc::new(Profile::decode(&self.registry.records, &load()?)?);
        self.saving.lock().profiles.insert(account, Arc::clone(&profile));
        Ok(profile)
    }

    /// What must be written for the waiting transactions, or with `everything`, all progress.
    pub fn take_unsaved(&self, everything: bool) -> Batch {
        let mut saving = self.saving.lock();
        let waiting = std::mem::take(&mut saving.waiting);
        let urgent: BTreeSet<_> = waiting.iter().map(|(account, _)| *account).collect();
        let due = saving.profiles.iter().filter(|(id, _)| everything || urgent.contains(id));
        let due: Vec<_> = due.map(|(&id, profile)| (id, profile.take_unsaved())).collect();
        drop(saving);

        let mut records = Vec::new();
        for (account, changed) in due {
            match changed.iter().map(|record| record.encode()).collect::<Result<Vec<_>, _>>() {
                Ok(encoded) => records.extend(encoded.into_iter().map(|record| (account, record))),
                Err(error) => {
                    tracing::error!(%account, %error, "a record cannot be stored as JSON")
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
        for (_, confirm) in batch.waiting {
            let (to, mail) = confirm(if durable { Ok(()) } else { Err(Refusal::Unconfirmed) });
            self.post(to, mail);
        }
    }

    pub(crate) fn transact<T: Send + 'static>(
        &self,
        player: &Player,
        change: impl FnOnce(&mut Ledger<'_>) -> Result<T, Refusal>,
        confirm: impl FnOnce(Result<T, Refusal>) -> (ActorId, Mail) + Send + 'static,
    ) {
        match self.apply(player, change) {
            Ok(value) => {
                let confirm = Box::new(|durable: Outcome| confirm(durable.map(|()| value)));
                self.saving.lock().waiting.push((player.id(), confirm));
                self.platform.save_soon();
            }
            Err(refusal) => {
                let (to, mail) = confirm(Err(refusal));
                self.post(to, mail);
            }
        }
    }

    fn apply<T>(
        &self,
        player: &Player,
        change: impl FnOnce(&mut Ledger<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        if self.saving.lock().failing {
            return Err(Refusal::StoreUnavailable);
        }
        let mut ledger = player.ledger();
        let value = change(&mut ledger)?;
        ledger.commit();
        Ok(value)
    }
}
