//! The doors that a client moves, and those that it sees others move.

use std::collections::HashMap;

use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{Aabb, Avatar, Doors, Stage};

use super::Client;
use crate::doors::Door;
use crate::limits::{DOOR_RANGE, DOOR_RESET_TICKS, LAG_TICKS};
use crate::{Out, Tick};

/// Nothing that moves by itself, or by another's hand, does so this near a player who may be
/// standing on it or about to.
const CLEARANCE: f64 = 4.0;
/// A standing body, with the gate that it may be inside the top of.
const REACHED: Aabb = Aabb::column(0.3, -Aabb::OVERHANG, 1.8);

#[derive(Default)]
pub(super) struct MovedDoors {
    /// Those that only this client has out of place, and when each was last moved.
    personal: HashMap<IVec3, Tick>,
    /// Blocks that the client may have either way, and until when.
    unsettled: HashMap<IVec3, Tick>,
    /// The one that it has just moved, for the others to learn of.
    latest: Option<Door>,
}

impl MovedDoors {
    pub(super) fn is_unsettled(&self, at: IVec3) -> bool {
        self.unsettled.contains_key(&at)
    }
}

impl Client {
    /// Follows a click that the client has played out, and returns whether that moved a door.
    pub(super) fn use_door(&mut self, now: Tick, stage: &mut Stage, at: IVec3) -> bool {
        let Some(avatar) = stage.avatar(&self.player) else { return false };
        let (doors, yaw) = (stage.scene().doors, avatar.yaw());
        if doors == Doors::Fixed || uses_item_instead(avatar) {
            return false;
        }
        let Some(door) = self.door_at(stage, at).map(|door| door.toggled(yaw)) else {
            return false;
        };
        if doors == Doors::Shared {
            door.blocks().for_each(|(at, block)| stage.set_block(at, block));
        } else {
            self.move_personal_door(now, door);
        }
        self.unsettle(now, door);
        self.doors.latest = Some(door);
        true
    }

    pub(crate) fn take_moved_door(&mut self) -> Option<Door> {
        self.doors.latest.take()
    }

    /// Another player has moved a door.
    pub(crate) fn notice_door(&mut self, now: Tick, stage: &mut Stage, door: Door) {
        let Some(feet) = stage.avatar(&self.player).map(Avatar::position) else { return };
        let distance = feet.distance(middle(door.at));
        if distance > DOOR_RANGE || self.scene != Some(stage.scene_number()) {
            return;
        }
        if stage.scene().doors == Doors::Personal {
            let is_over_it = distance < CLEARANCE && feet.y >= f64::from(door.at.y) + 1.0;
            let opens_a_way = door.is_open() && !door.is_trapdoor() && !is_over_it;
            if !opens_a_way || self.door_at(stage, door.at).is_none_or(Door::is_open) {
                return;
            }
            self.move_personal_door(now, door);
        }
        self.unsettle(now, door);
        self.play_door_sound(now, door);
    }

    /// Puts back the personal doors that they have left behind.
    pub(super) fn reset_doors(&mut self, now: Tick, stage: &mut Stage) {
        if self.doors.personal.is_empty() && self.doors.unsettled.is_empty() {
            return;
        }
        let Some(feet) = stage.avatar(&self.player).map(Avatar::position) else { return };
        // A client does not collide with a door that has swung into it.
        let is_inside = |at: &IVec3| REACHED.offset(feet).cells().any(|it| it == *at);
        self.doors.unsettled.retain(|at, until| now < *until || is_inside(at));
        let is_due = |at: &IVec3, since: &mut Tick| {
            now - *since >= DOOR_RESET_TICKS && feet.distance(middle(*at)) >= CLEARANCE
        };
        for (at, _) in self.doors.personal.extract_if(is_due).collect::<Vec<_>>() {
            let Some(moved) = self.door_at(stage, at) else { continue };
            moved.blocks().for_each(|(at, _)| self.chunks.set_override(at, None));
            let built = self.door_at(stage, at).filter(|it| it.is_open() != moved.is_open());
            if let Some(built) = built {
                self.unsettle(now, built);
                self.play_door_sound(now, built);
            }
        }
    }

    fn door_at(&self, stage: &mut Stage, at: IVec3) -> Option<Door> {
        Door::find(at, |at| self.chunks.seen(at, stage.block(at)))
    }

    fn move_personal_door(&mut self, now: Tick, door: Door) {
        self.doors.personal.insert(door.at, now);
        door.blocks().for_each(|(at, block)| self.chunks.set_override(at, Some(block)));
    }

    fn unsettle(&mut self, now: Tick, door: Door) {
        self.doors.unsettled.extend(door.blocks().map(|(at, _)| (at, now + LAG_TICKS)));
        self.motion.note_moved_door(now);
    }

    fn play_door_sound(&mut self, now: Tick, door: Door) {
        if let Some(sound) = door.sound() {
            Out::new(&mut self.frames, self.format).sound_at(middle(door.at), &sound, now);
        }
    }
}

/// A client leaves a block alone when its player sneaks with something in either hand.
fn uses_item_instead(avatar: &Avatar) -> bool {
    let (hotbar, offhand) = (&avatar.inventory.hotbar, &avatar.inventory.offhand);
    avatar.is_sneaking() && (hotbar[avatar.held_slot()].is_some() || offhand.is_some())
}

fn middle(at: IVec3) -> DVec3 {
    at.as_dvec3() + 0.5
}
