//! Putting a client into a hosted world.

use azalea_protocol::packets::game::c_game_event::EventType;
use azalea_protocol::packets::game::{ClientboundGameEvent, ClientboundSetTime};
use glam::IVec3;
use vestibule_model::{DimensionId, GameMode};

use super::avatar::mode_id;
use crate::prelude::*;
use crate::registry::{dimension_id, identifier};
use crate::space::block_position;

/// The world that a client is about to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    /// One of those sent in [`Writer::registries`].
    pub dimension: DimensionId,
    /// Tells scenes apart. A respawn drops the client's chunks and entities only if it changes.
    pub scene: u64,
    /// What the player may do.
    pub mode: GameMode,
}

impl Writer<'_, ClientPlay> {
    /// The first packet of play, making the player `entity`. Follow it with a
    /// [`teleport`](Self::teleport), [`await_chunks`](Self::await_chunks), and the chunks.
    ///
    /// The client shows skins only if it is told that the proxy is in `online_mode`.
    pub fn login(&mut self, entity: i32, view_distance: u8, arrival: &Arrival, online_mode: bool) {
        let protocol = self.protocol();
        self.packet(ClientboundPlay::Login, |body| {
            let (hardcore, max_players, simulation_distance) = (false, 0, view_distance);
            let (reduced_debug_info, death_screen, limited_crafting) = (false, false, false);
            // If not, the client warns that chat cannot be verified; it gets only system messages.
            let enforces_secure_chat = true;
            body.put_i32(entity);
            body.put_bool(hardcore);
            body.put_list([arrival.level_name()], |body, name| body.put_string(&name));
            body.put_varint(max_players);
            body.put_varint(view_distance.into());
            body.put_varint(simulation_distance.into());
            body.put_bool(reduced_debug_info);
            body.put_bool(death_screen);
            body.put_bool(limited_crafting);
            arrival.put(body, protocol);
            if protocol.has(Change::OnlineModeFlag) {
                body.put_bool(online_mode);
            }
            body.put_bool(enforces_secure_chat);
        });
    }

    /// Passes on a backend's login, with the proxy's `online_mode` in place of its own.
    pub fn forward_login(&mut self, frame: &Frame<'_>, online_mode: bool) -> Result<(), Error> {
        match (&*frame.body()?, self.protocol().has(Change::OnlineModeFlag)) {
            ([start @ .., _online_mode, enforces_secure_chat], true) => {
                self.packet(ClientboundPlay::Login, |body| {
                    body.put_slice(start);
                    body.put_slice(&[online_mode.into(), *enforces_secure_chat]);
                });
                Ok(())
            }
            _ => self.forward(frame),
        }
    }

    /// Moves the client to another scene, with a fresh body and inventory. Follow it as a
    /// [`login`](Self::login).
    pub fn respawn(&mut self, arrival: &Arrival) {
        let protocol = self.protocol();
        self.packet(ClientboundPlay::Respawn, |body| {
            let keep_nothing = 0;
            arrival.put(body, protocol);
            body.put_u8(keep_nothing);
        });
    }

    /// Lets the loading screen close once the player's chunk is there. Without this it never does.
    pub fn await_chunks(&mut self) {
        let event = ClientboundGameEvent { event: EventType::WaitForLevelChunks, param: 0.0 };
        self.send(ClientboundPlay::GameEvent, event);
    }

    /// Sets where compasses point.
    pub fn spawn_position(&mut self, arrival: &Arrival, at: IVec3, yaw: f32) {
        self.packet(ClientboundPlay::SetDefaultSpawnPosition, |body| {
            let pitch = 0.0;
            body.put_string(&arrival.level_name());
            body.put_azalea(&block_position(at));
            body.put_f32(finite(yaw));
            body.put_f32(pitch);
        });
    }

    /// Sets the world's age in ticks. The sky does not depend on it.
    pub fn time(&mut self, game_time: u64) {
        let packet = ClientboundSetTime { game_time, clock_updates: Default::default() };
        self.send(ClientboundPlay::SetTime, packet);
    }
}

impl Arrival {
    fn put(&self, out: &mut Vec<u8>, protocol: &Protocol) {
        let (seed, debug, has_death_location) = (0, false, false);
        let no_previous_mode = if protocol.has(Change::VarIntGameMode) { 0 } else { -1 };
        let (portal_cooldown, sea_level) = (0, 0);
        // In any other world the sky is black below the horizon for a player under y = 63.
        let flat = true;
        out.put_count(dimension_id(self.dimension, protocol));
        out.put_string(&self.level_name());
        if !protocol.has(Change::NoSeed) {
            out.put_u64(seed);
        }
        out.put_u8(mode_id(self.mode));
        out.put_i8(no_previous_mode);
        if !protocol.has(Change::NoSeed) {
            out.put_bool(debug);
        }
        out.put_bool(flat);
        out.put_bool(has_death_location);
        out.put_varint(portal_cooldown);
        out.put_varint(sea_level);
    }

    /// Holds the dimension too, since the client takes a new height only with a new name.
    fn level_name(&self) -> String {
        let dimension = identifier(self.dimension.name());
        match self.scene {
            0 => dimension,
            scene => format!("{dimension}/{scene}"),
        }
    }
}
