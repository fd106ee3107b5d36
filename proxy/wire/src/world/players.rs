//! The tab list, and the bodies of players.

use azalea_protocol::packets::game::ClientboundPlayerInfoRemove;
use bytes::BufMut;
use uuid::Uuid;
use vestibule_model::{GameMode, entity};

use super::appearance::{INVISIBLE, Metadata, index};
use super::avatar::mode_id;
use crate::packet::ClientboundPlay;
use crate::{ClientPlay, Pose, Profile, Writer, encode::Encode};

const ADD_PLAYER: u8 = 1;
const UPDATE_GAME_MODE: u8 = 1 << 2;
const UPDATE_LISTED: u8 = 1 << 3;

const SNEAKING: u8 = 1 << 1;
const STANDING_POSE: u32 = 0;
const CROUCHING_POSE: u32 = 5;

impl Writer<'_, ClientPlay> {
    /// Adds an account to the tab list, which is where the client finds skins, its own included.
    ///
    /// azalea announces two fields here that it then leaves out.
    pub fn list_player(&mut self, profile: &Profile, mode: GameMode) {
        self.packet(ClientboundPlay::PlayerInfoUpdate, |body| {
            body.put_u8(ADD_PLAYER | UPDATE_GAME_MODE | UPDATE_LISTED);
            body.put_count(1);
            profile.put(body);
            body.put_varint(mode_id(mode).into());
            body.put_bool(true);
        });
    }

    /// Changes the mode of a listed account.
    pub fn listed_mode(&mut self, account: Uuid, mode: GameMode) {
        self.packet(ClientboundPlay::PlayerInfoUpdate, |body| {
            body.put_u8(UPDATE_GAME_MODE);
            body.put_count(1);
            body.put_slice(account.as_bytes());
            body.put_varint(mode_id(mode).into());
        });
    }

    /// Takes an account off the tab list.
    pub fn unlist_player(&mut self, account: Uuid) {
        self.send(
            ClientboundPlay::PlayerInfoRemove,
            ClientboundPlayerInfoRemove { profile_ids: vec![account] },
        );
    }

    /// Shows the body of a listed account.
    pub fn add_player(&mut self, entity: i32, account: Uuid, pose: &Pose) {
        self.spawn(entity, account, entity!("player"), pose);
    }

    /// Takes down what has been [mounted](Self::mount) on a player.
    pub fn unseat_passenger(&mut self, player: i32) {
        self.packet(ClientboundPlay::SetPassengers, |body| {
            body.put_varint(player.cast_unsigned());
            body.put_count(0);
        });
    }

    /// Sets which outer layers of a player's skin show. It works on the player's own entity too.
    pub fn skin_parts(&mut self, entity: i32, parts: u8) {
        self.metadata(entity, [(index::SKIN_PARTS, Metadata::Byte(parts))]);
    }

    /// Sets how another player's body looks.
    pub fn posture(&mut self, entity: i32, sneaking: bool, invisible: bool) {
        let flags = (u8::from(sneaking) * SNEAKING) | (u8::from(invisible) * INVISIBLE);
        let pose = Metadata::Pose(if sneaking { CROUCHING_POSE } else { STANDING_POSE });
        self.metadata(entity, [(index::FLAGS, Metadata::Byte(flags)), (index::POSE, pose)]);
    }
}
