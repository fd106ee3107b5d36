//! What the two stores have in common. [`Store`](crate::Store) says what each call promises.

use serde::{Deserialize, Serialize};
use uuid::Uuid;
use vestibule_api::runtime::{Account, StoredRecord, Writes};

use crate::{Exchange, Snapshot, StoreError};

pub(crate) type Result<T> = std::result::Result<T, StoreError>;

/// The defaults are those of a store that no other proxy can reach.
pub(crate) trait Engine: Send {
    fn recover(&mut self) -> Result<()>;

    fn account(&self, id: Uuid) -> Result<Option<Account>>;

    /// Who last logged in with a name, in any case. The nil UUID if they were erased.
    fn holder_of(&self, name: &str) -> Result<Option<Uuid>>;

    fn has_backend_name(&self, name: &str) -> Result<bool>;

    fn renamed(&self) -> Result<Vec<Account>>;

    /// Stores a prospect. Another proxy may have been quicker to claim its name, which the result
    /// shows, or to give its backend name away, which is `None`.
    fn admit(&mut self, prospect: Account) -> Result<Option<Account>>;

    /// Stores what is left of an account, and has no name lead to it.
    fn forget_names(&mut self, remains: &Account) -> Result<()>;

    fn records(&self, account: Uuid) -> Result<Vec<StoredRecord>>;

    fn write(&mut self, writes: &Writes) -> Result<Written>;

    fn erase_records(&mut self, account: Uuid) -> Result<Written>;

    fn rules(&self) -> Result<Vec<(String, Vec<u8>)>>;

    fn set_rule(&mut self, key: &str, json: Option<&[u8]>) -> Result<()>;

    fn snapshot(&mut self) -> Result<Snapshot>;

    fn lease(&mut self, _account: Uuid, _claim: Claim) -> Result<Option<Token>> {
        Ok(Some(Token::default()))
    }

    fn release(&mut self, _accounts: &[Uuid]) {}

    fn news(&mut self) -> Result<News> {
        Ok(News::default())
    }

    fn exchange(&self) -> Option<Exchange> {
        None
    }
}

/// A lease's fencing token. Each later lease of an account has a higher one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Token(pub(crate) i64);

/// How badly a lease is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    /// Only if nobody has it.
    IfFree,
    /// Whoever has it is asked to give it up.
    Insist,
}

/// What became of a write.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub enum Written {
    /// It is durable.
    Done,
    /// None of it was written: a lease was lost, or a shared record has changed.
    /// The [`News`] say which.
    Overtaken,
}

/// What other proxies have done.
#[derive(Debug, Default, PartialEq)]
pub struct News {
    /// The accounts whose leases they have taken from this one.
    pub lost: Vec<Uuid>,
    /// Those that they are waiting for.
    pub wanted: Vec<Uuid>,
    /// Every credit that is stored for an account that this one holds.
    pub credits: Vec<(Uuid, StoredRecord)>,
    /// The server's own records that they have changed.
    pub shared: Vec<StoredRecord>,
    /// Whether a rule has changed.
    pub has_new_rules: bool,
}
