//! `logs/audit.log`: a line of JSON for each command that only staff may give.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use jiff::Timestamp;
use parking_lot::Mutex;
use serde_json::json;
use vestibule_api::runtime::Runtime;
use vestibule_api::{Language, Player, Text};

use super::Verdict;
use crate::budget::Budget;
use crate::folder::Folder;
use crate::limits;

pub(crate) struct AuditLog {
    folder: PathBuf,
    /// Anyone can have a command refused, and must not be able to fill the disk that way.
    refusals: Mutex<Budget>,
}

impl AuditLog {
    pub(crate) fn new(folder: &Folder) -> Self {
        Self { folder: folder.logs(), refusals: Mutex::default() }
    }

    /// For a command that was passed to its module, or was not let through.
    pub(crate) fn note_command(
        &self,
        by: &Player,
        line: &str,
        refusal: Option<&Text>,
        now: Duration,
    ) {
        match refusal {
            None => self.write(by, line, "given", None),
            Some(reason) if self.refusals.lock().spend(limits::LOG_LINES, 1, now) => {
                self.write(by, line, "refused", Some(by.read(reason.clone())));
            }
            Some(_) => {}
        }
    }

    pub(super) fn note_verdict(
        &self,
        by: &Player,
        line: &str,
        verdict: &Verdict,
        runtime: &Runtime,
    ) {
        let (outcome, text) = match verdict {
            Ok(text) => ("done", text),
            Err(text) => ("refused", text),
        };
        self.write(by, line, outcome, Some(runtime.translate(Language::English, text.clone())));
    }

    fn write(&self, by: &Player, command: &str, outcome: &str, reply: Option<Text>) {
        let reply = reply.and_then(|text| text.to_string().lines().next().map(str::to_owned));
        let entry = json!({
            "time": Timestamp::now().to_string(),
            "by": by.name(),
            "account": Some(by.id()).filter(|id| !id.is_nil()),
            "command": command,
            "outcome": outcome,
            "reply": reply,
        });
        if let Err(error) = self.append(&format!("{entry}\n")) {
            tracing::error!(%error, "the audit log cannot be written; this is its line: {entry}");
        }
    }

    /// Opened anew each time, so that it can be moved away at any moment.
    fn append(&self, line: &str) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file =
            File::options().append(true).create(true).open(self.folder.join("audit.log"))?;
        file.write_all(line.as_bytes())
    }
}
