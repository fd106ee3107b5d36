use std::time::Instant;

use parking_lot::{Condvar, Mutex};
use vestibule_module::{Mail, SessionId, Visit, WorldActor, WorldId};

use super::{Action, Viewer};
use crate::limits::QUEUED_ACTIONS;

/// Something for one world.
pub(super) enum Message {
    Run(Box<dyn WorldActor>),
    Mail(Mail),
    Attach(Box<Viewer>),
    Act(SessionId, Visit, Action),
}

/// What waits for one world thread, in order.
#[derive(Default)]
pub(super) struct Inbox {
    queue: Mutex<Queue>,
    has_messages: Condvar,
}

#[derive(Default)]
struct Queue {
    messages: Vec<(WorldId, Message)>,
    actions: usize,
    closed: bool,
}

impl Inbox {
    /// An action does not wake the thread: nothing that comes of it is sent before the next tick.
    pub(super) fn push(&self, world: WorldId, message: Message) {
        let is_action = matches!(message, Message::Act(..));
        let mut queue = self.queue.lock();
        if is_action && queue.actions >= QUEUED_ACTIONS {
            return;
        }
        queue.actions += usize::from(is_action);
        queue.messages.push((world, message));
        drop(queue);
        if !is_action {
            self.has_messages.notify_one();
        }
    }

    pub(super) fn close(&self) {
        self.queue.lock().closed = true;
        self.has_messages.notify_one();
    }

    /// Waits for mail or for `until`, and swaps all that is queued for the empty `messages`.
    /// Returns whether the inbox is still open.
    pub(super) fn collect(
        &self,
        until: Option<Instant>,
        messages: &mut Vec<(WorldId, Message)>,
    ) -> bool {
        let mut queue = self.queue.lock();
        let is_quiet = |queue: &mut Queue| !queue.closed && queue.messages.len() == queue.actions;
        match until {
            Some(until) => _ = self.has_messages.wait_while_until(&mut queue, is_quiet, until),
            None => self.has_messages.wait_while(&mut queue, is_quiet),
        }
        std::mem::swap(&mut queue.messages, messages);
        queue.actions = 0;
        !queue.closed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_actions_is_cut_short_and_mail_is_not() {
        let (inbox, mut messages) = (Inbox::default(), Vec::new());
        for _ in 0..QUEUED_ACTIONS + 10 {
            inbox.push(WorldId(0), Message::Act(SessionId(0), Visit(0), Action::ResendInventory));
        }
        inbox.push(WorldId(0), Message::Mail(Mail::Close));
        assert!(inbox.collect(None, &mut messages));
        assert_eq!(messages.len(), QUEUED_ACTIONS + 1);
        assert!(matches!(messages.last(), Some((_, Message::Mail(Mail::Close)))));
    }
}
