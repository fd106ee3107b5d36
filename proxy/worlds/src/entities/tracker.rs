//! Sends what changed about a stage's entities. This runs for every entity, viewer and tick, so
//! an entity that only moves costs no look-up and no allocation.

use slotmap::Key;
use vestibule_api::{Animation, Appearance, EntityId, Player, Stage, TICKS_PER_SECOND};

use super::tracked::{Recipient, TrackedEntity};
use super::{Ids, ViewRange};
use crate::Out;

#[derive(Default)]
pub(crate) struct Tracker {
    /// By the entity's slot on the stage, which is also the order that the stage lists them in.
    slots: Vec<Option<TrackedEntity>>,
    gone: Vec<i32>,
    /// Counts off a second. Each slot has its own tick in which its texts are read again.
    phase: usize,
}

impl Tracker {
    const SECOND: usize = TICKS_PER_SECOND as usize;

    pub(crate) fn update(
        &mut self,
        stage: &Stage,
        player: &Player,
        range: ViewRange,
        ids: &mut Ids,
        out: &mut Out<'_>,
    ) {
        self.phase = (self.phase + 1) % Self::SECOND;
        let recipient = &mut Recipient { player, feet: range.from, ids, out };
        let mut unvisited = 0;
        for (key, entity) in stage.entities() {
            let index = slot_of(key);
            if index >= self.slots.len() {
                self.slots.resize_with(index + 1, || None);
            }
            self.remove_range(unvisited, index);
            unvisited = index + 1;

            let slot = &mut self.slots[index];
            let known = slot.as_mut().filter(|shown| shown.key == key);
            let in_range = range.reaches(entity.position, known.is_some());
            match (known, entity.seen_by(player).filter(|_| in_range)) {
                (Some(shown), Some(appearance)) => {
                    shown.update(entity, appearance, index % Self::SECOND == self.phase, recipient);
                }
                (_, seen) => {
                    let new = seen.map(|seen| TrackedEntity::add(key, entity, seen, recipient));
                    if let Some(old) = std::mem::replace(slot, new) {
                        self.gone.extend(old.into_ids());
                    }
                }
            }
        }
        self.remove_range(unvisited, self.slots.len());
        self.slots.truncate(unvisited);
        recipient.out.remove_entities(self.gone.drain(..));
    }

    /// Plays an animation on an entity, if the client has it.
    pub(crate) fn animate(&mut self, key: EntityId, animation: Animation, out: &mut Out<'_>) {
        if let Some(Some(shown)) = self.slots.get_mut(slot_of(key))
            && shown.key == key
        {
            shown.animate(animation, out);
        }
    }

    /// The entity that the client means by an id, and how it looks there.
    pub(crate) fn by_client_id(&self, id: i32) -> Option<(EntityId, &Appearance)> {
        let shown = self.slots.iter().flatten().find(|shown| shown.id == id)?;
        Some((shown.key, &shown.appearance))
    }

    /// A client puts its item in an allay's hand, or takes the allay's, without being told to.
    pub(crate) fn resend_held(&self, id: i32, out: &mut Out<'_>) {
        if let Some(shown) = self.slots.iter().flatten().find(|shown| shown.id == id) {
            shown.resend_held(out);
        }
    }

    pub(super) fn id_of(&self, key: EntityId) -> Option<i32> {
        let shown = self.slots.get(slot_of(key))?.as_ref()?;
        (shown.key == key).then_some(shown.id)
    }

    /// Returns whether the client has an entity by this id.
    pub(super) fn set_seated(&mut self, id: i32, seated: bool) -> bool {
        let shown = self.slots.iter_mut().flatten().find(|shown| shown.id == id);
        shown.map(|shown| shown.seated = seated).is_some()
    }

    fn remove_range(&mut self, from: usize, to: usize) {
        for shown in self.slots[from..to].iter_mut().filter_map(Option::take) {
            self.gone.extend(shown.into_ids());
        }
    }
}

/// A key holds its slot in its lower half, and its version in the upper.
fn slot_of(key: EntityId) -> usize {
    key.data().as_ffi() as u32 as usize
}
