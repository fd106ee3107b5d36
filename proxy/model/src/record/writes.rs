//! What the runtime hands to the store.

use uuid::Uuid;

use super::StoredRecord;

/// What to write atomically and durably.
#[derive(Clone, Debug, Default)]
pub struct Writes {
    /// Of the accounts that this proxy holds, and of [`SERVER_ACCOUNT`](super::SERVER_ACCOUNT).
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
    /// What it would write.
    pub writes: Writes,
    /// The accounts of each transaction, which are written together or not at all.
    pub parties: Vec<Vec<Uuid>>,
}

impl Backlog {
    /// Whether the store has confirmed everything.
    pub fn is_empty(&self) -> bool {
        self.in_doubt.is_none() && self.later.writes.is_empty()
    }
}

impl Writes {
    /// Whether there is nothing to write.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.credits.is_empty() && self.collected.is_empty()
    }
}
