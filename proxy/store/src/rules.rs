//! What the staff have decided: bans, mutes, ranks and the whitelist. Each rule is small and
//! stands alone, and belongs to no account's session, so anyone may change one at any time.

use crate::{Store, StoreError, keys};

impl Store {
    /// Every rule's key and JSON.
    pub fn rules(&self) -> Result<Vec<(String, Vec<u8>)>, StoreError> {
        let prefix = keys::rule("");
        let entries = self.database.read()?.scan_prefix(&prefix).map(|entry| {
            let (key, json) = entry?;
            Ok((String::from_utf8_lossy(&key[prefix.len()..]).into_owned(), json.to_vec()))
        });
        entries.collect()
    }

    /// Sets a rule, or with `None` removes it.
    pub fn set_rule(&mut self, key: &str, json: Option<&[u8]>) -> Result<(), StoreError> {
        let mut batch = sled::Batch::default();
        match json {
            Some(json) => batch.insert(keys::rule(key), json),
            None => batch.remove(keys::rule(key)),
        }
        self.database.commit(batch)
    }
}
