//! The tab list, and the bodies of players.

use azalea_protocol::packets::game::ClientboundPlayerInfoRemove;
use uuid::Uuid;
use vestibule_model::{GameMode, entity};

use super::appearance::{Metadata, index};
use super::avatar::mode_id;
use crate::prelude::*;
use crate::profile::info_action::{ADD, GAME_MODE, LISTED};
use crate::{Pose, Profile};

const SNEAKING: u8 = 1 << 1;
const STANDING_POSE: u32 = 0;
const CROUCHING_POSE: u32 = 5;

impl Writer<'_, ClientPlay> {
    /// Adds an account to the tab list, which is where the client finds skins, its own included.
    ///
    /// azalea announces two fields here that it then leaves out.
    pub fn list_player(&mut self, profile: &Profile, mode: GameMode) {
        self.packet(ClientboundPlay::PlayerInfoUpdate, |body| {
            body.put_u8(ADD | GAME_MODE | LISTED);
            body.put_count(1);
            profile.put(body);
            body.put_varint(mode_id(mode).into());
            body.put_bool(true);
        });
    }

    /// Changes the mode of a listed account.
    pub fn listed_mode(&mut self, account: Uuid, mode: GameMode) {
        self.packet(ClientboundPlay::PlayerInfoUpdate, |body| {
            body.put_u8(GAME_MODE);
            body.put_count(1);
            body.put_slice(account.as_bytes());
            body.put_varint(mode_id(mode).into());
        });
    }

    /// Takes an account off the tab list.
    pub fn unlist_player(&mut self, account: Uuid) {
        let packet = ClientboundPlayerInfoRemove { profile_ids: vec![account] };
        self.send(ClientboundPlay::PlayerInfoRemove, packet);
    }

    /// Shows the body of a listed account.
    pub fn add_player(&mut self, entity: i32, account: Uuid, pose: &Pose) {
        self.spawn(entity, account, entity!("player"), pose);
    }

    /// Sets which outer layers of a player's skin show. It works on the player's own entity too.
    pub fn skin_parts(&mut self, entity: i32, parts: u8) {
        self.metadata(entity, [(index::SKIN_PARTS, Metadata::Byte(parts))]);
    }

    /// Sets whether another player crouches.
    pub fn sneaking(&mut self, entity: i32, sneaking: bool) {
        let flags = u8::from(sneaking) * SNEAKING;
        let pose = Metadata::Pose(if sneaking { CROUCHING_POSE } else { STANDING_POSE });
        self.metadata(entity, [(index::FLAGS, Metadata::Byte(flags)), (index::POSE, pose)]);
    }
}
