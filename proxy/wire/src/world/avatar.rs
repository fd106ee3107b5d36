//! The player's own body.

use azalea_protocol::packets::game::c_game_event::EventType;
use azalea_protocol::packets::game::c_player_abilities::PlayerAbilitiesFlags;
use azalea_protocol::packets::game::{
    ClientboundGameEvent, ClientboundPlayerAbilities, ClientboundSetExperience,
    ClientboundSetHealth, ClientboundSetHeldSlot,
};
use glam::DVec3;
use vestibule_model::{Attribute, Effect, GameMode};

use crate::prelude::*;
use crate::{protocol::BuiltIn, space::vector};

const RELATIVE_YAW_AND_PITCH: u32 = 0b1_1000;
/// From the lowest bit: x, y, z, yaw, pitch, and the speeds along x, y and z.
const RELATIVE_BUT_FOR_UPWARD_SPEED: u32 = 0b1011_1111;
const FULL_FOOD: u32 = 20;
const SPRINT_BONUS: f64 = 0.3;
const MULTIPLY_TOTAL: u32 = 2;

/// At zero the client would show the player dead. This still draws as half a heart.
const LEAST_HEALTH: f32 = 0.01;

impl Writer<'_, ClientPlay> {
    /// Puts the player somewhere, at rest, and with a yaw and pitch turns them too. The client
    /// answers with `id`.
    pub fn teleport(&mut self, id: u32, position: DVec3, look: Option<(f32, f32)>) {
        let relative = if look.is_some() { 0 } else { RELATIVE_YAW_AND_PITCH };
        self.player_position(id, [position, DVec3::ZERO], look.unwrap_or_default(), relative);
    }

    /// Sets the player's upward speed and nothing else, by a teleport to wherever they are. The
    /// client answers with the id 0.
    pub fn leap(&mut self, upward: f64) {
        let motion = [DVec3::ZERO, DVec3::ZERO.with_y(upward)];
        self.player_position(0, motion, (0.0, 0.0), RELATIVE_BUT_FOR_UPWARD_SPEED);
    }

    /// `motion` is a position and a velocity. azalea writes the flags in the wrong byte order.
    fn player_position(&mut self, id: u32, motion: [DVec3; 2], look: (f32, f32), relative: u32) {
        self.packet(ClientboundPlay::PlayerPosition, |body| {
            body.put_varint(id);
            body.put_azalea(&motion.map(vector));
            body.put_azalea(&[look.0, look.1].map(finite));
            body.put_u32(relative);
        });
    }

    /// Changes the player's mode and their abilities. To fly through blocks, a spectator also
    /// needs [`listed_mode`](Self::listed_mode) for their own account.
    pub fn game_mode(&mut self, mode: GameMode) {
        let (event, param) = (EventType::ChangeGameMode, mode_id(mode).into());
        self.send(ClientboundPlay::GameEvent, ClientboundGameEvent { event, param });
        let flies = mode == GameMode::Spectator;
        let flags = PlayerAbilitiesFlags {
            invulnerable: flies,
            flying: flies,
            can_fly: flies,
            instant_break: false,
        };
        let abilities =
            ClientboundPlayerAbilities { flags, flying_speed: 0.05, walking_speed: 0.1 };
        self.send(ClientboundPlay::PlayerAbilities, abilities);
    }

    /// Sets the hearts, in halves, and fills the food bar.
    pub fn health(&mut self, health: f32) {
        let health = finite(health).max(LEAST_HEALTH);
        let packet = ClientboundSetHealth { health, food: FULL_FOOD, saturation: 5.0 };
        self.send(ClientboundPlay::SetHealth, packet);
    }

    /// Sets the experience bar and the number above it.
    pub fn experience(&mut self, level: u32, progress: f32) {
        let experience = ClientboundSetExperience {
            experience_progress: finite(progress).clamp(0.0, 1.0),
            experience_level: level.min(i32::MAX.cast_unsigned()),
            total_experience: 0,
        };
        self.send(ClientboundPlay::SetExperience, experience);
    }

    /// Selects a hotbar slot.
    pub fn held_slot(&mut self, slot: usize) {
        let slot = slot.min(8) as u32;
        self.send(ClientboundPlay::SetHeldSlot, ClientboundSetHeldSlot { slot });
    }

    /// Sets attributes of the player's own entity. Says nothing for none.
    pub fn attributes(&mut self, entity: i32, values: impl IntoIterator<Item = (Attribute, f64)>) {
        let named = |(attribute, value): (Attribute, f64)| (<&str>::from(attribute), value);
        self.living_attributes(entity, values.into_iter().map(named));
    }

    /// Sets the player's walking speed. That drops the bonus that a sprinting client gave itself,
    /// so the bonus has to go with it.
    pub fn movement_speed(&mut self, entity: i32, speed: f64, sprinting: bool) {
        let Some(id) = self.protocol().id_in(BuiltIn::Attribute, "movement_speed") else { return };
        self.packet(ClientboundPlay::UpdateAttributes, |body| {
            body.put_varint(entity.cast_unsigned());
            body.put_count(1);
            body.put_varint(id);
            body.put_f64(speed);
            body.put_list(sprinting.then_some(SPRINT_BONUS), |body, bonus| {
                body.put_string("minecraft:sprinting");
                body.put_f64(bonus);
                body.put_varint(MULTIPLY_TOTAL);
            });
        });
    }

    /// Gives the player an endless effect with no icon or swirls, at a level from 1.
    pub fn add_effect(&mut self, entity: i32, effect: Effect, level: u8) {
        let Some(effect) = self.effect_id(effect) else { return };
        self.packet(ClientboundPlay::UpdateMobEffect, |body| {
            let (endless, hidden) = (u32::MAX, 0);
            body.put_varint(entity.cast_unsigned());
            body.put_varint(effect);
            body.put_varint(level.saturating_sub(1).into());
            body.put_varint(endless);
            body.put_u8(hidden);
        });
    }

    /// Ends an effect.
    pub fn remove_effect(&mut self, entity: i32, effect: Effect) {
        let Some(effect) = self.effect_id(effect) else { return };
        self.packet(ClientboundPlay::RemoveMobEffect, |body| {
            body.put_varint(entity.cast_unsigned());
            body.put_varint(effect);
        });
    }

    /// The client disconnects if the entity is not a living one. It clamps the values itself.
    pub(super) fn living_attributes(
        &mut self,
        entity: i32,
        values: impl IntoIterator<Item = (&'static str, f64)>,
    ) {
        let protocol = self.protocol();
        let numbered = |(name, base)| Some((protocol.id_in(BuiltIn::Attribute, name)?, base));
        let values: Vec<_> = values.into_iter().filter_map(numbered).collect();
        if values.is_empty() {
            return;
        }
        self.packet(ClientboundPlay::UpdateAttributes, |body| {
            body.put_varint(entity.cast_unsigned());
            body.put_list(values, |body, (attribute, base)| {
                let modifiers = 0;
                body.put_varint(attribute);
                body.put_f64(base);
                body.put_count(modifiers);
            });
        });
    }

    fn effect_id(&self, effect: Effect) -> Option<u32> {
        self.protocol().id_in(BuiltIn::MobEffect, effect.into())
    }
}

pub(super) fn mode_id(mode: GameMode) -> u8 {
    match mode {
        GameMode::Survival => 0,
        GameMode::Spectator => 3,
        _ => 2,
    }
}
