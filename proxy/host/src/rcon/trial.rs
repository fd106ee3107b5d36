//! Whether a console takes our commands, and replies as we expect. Nothing here changes a server.

use tokio::time::timeout;
use vestibule_api::{RconCommand, RconReport, RconStatus, rcon};

use super::console::{Console, Software};
use super::receipt::Receipt;
use super::{ConnectionError, RconLogin, connect};
use crate::limits;

/// Another RCON client may wipe a syntax error, so silence counts only when it is repeated.
const PARSE_TRIES: usize = 3;

/// A syntax error repeats the command's end, and at least this much of it.
const QUOTED_END: usize = 10;

/// What came of trying a backend's console.
pub struct Trial {
    /// The server software that was detected.
    pub software: Software,
    /// How many commands were tried.
    pub count: usize,
    /// Those that it did not answer as expected.
    pub mismatches: Vec<Mismatch>,
}

/// A command with an unexpected reply.
pub struct Mismatch {
    /// The command.
    pub sent: String,
    /// A part of the reply, or empty for none at all.
    pub expected: &'static str,
    /// The reply.
    pub printed: String,
}

impl Trial {
    /// Logs in, and has the server parse each of `forms`.
    pub async fn run(login: &RconLogin, forms: &[RconCommand]) -> Result<Self, ConnectionError> {
        let mut console = connect(login).await?;
        timeout(limits::RCON_REPLY, try_all(&mut console, forms)).await?
    }
}

async fn try_all(console: &mut Console, forms: &[RconCommand]) -> Result<Trial, ConnectionError> {
    let (software, mut results) = (console.software(), Vec::new());
    if software != Software::Pumpkin {
        for (command, expected) in replies() {
            results.push(try_reply(console, command.as_str(), expected).await?);
        }
        for form in forms.iter().chain([&rcon!("return 1")]) {
            results.push(try_form(console, form).await?);
        }
    }
    Ok(Trial {
        software,
        count: results.len(),
        mismatches: results.into_iter().flatten().collect(),
    })
}

/// Commands that only read, and the words by which a refusal is known.
fn replies() -> [(RconCommand, &'static str); 4] {
    let nobody = RconCommand::nobody();
    [
        (rcon!("execute if entity $nobody", nobody = nobody), "Test failed"),
        (rcon!("clear $nobody stone 0", nobody = nobody), "No player was found"),
        (rcon!("data get entity $nobody Inventory[].Slot", nobody = nobody), "No entity was found"),
        (rcon!("clear $nobody stone 0 surplus", nobody = nobody), "<--[HERE]"),
    ]
}

async fn try_reply(
    console: &mut Console,
    command: &str,
    expected: &'static str,
) -> Result<Option<Mismatch>, ConnectionError> {
    let mut printed = String::new();
    for _ in 0..limits::RCON_READS {
        let report = run(console, command).await?;
        if report.text.contains(expected) {
            return Ok(None);
        }
        printed = report.text;
        if report.is_own_text {
            break;
        }
    }
    Ok(Some(Mismatch { sent: console.software().spell(command), expected, printed }))
}

/// The server parses a line whole, and only then finds that its condition is not met.
async fn try_form(
    console: &mut Console,
    form: &RconCommand,
) -> Result<Option<Mismatch>, ConnectionError> {
    let (nobody, checked) = (RconCommand::nobody(), Receipt::new().attach(form.as_str()));
    let command = checked.replacen("execute", &format!("execute if entity {nobody}"), 1);
    let sent = console.software().spell(&command);
    let end = &sent[sent.floor_char_boundary(sent.len().saturating_sub(QUOTED_END))..];
    for _ in 0..PARSE_TRIES {
        let RconReport { text, is_own_text, .. } = run(console, &command).await?;
        if (is_own_text && !text.is_empty()) || text.contains(&format!("{end}<--")) {
            return Ok(Some(Mismatch { sent, expected: "", printed: text }));
        }
    }
    Ok(None)
}

/// One that cannot be sent has the reason for its reply.
async fn run(console: &mut Console, command: &str) -> Result<RconReport, ConnectionError> {
    Ok(console.run(command).await?.unwrap_or_else(|error| RconReport {
        status: RconStatus::NotRun,
        text: error.to_string(),
        is_own_text: true,
    }))
}
