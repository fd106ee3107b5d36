//! The team that keeps a player from being pushed.

use vestibule_model::Text;

use crate::prelude::*;
use crate::text::put_text;

/// The tab list is sorted by team, and this name sorts as no team does.
const NAME: &str = "";
const CREATE: u8 = 0;
const NO_FLAGS: u8 = 0;
const ALWAYS_SHOW_NAMES: u32 = 0;
const NEVER_COLLIDE: u32 = 1;
const RESET_COLOR: u32 = 21;

impl Writer<'_, ClientPlay> {
    /// A client pushes its own player out of each mob and player that it touches, unless it has
    /// them in such a team. Never send it on a backend, whose own team it would take them from.
    pub fn join_team_without_collisions(&mut self, player: &str) {
        let texts_come_first = self.protocol().has(Change::OptionalTeamColor);
        self.packet(ClientboundPlay::SetPlayerTeam, |body| {
            let put_empty_texts = |body: &mut Vec<u8>, count| {
                (0..count).for_each(|_| put_text(body, &Text::default()))
            };
            body.put_string(NAME);
            body.put_u8(CREATE);
            // The texts are its title, and its members' prefix and suffix.
            if texts_come_first {
                let has_color = false;
                put_empty_texts(body, 3);
                body.put_varint(ALWAYS_SHOW_NAMES);
                body.put_varint(NEVER_COLLIDE);
                body.put_bool(has_color);
                body.put_u8(NO_FLAGS);
            } else {
                put_empty_texts(body, 1);
                body.put_u8(NO_FLAGS);
                body.put_varint(ALWAYS_SHOW_NAMES);
                body.put_varint(NEVER_COLLIDE);
                body.put_varint(RESET_COLOR);
                put_empty_texts(body, 2);
            }
            body.put_list([player], |body, name| body.put_string(name));
        });
    }
}
