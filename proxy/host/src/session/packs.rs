//! The backend pushes its resource pack at every login, and a client that is pushed one reloads
//! all its resources. So we answer for a client that has that very pack applied.

use vestibule_wire::{Pack, PackOrder, PackReport};

use crate::limits;

#[derive(Default)]
pub(super) struct Packs(Vec<(Pack, bool)>);

impl Packs {
    /// Returns the pack, if it is a push that the client need not hear of.
    /// With no hash, a push `in_play` may mean that the contents have changed.
    pub(super) fn already_applied(&mut self, order: PackOrder, in_play: bool) -> Option<Pack> {
        match order {
            PackOrder::Pop(id) => self.0.retain(|(pack, _)| id.is_some_and(|id| id != pack.id)),
            PackOrder::Push(pushed) => {
                let is_applied = self.0.iter().any(|(pack, applied)| *applied && *pack == pushed);
                if is_applied && !(in_play && pushed.hash.is_empty()) {
                    return Some(pushed);
                }
                self.0.retain(|(pack, _)| pack.id != pushed.id);
                if self.0.len() < limits::RESOURCE_PACKS {
                    self.0.push((pushed, false));
                }
            }
        }
        None
    }

    pub(super) fn report(&mut self, report: PackReport) {
        if let Some((_, applied)) = self.0.iter_mut().find(|(pack, _)| pack.id == report.id) {
            *applied = report.applied;
        }
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    fn push(packs: &mut Packs, hash: &str) -> bool {
        let pack = Pack { id: Uuid::nil(), url: "pack.zip".to_owned(), hash: hash.to_owned() };
        packs.already_applied(PackOrder::Push(pack), false).is_none()
    }

    #[test]
    fn a_push_passes_unless_that_very_pack_is_applied() {
        let applied = PackReport { id: Uuid::nil(), applied: true };
        let mut packs = Packs::default();
        assert!(push(&mut packs, "a") && push(&mut packs, "a"));
        packs.report(applied);
        assert!(!push(&mut packs, "a") && push(&mut packs, "b"));
        packs.report(applied);
        packs.already_applied(PackOrder::Pop(None), true);
        assert!(push(&mut packs, "b"));
    }
}
