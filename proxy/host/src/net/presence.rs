use std::sync::Arc;

use parking_lot::Mutex;
use vestibule_api::Player;
use vestibule_api::runtime::Platform;
use vestibule_wire::Profile;

use super::{Delivery, Link};
use crate::directory::{Listing, Whereabouts};
use crate::limits;
use crate::proxy::Shared;

/// A player's being on the proxy, as everyone else learns of it.
/// Dropping it takes them off, however their task ends, even by a panic.
pub(super) struct Presence {
    shared: Arc<Shared>,
    player: Player,
    listing: Option<Listing>,
    whereabouts: Whereabouts,
}

/// The directory and the runtime must agree on which of two logins came last.
static JOINING: Mutex<()> = Mutex::new(());

impl Presence {
    pub(super) fn new(shared: Arc<Shared>, player: Player, link: Arc<Link>) -> Self {
        shared.switchboard.links.insert(player.session(), link);
        Self { shared, player, listing: None, whereabouts: Whereabouts::Connecting }
    }

    pub(super) fn join(&mut self, profile: Arc<Profile>, home: Option<Arc<str>>) {
        let (Self { shared, player, .. }, _in_turn) = (&*self, JOINING.lock());
        let listing = shared.common.directory.add(player.session(), player.backend_name(), profile);
        shared.runtime.join(player, home);
        self.listing = Some(listing);
    }

    pub(super) fn move_to(&mut self, whereabouts: Whereabouts) {
        if std::mem::replace(&mut self.whereabouts, whereabouts.clone()) == whereabouts {
            return;
        }
        let Some(listing) = self.listing else { return };
        let Some(before) = self.shared.common.directory.move_to(listing, whereabouts.clone())
        else {
            return;
        };
        let (shared, backend_id) = (&self.shared, listing.backend_id);
        let joined = whereabouts.is_present();
        if shared.config().join_messages && joined != before.is_present() {
            let name = self.player.name();
            shared
                .switchboard
                .tell_others(&self.player, || Delivery::Announcement(name.to_owned(), joined));
        }
        if joined {
            shared.switchboard.tell_others(&self.player, || Delivery::Listing(backend_id));
        } else if before.is_present() {
            let (shared, player) = (shared.clone(), self.player.clone());
            tokio::spawn(async move {
                tokio::time::sleep(limits::UNLISTING).await;
                shared.switchboard.tell_others(&player, || Delivery::Listing(backend_id));
            });
        }
    }

    /// The backend is about to drop them from its tab list, and must be overruled.
    pub(super) fn leave_backend(&mut self) {
        if matches!(self.whereabouts, Whereabouts::Backend(_)) {
            self.move_to(Whereabouts::Hosted);
        }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.shared.switchboard.links.remove(&self.player.session());
        self.shared.runtime.quit(&self.player);
        self.move_to(Whereabouts::Gone(self.shared.switchboard.uptime()));
    }
}
