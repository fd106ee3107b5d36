//! The name that the backend will know each account by.

use std::collections::{BTreeMap, BTreeSet};

use uuid::Uuid;
use vestibule_store::{Store, StoreError, name_variant};
use vestibule_wire::offline_uuid;

use super::lists::Lists;

pub(super) type Names = BTreeMap<Uuid, Name>;

pub(super) struct Name {
    pub(super) on_backend: String,
    pub(super) origin: Origin,
}

#[derive(PartialEq)]
pub(super) enum Origin {
    /// The proxy knows the account already, from a login or an earlier run.
    Store,
    /// Its own last name.
    Own,
    /// Another account has more right to this one.
    Taken(String),
    /// No list has its name. The account still gets its things, since it is known by its UUID.
    MadeUp,
}

impl Name {
    pub(super) fn offline_id(&self) -> Uuid {
        offline_uuid(&self.on_backend)
    }
}

/// Names every account that the lists name, and those of `needed`. Nothing is written.
pub(super) fn choose(
    lists: &Lists,
    needed: impl Iterator<Item = Uuid>,
    store: Option<&Store>,
) -> Result<Names, StoreError> {
    let named = lists.by_freshness().filter_map(|it| Some((it.account()?, Some(it.name()?))));
    let mut met = BTreeSet::new();
    let accounts = named.chain(needed.map(|id| (id, None))).filter(|(id, _)| met.insert(*id));

    let (mut names, mut pool, mut unlucky) = (Names::new(), Pool::new(store), Vec::new());
    for (id, own) in accounts {
        let stored = store.map(|store| store.account(id)).transpose()?.flatten();
        let (on_backend, origin) = match (stored, own) {
            (Some(account), _) => (account.backend_name, Origin::Store),
            (None, Some(own)) if pool.take(id, own)? => (own.to_owned(), Origin::Own),
            (None, _) => {
                unlucky.push((id, own));
                continue;
            }
        };
        names.insert(id, Name { on_backend, origin });
    }
    // These go last, so that no variant takes somebody's own name.
    for (id, own) in unlucky {
        let origin = own.map_or(Origin::MadeUp, |own| Origin::Taken(own.to_owned()));
        names.insert(id, Name { on_backend: pool.variant(id, own.unwrap_or("Player"))?, origin });
    }
    Ok(names)
}

/// The names that are free in the store, and in this plan. Case tells none apart.
struct Pool<'a> {
    store: Option<&'a Store>,
    planned: BTreeSet<String>,
}

impl<'a> Pool<'a> {
    fn new(store: Option<&'a Store>) -> Self {
        Self { store, planned: BTreeSet::new() }
    }

    /// A name that somebody goes by on the proxy is theirs, even if it is not their backend name.
    fn take(&mut self, id: Uuid, name: &str) -> Result<bool, StoreError> {
        let is_free = match self.store {
            Some(store) => {
                store.prospect(id, name)?.backend_name == name && store.find(name)?.is_none()
            }
            None => true,
        };
        Ok(is_free && self.planned.insert(name.to_ascii_lowercase()))
    }

    /// In the form that a newcomer to the proxy would get.
    fn variant(&mut self, id: Uuid, name: &str) -> Result<String, StoreError> {
        let mut attempt = 0;
        loop {
            let variant = name_variant(id, name, attempt);
            if self.take(id, &variant)? {
                return Ok(variant);
            }
            attempt += 1;
        }
    }
}
