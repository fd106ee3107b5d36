//! Everyone on the proxy, as other players' clients must know them.

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use uuid::Uuid;
use vestibule_api::runtime::SessionId;
use vestibule_wire::{Accounts, Known, Profile, offline_uuid};

use crate::limits;

/// Keyed by the UUID that the backend derives from each backend name.
#[derive(Default)]
pub(crate) struct Directory(DashMap<Uuid, Entry>);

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Whereabouts {
    Connecting,
    Backend,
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
        let backend_id = offline_uuid(backend_name);
        let earlier = self.get(backend_id).is_some_and(|entry| entry.whereabouts.is_present());
        let whereabouts = if earlier { Whereabouts::Hosted } else { Whereabouts::Connecting };
        self.0.insert(backend_id, Entry { profile, whereabouts, session });
        Listing { backend_id, session }
    }

    /// Returns where they were, unless the listing is stale.
    pub(crate) fn move_to(
        &self,
        listing: Listing,
        whereabouts: Whereabouts,
    ) -> Option<Whereabouts> {
        let mut entry =
            self.0.get_mut(&listing.backend_id).filter(|entry| entry.session == listing.session)?;
        Some(std::mem::replace(&mut entry.whereabouts, whereabouts))
    }

    pub(crate) fn get(&self, backend_id: Uuid) -> Option<Entry> {
        self.0.get(&backend_id).map(|entry| entry.clone())
    }

    pub(crate) fn present(&self) -> Vec<Entry> {
        self.0
            .iter()
            .filter(|entry| entry.whereabouts.is_present())
            .map(|entry| entry.clone())
            .collect()
    }

    pub(crate) fn backend_id_of(&self, account: Uuid) -> Option<Uuid> {
        self.0.iter().find(|entry| entry.profile.id == account).map(|entry| *entry.key())
    }

    pub(crate) fn tidy(&self, now: Duration) {
        self.0.retain(|_, entry| !matches!(entry.whereabouts, Whereabouts::Gone(since) if now > since + limits::REMEMBERED));
    }
}

impl Whereabouts {
    pub(crate) fn is_present(self) -> bool {
        matches!(self, Self::Backend | Self::Hosted)
    }
}

impl Accounts for Directory {
    fn behind(&self, backend_id: Uuid) -> Option<Known> {
        let Entry { profile, whereabouts, .. } = self.get(backend_id)?;
        Some(Known { profile, hosted: whereabouts == Whereabouts::Hosted })
    }
}
