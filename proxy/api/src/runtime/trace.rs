//! Following a command through the tasks that it leads to, to learn how it came out.

use std::sync::Arc;

use parking_lot::Mutex;

use super::Platform;
use crate::{Player, Refusal, Text};

/// How a command came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandOutcome {
    Done,
    Refused,
    /// It may have taken effect, or may yet be lost.
    Unknown,
}

/// Each task that follows from a command holds this. It is audited when the last has ended.
pub(crate) struct CommandTrace {
    pub(crate) by: Player,
    /// `None` if it is not audited.
    line: Option<String>,
    /// With the reply that says so.
    outcome: Mutex<(CommandOutcome, Option<Text>)>,
    platform: Arc<dyn Platform>,
}

impl CommandTrace {
    pub(super) fn new(by: &Player, line: Option<&str>, platform: &Arc<dyn Platform>) -> Arc<Self> {
        Arc::new(Self {
            by: by.clone(),
            line: line.map(str::to_owned),
            outcome: Mutex::new((CommandOutcome::Done, None)),
            platform: Arc::clone(platform),
        })
    }

    pub(crate) fn note_message(&self, to: &Player, text: &Text) {
        if *to == self.by {
            self.outcome.lock().1.get_or_insert_with(|| text.clone());
        }
    }

    pub(crate) fn note_refusal(&self, refusal: &Refusal) {
        let reason = self.by.read(refusal.clone());
        let (outcome, reply) = &mut *self.outcome.lock();
        *reply = Some(reason);
        if *refusal == Refusal::Unconfirmed {
            *outcome = CommandOutcome::Unknown;
        } else if *outcome == CommandOutcome::Done {
            *outcome = CommandOutcome::Refused;
        }
    }

    pub(crate) fn note_unknown(&self) {
        self.outcome.lock().0 = CommandOutcome::Unknown;
    }
}

impl Drop for CommandTrace {
    fn drop(&mut self) {
        if let Some(line) = &self.line {
            let (outcome, reply) = self.outcome.get_mut();
            self.platform.audit_outcome(&self.by, line, *outcome, reply.take());
        }
    }
}
