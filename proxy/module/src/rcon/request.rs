use uuid::Uuid;

use super::{RconCommand, RconError, RconReply, RconReport, RconStatus};

/// A command for a backend, with the callback for its reply.
pub struct RconRequest {
    /// What to send.
    pub command: RconCommand,
    /// Whether its status is wanted.
    pub is_checked: bool,
    /// The account whose delivery it is part of, or nil. Accounts take turns.
    pub asker: Uuid,
    reply_to: Box<dyn FnOnce(Result<RconReport, RconError>) + Send>,
}

impl RconRequest {
    /// One whose text is all that is wanted.
    pub fn new(command: RconCommand, reply_to: impl FnOnce(RconReply) + Send + 'static) -> Self {
        let request = Self::checked(command, |report| reply_to(report.map(|it| it.text)));
        Self { is_checked: false, ..request }
    }

    /// One whose status is wanted too.
    pub fn checked(
        command: RconCommand,
        reply_to: impl FnOnce(Result<RconReport, RconError>) + Send + 'static,
    ) -> Self {
        Self { command, is_checked: true, asker: Uuid::nil(), reply_to: Box::new(reply_to) }
    }

    /// Answers with text alone, and no status.
    pub fn answer(self, reply: RconReply) {
        let status = RconStatus::Unchecked;
        self.report(reply.map(|text| RconReport { status, text, is_own_text: true }));
    }

    /// Runs its callback.
    pub fn report(self, report: Result<RconReport, RconError>) {
        (self.reply_to)(report);
    }
}
