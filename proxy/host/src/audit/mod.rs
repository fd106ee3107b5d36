//! `logs/audit.log`: a line of JSON for each command that only staff may give.
//!
//! It is rotated by size, so whoever could write to it freely could push the past out. Each account
//! therefore has two allowances in bytes: past one its commands are not carried out, and past the
//! other its refusals are only counted.

mod rotation;

use std::collections::HashMap;
use std::time::Duration;

use jiff::Timestamp;
use parking_lot::Mutex;
use serde_json::json;
use uuid::Uuid;
use vestibule_api::{Player, Text};
use vestibule_limits::Budget;
use vestibule_module::CommandOutcome;

use self::rotation::RotatingFile;
use crate::folder::Folder;
use crate::limits;

/// An entry's size without its command and reply.
const ENTRY_BYTES: usize = 160;

/// The record of the commands that only staff may give.
pub struct AuditLog {
    file: Mutex<RotatingFile>,
    spent: Mutex<Spent>,
}

#[derive(Default)]
struct Spent {
    commands: HashMap<Uuid, Budget>,
    refusals: HashMap<Uuid, Budget>,
    all_refusals: Budget,
    /// The refusals that were not written, since the last entry.
    left_out: u64,
}

impl AuditLog {
    pub(crate) fn new(folder: &Folder) -> Self {
        let path = folder.logs().join("audit.log");
        let file = RotatingFile::new(path, limits::AUDIT_FILE_BYTES, limits::AUDIT_FILES);
        Self { file: Mutex::new(file), spent: Mutex::default() }
    }

    /// Whether there is room for the entry of a command that is about to be carried out.
    pub(crate) fn has_room(&self, by: &Player, line: &str, now: Duration) -> bool {
        let (accounts, rate) = (&mut self.spent.lock().commands, limits::AUDITED_COMMANDS);
        accounts.retain(|_, budget| !budget.is_full(rate, now));
        // The reply may quote it.
        let size = ENTRY_BYTES + 2 * json!(clipped(line, limits::AUDITED_LENGTH)).to_string().len();
        by.id().is_nil() || accounts.entry(by.id()).or_default().spend(rate, size, now)
    }

    /// For a command that was not let through.
    pub(crate) fn note_refusal(&self, by: &Player, line: &str, reason: &Text, now: Duration) {
        let line = clipped(line, limits::AUDITED_REFUSAL_LENGTH);
        let reply = clipped(&by.read(reason.clone()).to_string(), limits::AUDITED_REFUSAL_LENGTH);
        let size = ENTRY_BYTES + json!([line, reply]).to_string().len();
        if by.id().is_nil() || self.spent.lock().allows_refusal(by.id(), size, now) {
            self.note_outcome(by, &line, CommandOutcome::Refused, Some(Text::plain(reply)));
        }
    }

    /// Writes a command's entry. For one that was let through, call it once all that follows from
    /// it has happened.
    pub fn note_outcome(
        &self,
        by: &Player,
        command: &str,
        outcome: CommandOutcome,
        reply: Option<Text>,
    ) {
        let clip = |text: &str| clipped(text, limits::AUDITED_LENGTH);
        let reply = reply.and_then(|text| text.to_string().lines().next().map(clip));
        let mut entry = json!({
            "time": Timestamp::now().to_string(),
            "by": by.name(),
            "account": Some(by.id()).filter(|id| !id.is_nil()),
            "command": clip(command),
            "outcome": outcome,
            "reply": reply,
        });
        if let left_out @ 1.. = std::mem::take(&mut self.spent.lock().left_out) {
            entry["refusals_left_out"] = left_out.into();
        }
        if let Err(error) = self.file.lock().append(format!("{entry}\n").as_bytes()) {
            tracing::error!(%error, "the audit log cannot be written; this is its line: {entry}");
        }
    }
}

impl Spent {
    fn allows_refusal(&mut self, account: Uuid, size: usize, now: Duration) -> bool {
        let rate = limits::AUDITED_REFUSALS;
        self.refusals.retain(|_, budget| !budget.is_full(rate, now));
        let allowed = self.refusals.entry(account).or_default().spend(rate, size, now)
            && self.all_refusals.spend(limits::ALL_AUDITED_REFUSALS, size, now);
        self.left_out += u64::from(!allowed);
        allowed
    }
}

/// At most `length` bytes of it, and a mark if there was more.
fn clipped(text: &str, length: usize) -> String {
    let (kept, rest) = text.split_at(text.floor_char_boundary(length));
    if rest.is_empty() { kept.to_owned() } else { format!("{kept}…") }
}
