//! Sends what changed about a stage's entities. This runs for every entity, viewer and tick, so
//! an entity that only moves costs no look-up and no allocation.

use slotmap::Key;
use vestibule_api::runtime::Localize;
use vestibule_api::{Appearance, Entity, EntityId, Player, Shape, Stage, TICKS_PER_SECOND};
use vestibule_wire::Pose;

use super::{Ids, Sight};
use crate::worlds::Out;

/// A client spreads each move of a living mob over this many ticks. So, as from the game's own
/// server, one move in as many ticks looks as smooth as one in each, and trails no further behind.
const STRIDE_TICKS: u8 = 3;
/// A mob that has gone this far was thrown or put there, which should show at once.
const LEAP: f64 = 1.5;

#[derive(Default)]
pub(in crate::worlds) struct Tracker {
    /// By the entity's slot on the stage, which is also the order that the stage lists them in.
    slots: Vec<Option<Shown>>,
    gone: Vec<i32>,
    /// Counts off a second. Each slot has its own tick in which its texts are read again.
    phase: usize,
}

/// An entity as the client has it.
struct Shown {
    key: EntityId,
    id: i32,
    pose: Pose,
    /// The ticks until its next step is sent.
    rest: u8,
    revision: u32,
    /// Whether it has a key or a placeholder, which can come to read differently.
    worded: bool,
    appearance: Box<Appearance>,
}

impl Tracker {
    const SECOND: usize = TICKS_PER_SECOND as usize;

    pub(in crate::worlds) fn update(
        &mut self,
        stage: &Stage,
        viewer: &Player,
        sight: Sight,
        ids: &mut Ids,
        out: &mut Out<'_>,
    ) {
        self.phase = (self.phase + 1) % Self::SECOND;
        let mut unvisited = 0;
        for (key, entity) in stage.entities() {
            let index = slot_of(key);
            if index >= self.slots.len() {
                self.slots.resize_with(index + 1, || None);
            }
            self.vacate(unvisited, index);
            unvisited = index + 1;

            let slot = &mut self.slots[index];
            let known = slot.as_mut().filter(|shown| shown.key == key);
            let in_sight = sight.reaches(entity.position, known.is_some());
            match (known, entity.seen_by(viewer).filter(|_| in_sight)) {
                (Some(shown), Some(appearance)) => {
                    let reread = shown.worded && index % Self::SECOND == self.phase;
                    if reread || shown.revision != entity.revision() {
                        shown.dress(entity, appearance, viewer, out);
                    }
                    shown.follow(entity, out);
                }
                (_, seen) => {
                    let new =
                        seen.map(|seen| Shown::add(key, ids.issue(), entity, seen, viewer, out));
                    self.gone.extend(std::mem::replace(slot, new).map(|old| old.id));
                }
            }
        }
        self.vacate(unvisited, self.slots.len());
        self.slots.truncate(unvisited);
        out.remove_entities(self.gone.drain(..));
    }

    /// The client's id for an entity, and how it looks there.
    pub(in crate::worlds) fn shown(&self, key: EntityId) -> Option<(i32, &Appearance)> {
        let shown = self.slots.get(slot_of(key))?.as_ref().filter(|shown| shown.key == key)?;
        Some((shown.id, &shown.appearance))
    }

    /// The entity that the client means by an id, and how it looks there.
    pub(in crate::worlds) fn meant_by(&self, id: i32) -> Option<(EntityId, &Appearance)> {
        let shown = self.slots.iter().flatten().find(|shown| shown.id == id)?;
        Some((shown.key, &shown.appearance))
    }

    fn vacate(&mut self, from: usize, to: usize) {
        for slot in &mut self.slots[from..to] {
            self.gone.extend(slot.take().map(|shown| shown.id));
        }
    }
}

impl Shown {
    fn add(
        key: EntityId,
        id: i32,
        entity: &Entity,
        appearance: &Appearance,
        viewer: &Player,
        out: &mut Out<'_>,
    ) -> Self {
        let (pose, read) = (pose_of(entity), appearance.clone().localized(viewer));
        out.add_entity(id, &read, &pose);
        let worded = read != *appearance;
        let (revision, appearance) = (entity.revision(), Box::new(read));
        Self { key, id, pose, rest: 0, revision, worded, appearance }
    }

    fn dress(
        &mut self,
        entity: &Entity,
        appearance: &Appearance,
        viewer: &Player,
        out: &mut Out<'_>,
    ) {
        let read = appearance.clone().localized(viewer);
        (self.revision, self.worded) = (entity.revision(), read != *appearance);
        if read != *self.appearance {
            out.update_entity(self.id, &self.appearance, &read, &self.pose);
            *self.appearance = read;
        }
    }

    fn follow(&mut self, entity: &Entity, out: &mut Out<'_>) {
        self.rest = self.rest.saturating_sub(1);
        if self.rest > 0 && entity.position.distance_squared(self.pose.position) < LEAP * LEAP {
            return;
        }
        let pose = pose_of(entity);
        if pose != self.pose {
            out.move_entity(self.id, &self.pose, &pose);
            let is_living = matches!(self.appearance.shape, Shape::Mob(kind) if kind.is_living());
            (self.pose, self.rest) = (pose, if is_living { STRIDE_TICKS } else { 0 });
        }
    }
}

/// A key holds its slot in its lower half, and its version in the upper.
fn slot_of(key: EntityId) -> usize {
    key.data().as_ffi() as u32 as usize
}

fn pose_of(entity: &Entity) -> Pose {
    Pose { position: entity.position, yaw: entity.yaw, pitch: entity.pitch, on_ground: true }
}
