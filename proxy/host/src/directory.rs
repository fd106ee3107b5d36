//! Everyone on the proxy, as other players' clients must know them.

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use parking_lot::Mutex;
use uuid::Uuid;
use vestibule_api::runtime::SessionId;
use vestibule_wire::{Accounts, Known, Profile, Renames, offline_uuid};

use crate::limits;

#[derive(Default)]
pub(crate) struct Directory {
    /// Keyed by the UUID that the backend derives from each backend name.
    entries: DashMap<Uuid, Entry>,
    /// From each account's own UUID to that one.
    backend_ids: DashMap<Uuid, Uuid>,
    renames: Mutex<Arc<Renames>>,
}

/// One connection's line in the directory. Once the account has logged in again it is stale,
/// and can change nothing.
#[derive(Clone, Copy)]
pub(crate) struct Listing {
    pub(crate) backend_id: Uuid,
    session: SessionId,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) profile: Arc<Profile>,
    pub(crate) whereabouts: Whereabouts,
    session: SessionId,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Whereabouts {
    Connecting,
    Backend(Arc<str>),
    Hosted,
    /// Since this time. The backend has yet to tell the others.
    Gone(Duration),
}

impl Directory {
    /// A second login takes over the whereabouts of the first, so that nobody sees it come and go.
    pub(crate) fn add(
        &self,
        session: SessionId,
        backend_name: &str,
        profile: Arc<Profile>,
    ) -> Listing {
        self.note_name(backend_name, &profile.name);
        let backend_id = offline_uuid(backend_name);
        let earlier = self.get(backend_id).is_some_and(|entry| entry.whereabouts.is_present());
        let whereabouts = if earlier { Whereabouts::Hosted } else { Whereabouts::Connecting };
        self.backend_ids.insert(profile.id, backend_id);
        self.entries.insert(backend_id, Entry { profile, whereabouts, session });
        Listing { backend_id, session }
    }

    pub(crate) fn note_name(&self, backend_name: &str, name: &str) {
        let mut renames = self.renames.lock();
        if !renames.knows(backend_name, name) {
            Arc::make_mut(&mut renames).note(backend_name, name);
        }
    }

    /// As they are now. Later renames do not change it.
    pub(crate) fn renames(&self) -> Arc<Renames> {
        self.renames.lock().clone()
    }

    /// Returns where they were, unless the listing is stale.
    pub(crate) fn move_to(
        &self,
        listing: Listing,
        whereabouts: Whereabouts,
    ) -> Option<Whereabouts> {
        let mut entry = self
            .entries
            .get_mut(&listing.backend_id)
            .filter(|entry| entry.session == listing.session)?;
        Some(std::mem::replace(&mut entry.whereabouts, whereabouts))
    }

    pub(crate) fn get(&self, backend_id: Uuid) -> Option<Entry> {
        self.entries.get(&backend_id).map(|entry| entry.clone())
    }

    pub(crate) fn present(&self) -> Vec<Entry> {
        self.entries
            .iter()
            .filter(|entry| entry.whereabouts.is_present())
            .map(|entry| entry.clone())
            .collect()
    }

    pub(crate) fn backend_id_of(&self, account: Uuid) -> Option<Uuid> {
        self.backend_ids.get(&account).map(|id| *id)
    }

    /// The accounts, for a client on this backend.
    pub(crate) fn seen_from<'a>(&'a self, backend: &'a str) -> impl Accounts {
        SeenFrom(self, backend)
    }

    pub(crate) fn tidy(&self, now: Duration) {
        self.entries.retain(|_, entry| !matches!(entry.whereabouts, Whereabouts::Gone(since) if now > since + limits::REMEMBERED));
        self.backend_ids.retain(|_, backend_id| self.entries.contains_key(backend_id));
    }
}

impl Whereabouts {
    pub(crate) fn is_present(&self) -> bool {
        matches!(self, Self::Backend(_) | Self::Hosted)
    }
}

struct SeenFrom<'a>(&'a Directory, &'a str);

impl Accounts for SeenFrom<'_> {
    /// A backend with forwarding knows an account by its own UUID.
    fn behind(&self, id: Uuid) -> Option<Known> {
        let Self(directory, here) = self;
        let entry = directory.get(id).or_else(|| directory.get(directory.backend_id_of(id)?))?;
        let is_here = matches!(&entry.whereabouts, Whereabouts::Backend(name) if **name == **here);
        Some(Known { hosted: entry.whereabouts.is_present() && !is_here, profile: entry.profile })
    }
}
