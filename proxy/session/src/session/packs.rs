//! The client's stack of resource packs. It keeps them until it is told to drop them, puts each
//! push on top, and reloads all its resources at every change.
//!
//! A backend pushes its packs at every login, to what it takes for a client with none. So we
//! answer for a client that has that very pack in the right place, and drop the packs of others.

use std::sync::Arc;

use uuid::Uuid;
use vestibule_wire::{Pack, PackChange, PackReport};

use crate::limits;

#[derive(Default)]
pub(super) struct Packs {
    /// From the bottom up.
    stack: Vec<Entry>,
    /// The backend of the latest login.
    backend: Option<Arc<str>>,
    /// Whether the client has packs that did not fit in `stack`.
    has_untracked: bool,
    /// Whether those are another backend's, so that all must go.
    must_clear: bool,
}

struct Entry {
    pack: Pack,
    is_applied: bool,
    /// Whether it was pushed in play, as plugins do, and not in configuration.
    in_play: bool,
    claim: Claim,
}

/// Whether the latest login has asked for a pack.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    /// It has not, and the pack is dropped unless this configuration pushes it.
    Stale,
    /// Not yet, but this backend pushed it in play before, and may do so again at any time.
    Expected,
    Pushed,
}

impl Packs {
    pub(super) fn begin_login(&mut self, backend: &Arc<str>) {
        let is_same = self.backend.replace(Arc::clone(backend)).as_ref() == Some(backend);
        for entry in &mut self.stack {
            let is_expected = is_same && entry.in_play && entry.claim != Claim::Stale;
            entry.claim = if is_expected { Claim::Expected } else { Claim::Stale };
        }
        if self.has_untracked && !is_same {
            (self.stack, self.has_untracked, self.must_clear) = (Vec::new(), false, true);
        }
    }

    /// Returns the pack, if it is a push that the client need not hear of.
    pub(super) fn already_applied(&mut self, order: PackChange, in_play: bool) -> Option<Uuid> {
        let pushed = match order {
            PackChange::Push(pushed) => pushed,
            PackChange::Pop(id) => {
                self.stack.retain(|entry| id.is_some_and(|id| id != entry.pack.id));
                self.has_untracked &= id.is_some();
                return None;
            }
        };
        if let Some(entry) = self.in_place(&pushed) {
            (entry.claim, entry.in_play) = (Claim::Pushed, in_play);
            return Some(pushed.id);
        }
        self.stack.retain(|entry| entry.pack.id != pushed.id);
        self.has_untracked |= self.stack.len() >= limits::RESOURCE_PACKS;
        if self.stack.len() < limits::RESOURCE_PACKS {
            let claim = Claim::Pushed;
            self.stack.push(Entry { pack: pushed, is_applied: false, in_play, claim });
        }
        None
    }

    /// The pops that leave the client only this backend's packs; `None` is for all. They are due
    /// at the end of its configuration, or before a push, with which they then share one reload.
    pub(super) fn take_stale(&mut self) -> Vec<Option<Uuid>> {
        let stale = self.stack.extract_if(.., |entry| entry.claim == Claim::Stale);
        let all = std::mem::take(&mut self.must_clear).then_some(None);
        stale.map(|entry| Some(entry.pack.id)).chain(all).collect()
    }

    /// Returns whether the backend should hear of it. Vanilla takes a report on any pack for one
    /// on its own, and kicks if it awaits none.
    pub(super) fn report(&mut self, report: PackReport) -> bool {
        match self.stack.iter_mut().find(|entry| entry.pack.id == report.id) {
            Some(entry) => {
                entry.is_applied = report.applied;
                entry.claim == Claim::Pushed
            }
            None => self.has_untracked,
        }
    }

    /// The entry for the same pack, if it is applied and lies above all that this login has pushed.
    /// With no hash, a second push in one login may mean that the contents have changed.
    fn in_place(&mut self, pack: &Pack) -> Option<&mut Entry> {
        let mut from_top = self.stack.iter_mut().rev();
        let entry = from_top.find(|it| it.pack == *pack || it.claim == Claim::Pushed)?;
        let may_differ = pack.hash.is_empty() && entry.claim == Claim::Pushed;
        (entry.pack == *pack && entry.is_applied && !may_differ).then_some(entry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn push(packs: &mut Packs, hash: &str) -> bool {
        let pack = Pack { id: Uuid::nil(), url: "pack.zip".to_owned(), hash: hash.to_owned() };
        packs.already_applied(PackChange::Push(pack), false).is_none()
    }

    #[test]
    fn a_push_passes_unless_that_very_pack_is_applied() {
        let applied = PackReport { id: Uuid::nil(), applied: true };
        let mut packs = Packs::default();
        assert!(push(&mut packs, "a") && push(&mut packs, "a"));
        packs.report(applied);
        assert!(!push(&mut packs, "a") && push(&mut packs, "b"));
        packs.report(applied);
        packs.already_applied(PackChange::Pop(None), true);
        assert!(push(&mut packs, "b"));
    }
}
