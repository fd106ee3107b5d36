//! What the backend's report on a command means for a transaction.

use vestibule_api::{RconCommand, RconReport, RconStatus, Text, Verdict, tr};

use super::vanilla::is_vanilla;

/// Where there is no status, a failure is known by how the reply begins. The last are Pumpkin's,
/// and then EssentialsX's.
const ERROR_PREFIXES: [&str; 17] = [
    "No player was found",
    "No entity was found",
    "That player does not exist",
    "No items were found",
    "No blocks were filled",
    "That position is",
    "Test failed",
    "Nothing changed",
    "Can't give more than",
    "Unable to ",
    "Could not ",
    "Couldn't ",
    "Unknown scoreboard objective",
    "Unknown function",
    "No targets matched selector",
    "That player cannot be found",
    "Error: ",
];

/// The commands whose reply gives their result, which an argument could equal by chance.
const COUNTING: [&str; 5] = ["clone", "execute", "fill", "function", "kill"];

/// What a command has to do to count as done.
pub(super) enum Confirmation {
    /// It prints no error. For a list that moves no value.
    Runs,
    /// The backend's receipt says that it did all of its work.
    Succeeds,
    /// It prints this, or nothing if this is empty. The name is that of the list's player.
    Prints { expected: String, name: String },
    /// It is a `give` that is run only if there is room.
    Gives,
}

impl Confirmation {
    pub(super) fn judge(&self, command: &RconCommand, report: &RconReport) -> Verdict {
        let is_own_error = report.is_own_text && is_error(&report.text);
        match (report.status, self) {
            (RconStatus::NotRun, Self::Gives) if !report.has_syntax_error() => {
                Verdict::Failed(no_room())
            }
            // An owner may be asking for a failure, as with `expect = "Test failed"`.
            (RconStatus::Failed, Self::Prints { expected, .. })
                if is_error(expected) && prints(&report.text, expected) =>
            {
                Verdict::Done
            }
            (RconStatus::Failed | RconStatus::NotRun, _) => refused(),
            (RconStatus::Succeeded(_), Self::Gives) => Verdict::Done,
            // A plugin's command claims success whatever it prints.
            (RconStatus::Succeeded(_), _) if is_own_error && !is_vanilla(command) => refused(),
            (RconStatus::Succeeded(_), Self::Runs) => Verdict::Done,
            (RconStatus::Succeeded(result), Self::Succeeds) => {
                let is_whole = match command.as_count() {
                    Some((count, _)) => i64::from(result) >= count.into(),
                    // `return 0` may mean either.
                    None => result != 0 || command.last_command() != "function",
                };
                done_if(is_whole && is_vanilla(command))
            }
            // It may have done a part, as `clear` does for a player who has too few.
            (RconStatus::Succeeded(result), Self::Prints { expected, name }) => {
                done_if(match command.last_command() {
                    _ if report.is_own_text => prints(&report.text, expected),
                    "clear" => reply_of_clear(command, result, name).contains(expected),
                    _ if expected.is_empty() => true,
                    _ => prints(&report.text, expected) && numbers_match(expected, command, result),
                })
            }
            (RconStatus::Unchecked, _) if report.is_own_text => self.judge_text(command, report),
            (RconStatus::Unchecked, _) => Verdict::Unknown,
        }
    }

    fn judge_text(&self, command: &RconCommand, report: &RconReport) -> Verdict {
        let text = report.text.trim();
        // After `execute as`, `at` or `if`, a failure prints nothing.
        let may_have_failed = text.is_empty() && command.first_command() == "execute";
        match self {
            _ if report.has_crash() => Verdict::Unknown,
            _ if report.has_syntax_error() => refused(),
            Self::Prints { expected, .. } if prints(text, expected) => done_if(!may_have_failed),
            _ if is_error(text) => refused(),
            Self::Prints { .. } if text.is_empty() => refused(),
            Self::Runs => done_if(!may_have_failed),
            Self::Gives if text.starts_with("Gave ") => Verdict::Done,
            Self::Gives if text.is_empty() => Verdict::Failed(no_room()),
            Self::Prints { .. } | Self::Succeeds | Self::Gives => Verdict::Unknown,
        }
    }
}

/// For a `clear` that only counts. Without a receipt, the real one's reply decides.
pub(super) fn has_items(report: &RconReport, count: u32) -> Verdict {
    match report.status {
        RconStatus::Succeeded(held) if i64::from(held) >= count.into() => Verdict::Done,
        RconStatus::Unchecked => Verdict::Done,
        RconStatus::NotRun => refused(),
        RconStatus::Succeeded(_) | RconStatus::Failed => {
            Verdict::Failed(tr!("modules.delivery.too-few"))
        }
    }
}

/// For an `execute` that looks for room. A backend with no receipts cannot `give` at all.
pub(super) fn has_room(report: &RconReport) -> Verdict {
    match report.status {
        RconStatus::Succeeded(_) => Verdict::Done,
        RconStatus::Failed => Verdict::Failed(no_room()),
        RconStatus::NotRun | RconStatus::Unchecked => refused(),
    }
}

pub(crate) fn no_room() -> Text {
    tr!("modules.delivery.no-room")
}

fn refused() -> Verdict {
    Verdict::Failed(tr!("modules.delivery.refused"))
}

fn done_if(is_confirmed: bool) -> Verdict {
    if is_confirmed { Verdict::Done } else { Verdict::Unknown }
}

fn prints(text: &str, expected: &str) -> bool {
    match expected {
        "" => text.trim().is_empty(),
        _ => text.contains(expected) || without_codes(text).contains(expected),
    }
}

fn is_error(text: &str) -> bool {
    let text = without_codes(text);
    ERROR_PREFIXES.iter().any(|start| text.trim_start().starts_with(start))
}

/// Plugins colour their replies with codes such as `§c`.
fn without_codes(text: &str) -> String {
    let mut pieces = text.split('§');
    let first = pieces.next().unwrap_or_default();
    first.chars().chain(pieces.flat_map(|piece| piece.chars().skip(1))).collect()
}

/// Rebuilds what a `clear` printed, since another RCON client may have overwritten its reply.
fn reply_of_clear(command: &RconCommand, count: i32, name: &str) -> String {
    match command.as_str().ends_with(" 0") {
        true => format!("Found {count} matching item(s) on player {name}"),
        false => format!("Removed {count} item(s) from player {name}"),
    }
}

/// The words may be another RCON client's, so a number in them counts only if it is the command's
/// result, or one of the arguments of a command that reports no count.
fn numbers_match(expected: &str, command: &RconCommand, result: i32) -> bool {
    fn numbers(text: &str) -> impl Iterator<Item = i32> {
        let words = text.split(|c: char| !c.is_alphanumeric() && !"-._".contains(c));
        words.filter_map(|word| word.parse().ok())
    }
    let counts = COUNTING.contains(&command.last_command());
    let is_argument = |n| numbers(command.as_str()).any(|given| given == n);
    numbers(expected).all(|n| n == result || (!counts && is_argument(n)))
}
