/// What became of a command that was run with [`Context::rcon_checked`](crate::Context::rcon_checked).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RconReport {
    /// The backend's own record of this command.
    pub status: RconStatus,
    /// What the backend printed.
    pub text: String,
    /// Whether `text` is certainly all of this command's output and nothing else. A vanilla
    /// server collects the output of all its RCON clients in one buffer, so there it never is.
    pub is_own_text: bool,
}

/// Whether a command worked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RconStatus {
    /// With the number that `execute store result` keeps, such as how many items `clear` found.
    /// Of several runs, as after `execute as @a`, it is that of the first to succeed.
    Succeeded(i32),
    /// It was run, and failed.
    Failed,
    /// It could not be parsed, or a condition of its `execute` was not met.
    NotRun,
    /// The backend keeps no record of such a command, so it may have done anything.
    Unchecked,
}

impl RconReport {
    /// Whether the text holds a complaint about a command that could not be parsed.
    pub fn has_syntax_error(&self) -> bool {
        self.text.contains("<--[HERE]")
    }

    /// Whether the text says that a command threw an exception, perhaps halfway through.
    pub fn has_crash(&self) -> bool {
        self.text.contains("An unexpected error occurred")
    }
}
