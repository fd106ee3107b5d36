//! Which deliveries are under way, and whose turn it is to be sent.
//!
//! A crash leaves in doubt every delivery that has had its turn, and the rest are refunded. So a
//! backend gets one at a time, and more at once only while it answers and others wait.

use std::collections::BTreeMap;
use std::time::Duration;

use uuid::Uuid;
use vestibule_module::{Callback, DeliveryId, DeliveryServices};

use crate::{FairQueue, Runtime};

/// Enough at once that the write before each turn does not slow a busy server's sales.
const MOST_TURNS: usize = 32;

/// A delivery that has waited longer for its turn is refunded, since its cause has passed.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// `None` is the first.
type BackendName = Option<String>;

#[derive(Default)]
pub(super) struct DeliveryQueue {
    /// A count for each id, since a refused delivery's number is used again at once.
    under_way: BTreeMap<DeliveryId, usize>,
    backends: BTreeMap<BackendName, BackendQueue>,
    is_closed: bool,
}

#[derive(Default)]
struct BackendQueue {
    turns: usize,
    /// How many turns there may be beyond the first.
    extra_turns: usize,
    /// Each with the time at which it began to wait.
    waiting: FairQueue<(Duration, Callback<bool>)>,
}

impl Runtime {
    /// Whether any delivery is being stored, sent or settled.
    pub fn has_deliveries_under_way(&self) -> bool {
        !self.deliveries.lock().under_way.is_empty()
    }

    /// For a stop: refunds the deliveries that wait for their turn, and all later ones.
    pub fn close_deliveries(&self) {
        let backends = {
            let mut queue = self.deliveries.lock();
            queue.is_closed = true;
            Vec::from_iter(queue.backends.keys().cloned())
        };
        backends.iter().for_each(|backend| self.pass_turns(backend));
    }

    fn pass_turns(&self, backend: &BackendName) {
        // The lock is not held while mail is posted, since dropping that mail would take it.
        while let Some((waiter, is_granted)) = self.next_waiter(backend) {
            self.reply(waiter, is_granted);
        }
    }

    fn next_waiter(&self, backend: &BackendName) -> Option<(Callback<bool>, bool)> {
        let (now, mut queue) = (self.uptime(), self.deliveries.lock());
        let is_closed = queue.is_closed;
        let own = queue.backends.get_mut(backend)?;
        let is_too_late = is_closed || now.saturating_sub(own.waiting.peek()?.0) > LONGEST_WAIT;
        if !is_too_late && own.turns > own.extra_turns {
            return None;
        }
        let (_, waiter) = own.waiting.pop()?;
        own.turns += usize::from(!is_too_late);
        Some((waiter, !is_too_late))
    }
}

impl DeliveryServices for Runtime {
    fn is_under_way(&self, id: DeliveryId) -> bool {
        self.deliveries.lock().under_way.contains_key(&id)
    }

    fn begin_delivery(&self, id: DeliveryId) {
        *self.deliveries.lock().under_way.entry(id).or_default() += 1;
    }

    fn end_delivery(&self, id: DeliveryId) {
        let under_way = &mut self.deliveries.lock().under_way;
        if let Some(count @ 2..) = under_way.remove(&id) {
            under_way.insert(id, count - 1);
        }
    }

    fn take_turn(&self, backend: &BackendName) -> bool {
        let mut queue = self.deliveries.lock();
        let is_open = !queue.is_closed;
        let own = queue.backends.entry(backend.clone()).or_default();
        let is_free = is_open && own.waiting.is_empty() && own.turns <= own.extra_turns;
        own.turns += usize::from(is_free);
        is_free
    }

    fn wait_for_turn(&self, backend: &BackendName, account: Uuid, waiter: Callback<bool>) {
        let waiter = (self.uptime(), waiter);
        let mut queue = self.deliveries.lock();
        queue.backends.entry(backend.clone()).or_default().waiting.push(account, waiter);
        drop(queue);
        self.pass_turns(backend);
    }

    fn end_turn(&self, backend: &BackendName, was_answered: bool) {
        if let Some(own) = self.deliveries.lock().backends.get_mut(backend) {
            own.turns -= 1;
            own.extra_turns = match (was_answered, own.waiting.is_empty()) {
                (true, false) => (own.extra_turns + 1).min(MOST_TURNS - 1),
                (true, true) => own.extra_turns.min(own.turns),
                (false, _) => 0,
            };
        }
        self.pass_turns(backend);
    }
}
