//! What a client can show any number of, each under an id: boss bars and waypoints.

use vestibule_module::ActorId;

#[derive_where::derive_where(Default)]
pub(super) struct Keyed<T> {
    entries: Vec<Entry<T>>,
    last_id: u64,
    changed: bool,
}

struct Entry<T> {
    owner: ActorId,
    key: String,
    id: u64,
    wanted: Option<T>,
    shown: Option<T>,
}

impl<T: Clone + PartialEq> Keyed<T> {
    pub(super) fn set(&mut self, owner: ActorId, key: String, wanted: Option<T>) {
        match self.entries.iter_mut().find(|entry| entry.owner == owner && entry.key == key) {
            Some(entry) => entry.wanted = wanted,
            None => {
                self.last_id += 1;
                self.entries.push(Entry { owner, key, id: self.last_id, wanted, shown: None });
            }
        }
        self.changed = true;
    }

    pub(super) fn forget(&mut self, owner: ActorId) {
        self.entries.iter_mut().filter(|it| it.owner == owner).for_each(|it| it.wanted = None);
        self.changed = true;
    }

    pub(super) fn reset(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.shown = None);
        self.changed = true;
    }

    /// For each that differs, gives `send` its id, what the client has, and what it should have.
    pub(super) fn draw(&mut self, mut send: impl FnMut(u64, Option<&T>, Option<&T>)) {
        if !std::mem::take(&mut self.changed) {
            return;
        }
        for entry in self.entries.iter_mut().filter(|entry| entry.shown != entry.wanted) {
            send(entry.id, entry.shown.as_ref(), entry.wanted.as_ref());
            entry.shown.clone_from(&entry.wanted);
        }
        self.entries.retain(|entry| entry.wanted.is_some());
    }
}
