use std::sync::Arc;

use parking_lot::Mutex;
use vestibule_api::Player;
use vestibule_api::runtime::Platform;

use super::{Delivery, Link};
use crate::cluster::Message;
use crate::directory::{Entry, Whereabouts};
use crate::proxy::Shared;
use crate::{limits, staff};

/// A player's being on the proxy, as everyone else learns of it.
/// Dropping it takes them off, however their task ends, even by a panic.
pub(super) struct Presence {
    shared: Arc<Shared>,
    player: Player,
    entry: Entry,
    has_joined: bool,
}

/// The directory and the runtime must agree on which of two logins came last.
static JOINING: Mutex<()> = Mutex::new(());

impl Presence {
    pub(super) fn new(shared: Arc<Shared>, player: Player, entry: Entry, link: Arc<Link>) -> Self {
        shared.platform.links.insert(player.session(), link);
        Self { shared, player, entry, has_joined: false }
    }

    pub(super) fn join(&mut self, home: Option<Arc<str>>) {
        let (Self { shared, player, entry, has_joined }, _in_turn) = (self, JOINING.lock());
        shared.common.directory.add(entry);
        shared.runtime.join(player, home);
        shared.runtime.check_tenure(player);
        *has_joined = true;
    }

    pub(super) fn move_to(&mut self, whereabouts: Whereabouts) {
        let Self { shared, player, entry, has_joined: true } = self else { return };
        entry.place = match &whereabouts {
            Whereabouts::Backend(name) => name.clone(),
            _ => staff::place_of(shared, player).into(),
        };
        entry.whereabouts = whereabouts;
        if let Some(before) = shared.common.directory.update(entry.clone()) {
            shared.cluster.tell(|| Message::Moved { entry: entry.clone(), is_news: true });
            tell_of_move(shared, Some(player), entry, &before, true);
        }
    }

    /// The backend is about to drop them from its tab list, and must be overruled.
    pub(super) fn leave_backend(&mut self) {
        if matches!(self.entry.whereabouts, Whereabouts::Backend(_)) {
            self.move_to(Whereabouts::Hosted);
        }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.shared.platform.links.remove(&self.player.session());
        self.shared.runtime.quit(&self.player);
        self.move_to(Whereabouts::Gone(self.shared.platform.uptime()));
    }
}

/// Tells this proxy's players that someone has come, moved or gone.
/// What is not news, as when another proxy says who has long been there, is not announced.
pub(crate) fn tell_of_move(
    shared: &Arc<Shared>,
    mover: Option<&Player>,
    entry: &Entry,
    before: &Whereabouts,
    is_news: bool,
) {
    let tell = |delivery: &dyn Fn() -> Delivery| match mover {
        Some(mover) => shared.platform.tell_others(mover, delivery),
        None => shared.platform.tell_all(delivery),
    };
    let (backend_id, joined) = (entry.backend_id(), entry.whereabouts.is_present());
    if is_news && shared.config().join_messages && joined != before.is_present() {
        tell(&|| Delivery::Announcement(entry.profile.name.clone(), joined));
    }
    if entry.is_listed() && entry.whereabouts != *before {
        tell(&|| Delivery::Listing(backend_id));
    } else if !joined && before.is_present() {
        let platform = shared.platform.clone();
        tokio::spawn(async move {
            tokio::time::sleep(limits::UNLISTING).await;
            platform.tell_all(|| Delivery::Listing(backend_id));
        });
    }
}
