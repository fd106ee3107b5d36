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
}

impl Store {
    /// The account that a login as `name` would have, with a backend name if it is new.
    /// Nothing is written, so that someone who is then refused claims no name.
    pub fn prospect(&self, id: Uuid, name: &str) -> Result<Account, StoreError> {
        let backend_name = match self.names(id)? {
            Some(names) => names.backend_name,
            None => self.free_name(name)?,
        };
        Ok(Account { id, name: name.to_owned(), backend_name })
    }

    /// Notes that an account has logged in as `name`. Its backend name is now its own for good.
    pub fn admit(&self, id: Uuid, name: &str) -> Result<Account, StoreError> {
        let account = self.prospect(id, name)?;
        if self.find(name)?.as_ref() != Some(&account) {
            let names = Names { name: name.to_owned(), backend_name: account.backend_name.clone() };
            let mut batch = sled::Batch::default();
            batch.insert(
                keys::account(id),
                serde_json::to_vec(&names).map_err(std::io::Error::from)?,
            );
            batch.insert(keys::backend_name(&names.backend_name), id.as_bytes());
            batch.insert(keys::name(name), id.as_bytes());
            self.commit(batch)?;
        }
        Ok(account)
    }

    /// The account that last logged in as `name`, in any case.
    pub fn find(&self, name: &str) -> Result<Option<Account>, StoreError> {
        let Some(id) = self.holder_of(name)? else { return Ok(None) };
        Ok(self.names(id)?.map(|Names { name, backend_name }| Account { id, name, backend_name }))
    }

    fn holder_of(&self, name: &str) -> Result<Option<Uuid>, StoreError> {
        Ok(self.db.get(keys::name(name))?.and_then(|id| Uuid::from_slice(&id).ok()))
    }

    fn names(&self, id: Uuid) -> Result<Option<Names>, StoreError> {
        let Some(json) = self.db.get(keys::account(id))? else { return Ok(None) };
        let names = serde_json::from_slice(&json);
        names.map(Some).map_err(|error| StoreError::Damaged(format!("account {id}: {error}")))
    }

    /// `name`, or else the first of `name_2`, `name_3` and so on that nobody has.
    fn free_name(&self, name: &str) -> Result<String, StoreError> {
        let mut candidate = name.to_owned();
        let mut number = 1u64;
        while self.db.contains_key(keys::backend_name(&candidate))? {
            number += 1;
            let suffix = format!("_{number}");
            let room = MAX_NAME_LENGTH.saturating_sub(suffix.len());
            candidate = name.chars().take(room).chain(suffix.chars()).collect();
        }
        Ok(candidate)
    }
}
