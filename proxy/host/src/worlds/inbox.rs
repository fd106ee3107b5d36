use std::time::Instant;

use parking_lot::{Condvar, Mutex};
use vestibule_api::runtime::{Mail, SessionId, Visit, WorldActor, WorldId};

use super::{Action, Viewer};
use crate::limits::QUEUED_ACTIONS;

/// Something for one world.
pub(super) enum Letter {
    Run(Box<dyn WorldActor>),
    Mail(Mail),
    Attach(Box<Viewer>),
    Act(SessionId, Visit, Action),
}

/// What waits for one world thread, in order.
#[derive(Default)]
pub(super) struct Inbox {
    queue: Mutex<Queue>,
    bell: Condvar,
}

#[derive(Default)]
struct Queue {
    letters: Vec<(WorldId, Letter)>,
    actions: usize,
    closed: bool,
}

impl Inbox {
    /// An action does not wake the thread: nothing that comes of it is sent before the next tick.
    pub(super) fn push(&self, world: WorldId, letter: Letter) {
        let is_action = matches!(letter, Letter::Act(..));
        let mut queue = self.queue.lock();
        if is_action && queue.actions >= QUEUED_ACTIONS {
            return;
        }
        queue.actions += usize::from(is_action);
        queue.letters.push((world, letter));
        drop(queue);
        if !is_action {
            self.bell.notify_one();
        }
    }

    pub(super) fn close(&self) {
        self.queue.lock().closed = true;
        self.bell.notify_one();
    }

    /// Waits for mail or for `until`, and swaps all that is queued for the empty `letters`.
    /// Returns whether the inbox is still open.
    pub(super) fn collect(
        &self,
        until: Option<Instant>,
        letters: &mut Vec<(WorldId, Letter)>,
    ) -> bool {
        let mut queue = self.queue.lock();
        let is_quiet = |queue: &mut Queue| !queue.closed && queue.letters.len() == queue.actions;
        match until {
            Some(until) => _ = self.bell.wait_while_until(&mut queue, is_quiet, until),
            None => self.bell.wait_while(&mut queue, is_quiet),
        }
        std::mem::swap(&mut queue.letters, letters);
        queue.actions = 0;
        !queue.closed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_actions_is_cut_short_and_mail_is_not() {
        let (inbox, mut letters) = (Inbox::default(), Vec::new());
        for _ in 0..QUEUED_ACTIONS + 10 {
            inbox.push(WorldId(0), Letter::Act(SessionId(0), Visit(0), Action::ResendInventory));
        }
        inbox.push(WorldId(0), Letter::Mail(Mail::Close));
        assert!(inbox.collect(None, &mut letters));
        assert_eq!(letters.len(), QUEUED_ACTIONS + 1);
        assert!(matches!(letters.last(), Some((_, Letter::Mail(Mail::Close)))));
    }
}
