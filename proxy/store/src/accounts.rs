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
    /// Notes that an account has logged in as `name`, and gives it a backend name if it is new.
    pub fn admit(&self, id: Uuid, name: &str) -> Result<Account, StoreError> {
        let known = self.names(id)?;
        let backend_name = match &known {
            Some(names) => names.backend_name.clone(),
            None => self.free_name(name)?,
        };
        let names = Names { name: name.to_owned(), backend_name };
        if known.is_none_or(|known| known.name != name) || self.holder_of(name)? != Some(id) {
            let mut batch = sled::Batch::default();
            batch.insert(
                keys::account(id),
                serde_json::to_vec(&names).map_err(std::io::Error::from)?,
            );
            batch.insert(keys::backend_name(&names.backend_name), id.as_bytes());
            batch.insert(keys::name(name), id.as_bytes());
            self.commit(batch)?;
        }
        Ok(Account { id, name: names.name, backend_name: names.backend_name })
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
