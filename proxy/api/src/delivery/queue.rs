//! Which deliveries are under way, and whose turn it is to be sent.
//!
//! A crash leaves in doubt every delivery that has had its turn, and the rest are refunded. So a
//! backend gets one at a time, and more at once only while it answers and others wait.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use crate::runtime::{ActorId, FairQueue, Mail, Runtime};

/// Enough at once that the write before each turn does not slow a busy server's sales.
const MOST_TURNS: usize = 32;

/// A delivery that has waited longer for its turn is refunded, since its cause has passed.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// A module, an account and a number.
type DeliveryId = (&'static str, Uuid, u32);

/// `None` is the first.
type BackendName = Option<String>;

/// Is given a turn, or `None` if there will be none.
type Waiter = Box<dyn FnOnce(Option<Turn>) -> (ActorId, Mail) + Send>;

#[derive(Default)]
pub(crate) struct DeliveryQueue {
    /// With how many have that id: the number of one that is refused is used again at once.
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
    waiting: FairQueue<(Duration, Waiter)>,
}

/// While this exists, the delivery is not for staff to resolve.
pub(super) struct UnderWay {
    runtime: Arc<Runtime>,
    id: DeliveryId,
}

/// The right to send a delivery's commands. It passes on when it is dropped.
pub(super) struct Turn {
    runtime: Arc<Runtime>,
    backend: BackendName,
    pub(super) was_answered: bool,
}

impl Runtime {
    /// Whether any delivery is being stored, sent or settled.
    pub fn has_deliveries_under_way(&self) -> bool {
        !self.deliveries.lock().under_way.is_empty()
    }

    /// For a stop: refunds the deliveries that wait for their turn, and all later ones.
    pub fn close_deliveries(self: &Arc<Self>) {
        let backends = {
            let mut queue = self.deliveries.lock();
            queue.is_closed = true;
            Vec::from_iter(queue.backends.keys().cloned())
        };
        backends.iter().for_each(|backend| self.pass_turns(backend));
    }

    pub(super) fn is_under_way(&self, id: DeliveryId) -> bool {
        self.deliveries.lock().under_way.contains_key(&id)
    }

    pub(super) fn mark_under_way(self: &Arc<Self>, id: DeliveryId) -> UnderWay {
        *self.deliveries.lock().under_way.entry(id).or_default() += 1;
        UnderWay { runtime: Arc::clone(self), id }
    }

    /// A turn at once, if one is free.
    pub(super) fn take_turn(self: &Arc<Self>, backend: &BackendName) -> Option<Turn> {
        let mut queue = self.deliveries.lock();
        let is_open = !queue.is_closed;
        let own = queue.backends.entry(backend.clone()).or_default();
        let is_free = is_open && own.waiting.is_empty() && own.turns <= own.extra_turns;
        is_free.then(|| self.grant_turn(own, backend))
    }

    pub(super) fn wait_for_turn(
        self: &Arc<Self>,
        backend: &BackendName,
        account: Uuid,
        waiter: Waiter,
    ) {
        let waiter = (self.now(), waiter);
        let mut queue = self.deliveries.lock();
        queue.backends.entry(backend.clone()).or_default().waiting.push(account, waiter);
        drop(queue);
        self.pass_turns(backend);
    }

    fn pass_turns(self: &Arc<Self>, backend: &BackendName) {
        // The lock is not held while mail is posted, since dropping that mail would take it.
        while let Some((waiter, turn)) = self.next_waiter(backend) {
            self.reply(waiter, turn);
        }
    }

    fn next_waiter(self: &Arc<Self>, backend: &BackendName) -> Option<(Waiter, Option<Turn>)> {
        let (now, mut queue) = (self.now(), self.deliveries.lock());
        let is_closed = queue.is_closed;
        let own = queue.backends.get_mut(backend)?;
        let is_too_late = is_closed || now.saturating_sub(own.waiting.peek()?.0) > LONGEST_WAIT;
        if !is_too_late && own.turns > own.extra_turns {
            return None;
        }
        let (_, waiter) = own.waiting.pop()?;
        Some((waiter, (!is_too_late).then(|| self.grant_turn(own, backend))))
    }

    fn grant_turn(self: &Arc<Self>, queue: &mut BackendQueue, backend: &BackendName) -> Turn {
        queue.turns += 1;
        Turn { runtime: Arc::clone(self), backend: backend.clone(), was_answered: false }
    }
}

impl Drop for UnderWay {
    fn drop(&mut self) {
        let under_way = &mut self.runtime.deliveries.lock().under_way;
        if let Some(count @ 2..) = under_way.remove(&self.id) {
            under_way.insert(self.id, count - 1);
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let Some(own) = self.runtime.deliveries.lock().backends.get_mut(&self.backend) {
            own.turns -= 1;
            own.extra_turns = match (self.was_answered, own.waiting.is_empty()) {
                (true, false) => (own.extra_turns + 1).min(MOST_TURNS - 1),
                (true, true) => own.extra_turns.min(own.turns),
                (false, _) => 0,
            };
        }
        self.runtime.pass_turns(&self.backend);
    }
}
