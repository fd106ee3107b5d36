//! Chat lines, titles, the action bar, boss bars and the sidebar.

use azalea_protocol::packets::game::{
    ClientboundClearTitles, ClientboundResetScore, ClientboundSetTitlesAnimation,
};
use vestibule_model::{BarColor, BossBar, Text, Title};

use crate::Reason;
use crate::prelude::*;
use crate::protocol::BuiltIn;
use crate::text::{put_text, put_text_for};

/// The name of the proxy's own objective. Commands cannot make one with a colon in it.
pub const SIDEBAR_OBJECTIVE: &str = "vestibule:sidebar";

/// The most lines that a client shows.
pub const SIDEBAR_LINES: usize = 15;

pub(crate) const SIDEBAR_SLOT: u32 = 1;

/// The upper half of the UUID of each of our bars.
const BAR_NAMESPACE: u64 = u64::from_be_bytes(*b"vest:bar");

#[derive(Clone, Copy)]
enum BarChange {
    Add = 0,
    Remove = 1,
    Progress = 2,
    Title = 3,
    Style = 4,
}

#[derive(Clone, Copy)]
enum ObjectiveChange {
    Add = 0,
    Remove = 1,
    Update = 2,
}

impl Writer<'_, ClientPlay> {
    /// Writes a line in the chat.
    pub fn message(&mut self, text: &Text) {
        let protocol = self.protocol();
        self.system_chat(|body| put_text_for(body, text, Some(protocol)));
    }

    /// Writes a backend's reason in the chat, for the client to translate.
    pub fn reason_message(&mut self, reason: &Reason) {
        self.system_chat(|body| body.put_slice(reason.nbt()));
    }

    /// Shows a line above the hotbar for three seconds.
    pub fn action_bar(&mut self, text: &Text) {
        self.packet(ClientboundPlay::SetActionBarText, |body| put_text(body, text));
    }

    /// Shows a title in place of any other.
    pub fn title(&mut self, title: &Title) {
        let [fade_in, stay, fade_out] = [title.fade_in, title.stay, title.fade_out].map(u32::from);
        let times = ClientboundSetTitlesAnimation { fade_in, stay, fade_out };
        self.send(ClientboundPlay::SetTitlesAnimation, times);
        self.packet(ClientboundPlay::SetSubtitleText, |body| put_text(body, &title.subtitle));
        self.packet(ClientboundPlay::SetTitleText, |body| put_text(body, &title.title));
    }

    /// Takes down any title, and gives later ones the game's own timing.
    pub fn clear_title(&mut self) {
        self.send(ClientboundPlay::ClearTitles, ClientboundClearTitles { reset_times: true });
    }

    /// Shows a bar under those already there.
    pub fn add_boss_bar(&mut self, id: u64, bar: &BossBar) {
        self.boss_event(id, BarChange::Add, |body| {
            let no_darkening_music_or_fog = 0;
            put_text(body, &bar.title);
            put_progress(body, bar);
            put_style(body, bar);
            body.put_u8(no_darkening_music_or_fog);
        });
    }

    /// Sends what differs. The client must have the bar, or it disconnects.
    pub fn update_boss_bar(&mut self, id: u64, before: &BossBar, after: &BossBar) {
        if before.title != after.title {
            self.boss_event(id, BarChange::Title, |body| put_text(body, &after.title));
        }
        if before.progress != after.progress {
            self.boss_event(id, BarChange::Progress, |body| put_progress(body, after));
        }
        if before.color != after.color {
            self.boss_event(id, BarChange::Style, |body| put_style(body, after));
        }
    }

    /// Takes a bar down, if the client has it.
    pub fn remove_boss_bar(&mut self, id: u64) {
        self.boss_event(id, BarChange::Remove, |_| {});
    }

    /// Creates [`SIDEBAR_OBJECTIVE`], not yet displayed. A client that has it disconnects.
    pub fn add_sidebar(&mut self, title: &Text) {
        self.objective(ObjectiveChange::Add, Some(title));
    }

    /// Changes the heading of our sidebar.
    pub fn retitle_sidebar(&mut self, title: &Text) {
        self.objective(ObjectiveChange::Update, Some(title));
    }

    /// Removes our objective and its lines.
    pub fn remove_sidebar(&mut self) {
        self.objective(ObjectiveChange::Remove, None);
    }

    /// Gives the sidebar to an objective, ours or the backend's, or to none.
    pub fn display_in_sidebar(&mut self, objective: Option<&str>) {
        self.packet(ClientboundPlay::SetDisplayObjective, |body| {
            body.put_varint(SIDEBAR_SLOT);
            body.put_string(objective.unwrap_or_default());
        });
    }

    /// Sets a line of our sidebar, counting from 0 at the top.
    pub fn sidebar_line(&mut self, index: usize, text: &Text) {
        self.packet(ClientboundPlay::SetScore, |body| {
            let has_own_number_format = false;
            body.put_string(&line_owner(index));
            body.put_string(SIDEBAR_OBJECTIVE);
            // Higher scores stand higher.
            body.put_count(SIDEBAR_LINES.saturating_sub(index));
            body.put_optional(Some(text), put_text);
            body.put_bool(has_own_number_format);
        });
    }

    /// Removes a line of our sidebar.
    pub fn remove_sidebar_line(&mut self, index: usize) {
        let (owner, objective_name) = (line_owner(index), Some(SIDEBAR_OBJECTIVE.to_owned()));
        self.send(ClientboundPlay::ResetScore, ClientboundResetScore { owner, objective_name });
    }

    fn system_chat(&mut self, put_content: impl FnOnce(&mut Vec<u8>)) {
        self.packet(ClientboundPlay::SystemChat, |body| {
            let overlay = false;
            put_content(body);
            body.put_bool(overlay);
        });
    }

    fn boss_event(&mut self, id: u64, change: BarChange, put_fields: impl FnOnce(&mut Vec<u8>)) {
        self.packet(ClientboundPlay::BossEvent, |body| {
            body.put_u64(BAR_NAMESPACE);
            body.put_u64(id);
            body.put_varint(change as u32);
            put_fields(body);
        });
    }

    /// azalea leaves out the flag before the number format.
    fn objective(&mut self, change: ObjectiveChange, title: Option<&Text>) {
        let no_numbers = self.protocol().id_in(BuiltIn::NumberFormatType, "blank");
        self.packet(ClientboundPlay::SetObjective, |body| {
            body.put_string(SIDEBAR_OBJECTIVE);
            body.put_u8(change as u8);
            if let Some(title) = title {
                let numbers_not_hearts = 0;
                put_text(body, title);
                body.put_varint(numbers_not_hearts);
                body.put_optional(no_numbers, Encode::put_varint);
            }
        });
    }
}

fn put_progress(out: &mut Vec<u8>, bar: &BossBar) {
    out.put_f32(finite(bar.progress).clamp(0.0, 1.0));
}

fn put_style(out: &mut Vec<u8>, bar: &BossBar) {
    let no_notches = 0;
    out.put_varint(match bar.color {
        BarColor::Pink => 0,
        BarColor::Blue => 1,
        BarColor::Red => 2,
        BarColor::Green => 3,
        BarColor::Yellow => 4,
        BarColor::Purple => 5,
        BarColor::White => 6,
    });
    out.put_varint(no_notches);
}

fn line_owner(index: usize) -> String {
    format!("vestibule:{index}")
}
