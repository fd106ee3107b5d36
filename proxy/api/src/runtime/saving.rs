//! Between the profiles in memory and the store, which one thread of the platform's owns.
//! Only that thread calls these, and it settles each batch before it does anything else.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use uuid::Uuid;

use super::transaction::Deal;
use super::{Profile, Runtime, StoredRecord};
use crate::Refusal;
use crate::record::{Tenure, Unsaved};

/// The account under which the store keeps what belongs to the whole server.
pub const SERVER_ACCOUNT: Uuid = Uuid::nil();

#[derive(Default)]
pub(super) struct Saving {
    /// A profile stays here while anything refers to it or it is unsaved, so that an account
    /// that returns at once finds its latest progress, and never has two copies.
    pub(super) held: BTreeMap<Uuid, Arc<Profile>>,
    pub(super) borrowed: Vec<(Uuid, Arc<Profile>)>,
    /// The transactions that no batch has yet.
    pub(super) deals: Vec<Deal>,
    /// The batch that may or may not have been written.
    in_doubt: Option<Batch>,
    pub(super) failing: bool,
}

/// Something to write, and then to hand to [`Runtime::saved`] or [`Runtime::put_back`].
#[must_use]
pub struct Batch {
    pub writes: Writes,
    /// Whether it has been tried before. If so, what has happened since is not in it.
    pub is_repeat: bool,
    taken: Vec<(Arc<Profile>, Unsaved)>,
    deals: Vec<Deal>,
}

/// What to write atomically and durably.
#[derive(Clone, Debug, Default)]
pub struct Writes {
    /// Of the accounts that this proxy holds, and of [`SERVER_ACCOUNT`].
    pub records: Vec<(Uuid, StoredRecord)>,
    /// New records of accounts that it need not hold.
    pub credits: Vec<(Uuid, StoredRecord)>,
    /// The names of credits to remove, from accounts that it holds.
    pub collected: Vec<(Uuid, String)>,
}

/// All that the store has not confirmed.
#[derive(Debug, Default)]
pub struct Backlog {
    /// The batch that it may have written all the same.
    pub in_doubt: Option<Unwritten>,
    /// What it has certainly not.
    pub later: Unwritten,
}

/// The contents of a batch.
#[derive(Debug, Default)]
pub struct Unwritten {
    pub writes: Writes,
    /// The accounts of each transaction, which are written together or not at all.
    pub parties: Vec<Vec<Uuid>>,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.in_doubt.is_none() && self.later.writes.is_empty()
    }
}

impl Batch {
    fn contents(&self) -> Unwritten {
        let parties = self.deals.iter().map(|deal| deal.accounts().collect());
        Unwritten { writes: self.writes.clone(), parties: parties.collect() }
    }
}

impl Writes {
    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.credits.is_empty() && self.collected.is_empty()
    }
}

impl Runtime {
    /// What must be written for the waiting transactions and the accounts that are leaving, or
    /// with `everything`, all progress. After a failure it is the same batch again, since only
    /// the store can tell whether that was written.
    pub fn take_unsaved(&self, everything: bool) -> Batch {
        let shared = Arc::clone(&self.registry().shared);
        let mut saving = self.saving.lock();
        if let Some(batch) = saving.in_doubt.take() {
            return batch;
        }
        let deals = std::mem::take(&mut saving.deals);
        let mut urgent = BTreeSet::from_iter(deals.iter().flat_map(Deal::accounts));
        let leaving = saving.held.iter().filter(|(_, profile)| profile.tenure() != Tenure::Held);
        urgent.extend(leaving.map(|(&account, _)| account));
        if !urgent.is_empty() {
            urgent.insert(SERVER_ACCOUNT);
        }
        let due = saving.held.iter().chain([(&SERVER_ACCOUNT, &shared)]);
        let due = due.filter(|(account, _)| everything || urgent.contains(account));
        let due = due.chain(saving.borrowed.iter().map(|(account, profile)| (account, profile)));
        let due = due.filter(|(_, profile)| !profile.is_saved());
        let due = Vec::from_iter(due.map(|(&id, it)| (id, Arc::clone(it), it.take_unsaved())));
        drop(saving);

        let (mut writes, mut taken) = (Writes::default(), Vec::new());
        for (account, profile, (unsaved, changed)) in due {
            for record in changed {
                match record.encode() {
                    Ok(encoded) => writes.records.push((account, encoded)),
                    Err(error) => tracing::error!(%account, %error, "progress was not saved"),
                }
            }
            let credits = unsaved.credits.iter().map(|credit| credit.encode(self.next_seed()));
            writes.credits.extend(credits.map(|credit| (account, credit)));
            writes.collected.extend(unsaved.collected.iter().map(|name| (account, name.clone())));
            taken.push((profile, unsaved));
        }
        Batch { writes, is_repeat: false, taken, deals }
    }

    pub fn saved(&self, mut batch: Batch, durable: bool) {
        let outcome = if durable { Ok(()) } else { Err(Refusal::Unconfirmed) };
        if !batch.writes.is_empty() {
            self.set_store_failing(!durable);
        }
        batch.deals.iter_mut().for_each(|deal| deal.settle(self, outcome.clone()));
        if !durable {
            self.saving.lock().in_doubt = Some(Batch { is_repeat: true, ..batch });
        }
    }

    /// The store has certainly not written it, because another proxy has overtaken some of it.
    pub fn put_back(&self, batch: Batch) {
        let mut saving = self.saving.lock();
        batch.taken.into_iter().for_each(|(profile, unsaved)| profile.put_back(unsaved));
        saving.deals.splice(..0, batch.deals);
    }

    /// A copy of all that is still to be written.
    pub fn backlog(&self) -> Backlog {
        let in_doubt = self.saving.lock().in_doubt.take();
        let later = self.take_unsaved(true);
        let backlog =
            Backlog { in_doubt: in_doubt.as_ref().map(Batch::contents), later: later.contents() };
        self.put_back(later);
        self.saving.lock().in_doubt = in_doubt;
        backlog
    }

    /// While it is, transactions are refused.
    pub fn set_store_failing(&self, failing: bool) {
        let mut saving = self.saving.lock();
        saving.failing = failing;
        for deal in saving.deals.iter_mut().filter(|_| failing) {
            deal.settle(self, Err(Refusal::Unconfirmed));
        }
    }
}
