use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use uuid::Uuid;

/// The accounts that count towards the player cap, with how many connections each has.
/// A place is taken during login, so that a rush of logins cannot overshoot.
#[derive(Default)]
pub(super) struct Places(Mutex<HashMap<Uuid, usize>>);

/// Given back when dropped.
pub(crate) struct Place {
    places: Arc<Places>,
    account: Uuid,
}

impl Places {
    /// An account's second login shares the place of its first.
    pub(super) fn take(self: &Arc<Self>, account: Uuid, room: usize) -> Option<Place> {
        let mut taken = self.0.lock();
        if taken.len() >= room && !taken.contains_key(&account) {
            return None;
        }
        *taken.entry(account).or_default() += 1;
        Some(Place { places: Arc::clone(self), account })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut taken = self.places.0.lock();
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
    fn a_place_is_free_once_both_logins_of_its_account_have_ended() {
        let places = Arc::<Places>::default();
        let (first, second) = (places.take(Uuid::nil(), 1), places.take(Uuid::nil(), 1));
        drop(first);
        assert!(second.is_some() && places.take(Uuid::max(), 1).is_none());
        drop(second);
        assert!(places.take(Uuid::max(), 1).is_some());
    }
}
