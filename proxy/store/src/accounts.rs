//! Backend names. The backend derives everything about a player from their name, so each account
//! keeps the first one it was given, and no other account ever gets it.

use serde::{Deserialize, Serialize};
use uuid::Uuid;
use vestibule_api::runtime::Account;

use crate::{Store, StoreError, keys};

const MAX_NAME_LENGTH: usize = 16;

#[derive(Serialize, Deserialize)]
struct Names {
    /// What they were called when they last logged in.
    name: String,
    backend_name: String,
    claimed_names: Vec<String>,
}

impl Store {
    /// The account that a login as `name` would have, with a backend name if it is new.
    /// Nothing is written, so that someone who is then refused claims no name.
    pub fn prospect(&self, id: Uuid, name: &str) -> Result<Account, StoreError> {
        let (backend_name, mut claimed_names) = match self.account(id)? {
            Some(account) => (account.backend_name, account.claimed_names),
            None => (self.free_backend_name(id, name)?, Vec::new()),
        };
        if self.holder_of(name)?.is_none() {
            claimed_names.push(name.to_owned());
        }
        Ok(Account { id, name: name.to_owned(), backend_name, claimed_names })
    }

    /// Notes that an account has logged in as `name`. Its backend name is now its own for good.
    /// While the store is failing, it admits only accounts that have theirs already.
    pub fn admit(&mut self, id: Uuid, name: &str) -> Result<Account, StoreError> {
        let account = self.prospect(id, name)?;
        let is_new = self.account(id)?.is_none() || self.unsaved_newcomer == Some(id);
        if is_new || self.find(name)?.as_ref() != Some(&account) {
            match self.write_names(&account) {
                Err(error) if is_new => {
                    self.unsaved_newcomer = self.unsaved_newcomer.or(Some(id));
                    return Err(error);
                }
                Err(error) => tracing::warn!(%error, "the new name of {name} is not noted yet"),
                Ok(()) => {}
            }
        }
        Ok(account)
    }

    /// The account that last logged in as `name`, in any case.
    pub fn find(&self, name: &str) -> Result<Option<Account>, StoreError> {
        self.holder_of(name)?.map_or(Ok(None), |id| self.account(id))
    }

    /// The accounts whose present name is not their backend name. This reads every account.
    pub fn renamed(&self) -> Result<Vec<Account>, StoreError> {
        let mut renamed = Vec::new();
        for entry in self.database.read()?.scan_prefix(keys::name("")) {
            let (key, id) = entry?;
            let holder = Uuid::from_slice(&id).map_or(Ok(None), |id| self.account(id))?;
            renamed
                .extend(holder.filter(|a| a.name != a.backend_name && key == keys::name(&a.name)));
        }
        Ok(renamed)
    }

    fn write_names(&mut self, account: &Account) -> Result<(), StoreError> {
        let Account { id, name, backend_name, claimed_names } = account.clone();
        let mut batch = sled::Batch::default();
        batch.insert(keys::backend_name(&backend_name), id.as_bytes());
        batch.insert(keys::name(&name), id.as_bytes());
        let names = serde_json::to_vec(&Names { name, backend_name, claimed_names });
        batch.insert(keys::account(id), names.map_err(std::io::Error::from)?);
        self.database.commit(batch)
    }

    fn holder_of(&self, name: &str) -> Result<Option<Uuid>, StoreError> {
        Ok(self.database.read()?.get(keys::name(name))?.and_then(|id| Uuid::from_slice(&id).ok()))
    }

    /// The account with this UUID, if it has ever logged in.
    pub fn account(&self, id: Uuid) -> Result<Option<Account>, StoreError> {
        let Some(json) = self.database.read()?.get(keys::account(id))? else { return Ok(None) };
        let Names { name, backend_name, claimed_names } = serde_json::from_slice(&json)
            .map_err(|error| StoreError::Damaged(format!("account {id}: {error}")))?;
        Ok(Some(Account { id, name, backend_name, claimed_names }))
    }

    /// `name`, or else a variant like `name_4821`. The number comes from the UUID, so that nobody
    /// can aim for a variant that the backend already knows, perhaps as an operator.
    fn free_backend_name(&self, id: Uuid, name: &str) -> Result<String, StoreError> {
        let mut candidate = name.to_owned();
        let mut number = 1000 + id.as_u128() % 9000;
        while self.database.read()?.contains_key(keys::backend_name(&candidate))? {
            let suffix = format!("_{number}");
            let room = MAX_NAME_LENGTH.saturating_sub(suffix.len());
            candidate = name.chars().take(room).chain(suffix.chars()).collect();
            number += 1;
        }
        Ok(candidate)
    }
}
