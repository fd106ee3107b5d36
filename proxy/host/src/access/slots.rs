use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use uuid::Uuid;

/// The accounts that count towards the player cap, with how many connections each has.
/// A slot is taken during login, so that a rush of logins cannot overshoot.
#[derive(Default)]
pub(super) struct PlayerSlots(Mutex<HashMap<Uuid, usize>>);

/// Given back when dropped.
pub(crate) struct PlayerSlot {
    slots: Arc<PlayerSlots>,
    account: Uuid,
}

impl PlayerSlots {
    /// An account's second login shares the slot of its first.
    pub(super) fn take(self: &Arc<Self>, account: Uuid, room: usize) -> Option<PlayerSlot> {
        let mut taken = self.0.lock();
        if taken.len() >= room && !taken.contains_key(&account) {
            return None;
        }
        *taken.entry(account).or_default() += 1;
        Some(PlayerSlot { slots: Arc::clone(self), account })
    }
}

impl Drop for PlayerSlot {
    fn drop(&mut self) {
        let mut taken = self.slots.0.lock();
        match taken.get_mut(&self.account) {
            Some(connections @ 2..) => *connections -= 1,
            _ => drop(taken.remove(&self.account)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_is_free_once_both_logins_of_its_account_have_ended() {
        let slots = Arc::<PlayerSlots>::default();
        let (first, second) = (slots.take(Uuid::nil(), 1), slots.take(Uuid::nil(), 1));
        drop(first);
        assert!(second.is_some() && slots.take(Uuid::max(), 1).is_none());
        drop(second);
        assert!(slots.take(Uuid::max(), 1).is_some());
    }
}
