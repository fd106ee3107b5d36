use std::sync::Arc;

use uuid::Uuid;
use vestibule_model::{Account, Record};

use super::{Profile, Shared};

/// An account whose data the staff are erasing. See [`Module::erase`](crate::Module::erase).
pub struct Erasure<'a> {
    pub(crate) account: &'a Account,
    pub(crate) shared: &'a Arc<Profile>,
}

impl Erasure<'_> {
    /// The account's UUID.
    pub fn id(&self) -> Uuid {
        self.account.id
    }

    /// The name that it last logged in with.
    pub fn name(&self) -> &str {
        &self.account.name
    }

    /// A shared record to take it out of.
    pub fn shared<R: Record>(&self) -> Shared<R> {
        self.shared_named(R::NAME)
    }

    /// One of several shared records of a type, by the name that it was declared with.
    pub fn shared_named<R: Record>(&self, name: &str) -> Shared<R> {
        Shared::named(self.shared, name)
    }

    /// Every stored shared record whose name starts so, even if no module declares it now.
    pub fn shared_with_prefix<R: Record>(&self, prefix: &str) -> Vec<Shared<R>> {
        let names = self.shared.names().into_iter().filter(|name| name.starts_with(prefix));
        names.map(|name| Shared::named(self.shared, &name)).collect()
    }
}
