//! Entities: showing, moving and removing them.

use azalea_core::delta::LpVec3;
use azalea_core::entity_id::MinecraftEntityId as Id;
use azalea_protocol::packets::game::c_animate::AnimationAction;
use azalea_protocol::packets::game::{
    ClientboundAnimate, ClientboundEntityEvent, ClientboundHurtAnimation,
    ClientboundRemoveEntities, ClientboundRotateHead, ClientboundSetEntityMotion,
};
use glam::DVec3;
use uuid::Uuid;
use vestibule_model::{Animation, Appearance, EntityKind, Item, block};

use super::appearance::{changes, kind_of};
use super::mob::{self, MobAttack, MobTraits};
use crate::prelude::*;
use crate::space::{angle, vector};
use crate::{Pose, show::put_item};

/// The upper half of the UUID of each of our entities.
const ENTITY_NAMESPACE: u64 = u64::from_be_bytes(*b"vest:ent");

const DEATH_EVENT: u8 = 3;
const ATTACK_EVENT: u8 = 4;
const FACING_SOUTH: u32 = 3;
const MAIN_HAND: u8 = 0;
const ANOTHER_SLOT_FOLLOWS: u8 = 0x80;

/// What a living entity holds and wears: main hand, off hand, then feet to head.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Equipment<'a>([Option<&'a Item>; 6]);

impl<'a> Equipment<'a> {
    fn of_mob(appearance: &'a Appearance) -> Self {
        Self::new(&appearance.held, &None, &appearance.armor)
    }

    /// `armor` goes from head to feet, as in an inventory.
    pub fn new(
        held: &'a Option<Item>,
        offhand: &'a Option<Item>,
        armor: &'a [Option<Item>; 4],
    ) -> Self {
        let [head, chest, legs, feet] = armor;
        Self([held, offhand, feet, legs, chest, head].map(Option::as_ref))
    }
}

impl Writer<'_, ClientPlay> {
    /// Shows an entity, with everything about its appearance.
    ///
    /// It is one bundle, or the client could draw the entity bare, and would discard a drop that
    /// it ticked before its item came.
    pub fn add_entity(&mut self, entity: i32, appearance: &Appearance, pose: &Pose) {
        let uuid = Uuid::from_u64_pair(ENTITY_NAMESPACE, entity.cast_unsigned().into());
        self.bundle_delimiter();
        self.spawn(entity, uuid, kind_of(appearance, self.protocol()), pose);
        self.send_appearance(entity, None, appearance);
        self.bundle_delimiter();
    }

    /// Sends what differs. If the entity becomes another kind, it is replaced at `pose`.
    pub fn update_entity(
        &mut self,
        entity: i32,
        before: &Appearance,
        after: &Appearance,
        pose: &Pose,
    ) {
        if kind_of(before, self.protocol()) == kind_of(after, self.protocol()) {
            self.send_appearance(entity, Some(before), after);
        } else {
            self.remove_entities([entity]);
            self.add_entity(entity, after, pose);
        }
    }

    /// Moves an entity from the pose that the client was last given, in the fewest bytes. Says
    /// nothing if the client could not tell the two apart. Rounding does not add up over moves.
    pub fn move_entity(&mut self, entity: i32, from: &Pose, pose: &Pose) {
        // Most moves keep their heading, which then need not be worked out.
        let looks = ((from.yaw, from.pitch) != (pose.yaw, pose.pitch))
            .then(|| [from, pose].map(|pose| [pose.yaw, pose.pitch].map(angle)));
        let look = looks.and_then(|[before, after]| (before != after).then_some(after));
        if let Some(step) = step(from.position, pose.position) {
            let moved = step != [0; 3] || pose.on_ground != from.on_ground;
            self.move_relative(entity, moved.then_some(step), look, pose.on_ground);
        } else {
            self.move_absolute(entity, pose);
        }
        if let Some([[before, _], [y_head_rot, _]]) = looks
            && before != y_head_rot
        {
            let packet = ClientboundRotateHead { entity_id: Id(entity), y_head_rot };
            self.send(ClientboundPlay::RotateHead, packet);
        }
    }

    /// Sets a velocity, in blocks a tick. On the player's own entity, it throws them.
    pub fn velocity(&mut self, entity: i32, velocity: DVec3) {
        let delta = LpVec3::from_vec3(vector(velocity));
        let packet = ClientboundSetEntityMotion { id: Id(entity), delta };
        self.send(ClientboundPlay::SetEntityMotion, packet);
    }

    /// Sends the slots that differ. A new entity has the default: nothing.
    pub fn equipment(&mut self, entity: i32, before: &Equipment<'_>, after: &Equipment<'_>) {
        let changed = (0..after.0.len()).filter(|&slot| before.0[slot] != after.0[slot]);
        let Some(last) = changed.clone().next_back() else { return };
        let protocol = self.protocol();
        self.packet(ClientboundPlay::SetEquipment, |body| {
            body.put_varint(entity.cast_unsigned());
            for slot in changed {
                body.put_u8(slot as u8 | if slot == last { 0 } else { ANOTHER_SLOT_FOLLOWS });
                put_item(body, after.0[slot], protocol);
            }
        });
    }

    /// Plays an animation on an entity that looks like this. What is not alive has none.
    pub fn animate_entity(&mut self, entity: i32, appearance: &Appearance, animation: Animation) {
        // The client disconnects on being told that something lifeless swings its arm.
        let Some(traits) = MobTraits::of(appearance, self.protocol()) else { return };
        match (animation, traits.attack) {
            (Animation::Swing, MobAttack::Event) => self.entity_event(entity, ATTACK_EVENT),
            (Animation::Swing, MobAttack::Stance | MobAttack::Lunge) => {}
            _ => self.animate_player(entity, animation),
        }
    }

    /// Sends what a living entity holds, even if that is nothing.
    pub fn main_hand(&mut self, entity: i32, item: Option<&Item>) {
        let protocol = self.protocol();
        self.packet(ClientboundPlay::SetEquipment, |body| {
            body.put_varint(entity.cast_unsigned());
            body.put_u8(MAIN_HAND);
            put_item(body, item, protocol);
        });
    }

    /// Sets the one entity that rides on `vehicle` and moves with it, or none.
    pub fn passenger(&mut self, vehicle: i32, passenger: Option<i32>) {
        self.packet(ClientboundPlay::SetPassengers, |body| {
            body.put_varint(vehicle.cast_unsigned());
            body.put_list(passenger.map(i32::cast_unsigned), Encode::put_varint);
        });
    }

    /// Plays an animation on a player, the client's own included.
    pub fn animate_player(&mut self, entity: i32, animation: Animation) {
        let id = Id(entity);
        match animation {
            Animation::Hurt => {
                self.send(ClientboundPlay::HurtAnimation, ClientboundHurtAnimation { id, yaw: 0.0 })
            }
            Animation::Swing if self.protocol().has(Change::SwingAnimation) => {
                self.packet(ClientboundPlay::SwingAnimation, |body| {
                    let (main_hand, whack, ticks) = (0, 1, 6);
                    body.put_varint(entity.cast_unsigned());
                    body.put_slice(&[main_hand, whack, ticks]);
                });
            }
            Animation::Swing => {
                let packet = ClientboundAnimate { id, action: AnimationAction::SwingMainHand };
                self.send(ClientboundPlay::Animate, packet);
            }
            Animation::Death => self.entity_event(entity, DEATH_EVENT),
            _ => {}
        }
    }

    /// Removes entities. Says nothing for none.
    pub fn remove_entities(&mut self, entities: impl IntoIterator<Item = i32>) {
        let entity_ids: Vec<_> = entities.into_iter().map(Id).collect();
        if !entity_ids.is_empty() {
            self.send(ClientboundPlay::RemoveEntities, ClientboundRemoveEntities { entity_ids });
        }
    }

    pub(super) fn spawn(&mut self, entity: i32, uuid: Uuid, kind: EntityKind, pose: &Pose) {
        let protocol = self.protocol();
        let data = match kind.name() {
            // The default, facing down, is an error for a painting.
            "painting" | "item_frame" | "glow_item_frame" => FACING_SOUTH,
            "falling_block" => protocol.state_id(block!("sand")).into(),
            _ => 0,
        };
        self.packet(ClientboundPlay::AddEntity, |body| {
            let (pitch, yaw, head_yaw) = (pose.pitch, pose.yaw, pose.yaw);
            body.put_varint(entity.cast_unsigned());
            body.put_slice(uuid.as_bytes());
            body.put_varint(protocol.entity(kind).id);
            body.put_azalea(&vector(pose.position));
            body.put_azalea(&LpVec3::Zero);
            body.put_azalea(&[pitch, yaw, head_yaw].map(angle));
            body.put_varint(data);
        });
    }

    fn entity_event(&mut self, entity: i32, event_id: u8) {
        let event = ClientboundEntityEvent { entity_id: Id(entity), event_id };
        self.send(ClientboundPlay::EntityEvent, event);
    }

    fn send_appearance(&mut self, entity: i32, before: Option<&Appearance>, after: &Appearance) {
        self.metadata(entity, changes(before, after, self.protocol()));
        let kind = kind_of(after, self.protocol());
        if let Some(event) = mob::stance_event(kind, before, after) {
            self.entity_event(entity, event);
        }
        if kind.is_living() {
            if after.scale.y != before.map_or(1.0, |before| before.scale.y) {
                self.living_attributes(entity, [("scale", finite(after.scale.y).into())]);
            }
            let worn = before.map(Equipment::of_mob).unwrap_or_default();
            self.equipment(entity, &worn, &Equipment::of_mob(after));
        }
    }

    /// By hand, since most of a fight's packets are these three.
    fn move_relative(
        &mut self,
        entity: i32,
        step: Option<[i16; 3]>,
        look: Option<[i8; 2]>,
        on_ground: bool,
    ) {
        let kind = match (step, look) {
            (Some(_), Some(_)) => ClientboundPlay::MoveEntityPosRot,
            (Some(_), None) => ClientboundPlay::MoveEntityPos,
            (None, Some(_)) => ClientboundPlay::MoveEntityRot,
            (None, None) => return,
        };
        // The flag then shares its byte with the number of steps, which for a plain move is 0.
        let ground_comes_first = self.protocol().has(Change::SteppedMoves);
        self.packet(kind, |body| {
            body.put_varint(entity.cast_unsigned());
            if ground_comes_first {
                body.push(on_ground.into());
            }
            if let Some(step) = step {
                body.extend_from_slice(step.map(i16::to_be_bytes).as_flattened());
            }
            if let Some(look) = look {
                body.extend_from_slice(&look.map(i8::cast_unsigned));
            }
            if !ground_comes_first {
                body.push(on_ground.into());
            }
        });
    }

    fn move_absolute(&mut self, entity: i32, pose: &Pose) {
        let protocol = self.protocol();
        self.packet(ClientboundPlay::EntityPositionSync, |body| {
            let (straight_path, velocity) = (0, DVec3::ZERO);
            body.put_varint(entity.cast_unsigned());
            if protocol.has(Change::SteppedMoves) {
                body.put_varint(straight_path);
                body.put_azalea(&vector(pose.position));
            } else {
                body.put_azalea(&[pose.position, velocity].map(vector));
            }
            body.put_f32(finite(pose.yaw));
            body.put_f32(finite(pose.pitch));
            if protocol.has(Change::HeadYawInPosition) {
                body.put_f32(finite(pose.yaw));
            }
            body.put_bool(pose.on_ground);
        });
    }
}

/// The move in 4096ths of a block, if it fits. Each end is rounded by itself, as the client does.
fn step(from: DVec3, to: DVec3) -> Option<[i16; 3]> {
    let (from, to) = (vector(from), vector(to));
    // Without SSE4.1, `floor` is a call.
    let fixed = |axis: f64| {
        let scaled = axis * 4096.0 + 0.5;
        scaled as i64 - i64::from(scaled as i64 as f64 > scaled)
    };
    let delta = |from, to| i16::try_from(fixed(to) - fixed(from)).ok();
    Some([delta(from.x, to.x)?, delta(from.y, to.y)?, delta(from.z, to.z)?])
}
