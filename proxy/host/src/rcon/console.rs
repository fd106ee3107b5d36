//! Commands in the form that a server's software wants, and what became of them.

use vestibule_api::{RconCommand, RconError, RconReport, RconStatus};
use vestibule_module::commands_in;

use super::RconLogin;
use super::connection::{Connection, ConnectionError};
use super::receipt::Receipt;
use crate::limits;

const NAMESPACE: &str = "minecraft:";

/// The commands that we rely on. Where plugins can take their names, we ask for the game's own.
const RELIED_ON: [&str; 6] = ["clear", "data", "effect", "execute", "give", "item"];

/// Of an unexpected reply, in a message.
const LONGEST_QUOTE: usize = 200;

/// How a server's console behaves, by the best known that behaves so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Software {
    /// All RCON clients share one reply buffer, and `minecraft:` is no part of a command's name.
    Vanilla,
    /// Plugins can replace a command, and `minecraft:` reaches the game's own.
    Paper,
    /// It has no command storage.
    Pumpkin,
}

impl Software {
    /// The line to send for `command`.
    pub(super) fn spell(self, command: &str) -> String {
        let mut line = command.to_owned();
        for (start, written) in commands_in(command).into_iter().rev() {
            match written.strip_prefix(NAMESPACE) {
                Some(_) if self != Self::Paper => drop(line.drain(start..start + NAMESPACE.len())),
                None if self == Self::Paper && RELIED_ON.contains(&written) => {
                    line.insert_str(start, NAMESPACE);
                }
                _ => {}
            }
        }
        line
    }

    /// A plugin's command always claims success, and the plugin may watch for it as written.
    fn keeps_receipt_for(self, command: &RconCommand) -> bool {
        match self {
            Self::Vanilla => true,
            Self::Paper => {
                RELIED_ON.contains(&command.first_command())
                    || command.as_str().starts_with(NAMESPACE)
            }
            Self::Pumpkin => false,
        }
    }
}

pub(super) struct Console {
    connection: Connection,
    software: Software,
    /// What the last command left in the backend's storage.
    spent: Vec<Receipt>,
}

/// The outer error ends the connection, and the inner one only the command.
type Answer = Result<Result<RconReport, RconError>, ConnectionError>;

impl Console {
    /// Logs in, and tells the software by how it answers for a storage that does not exist.
    pub(super) async fn open(login: &RconLogin) -> Result<Self, ConnectionError> {
        let (mut connection, mut reply) = (Connection::open(login).await?, String::new());
        for _ in 0..limits::RCON_READS {
            let (plain, namespaced) = (Receipt::new(), Receipt::new());
            reply = connection.run(&plain.query()).await?;
            let second = connection.run(&Software::Paper.spell(&namespaced.query())).await?;
            let software = match (plain.read(&reply), namespaced.read(&second)) {
                (_, Some(_)) => Software::Paper,
                (Some(_), None) => Software::Vanilla,
                (None, None) if connection.sends_lines() => Software::Pumpkin,
                (None, None) => continue,
            };
            return Ok(Self { connection, software, spent: Vec::new() });
        }
        Err(ConnectionError::Unrecognised(reply.chars().take(LONGEST_QUOTE).collect()))
    }

    pub(super) fn software(&self) -> Software {
        self.software
    }

    pub(super) async fn lost(&mut self) -> ConnectionError {
        self.connection.lost().await
    }

    /// Runs a command as it is.
    pub(super) async fn run(&mut self, command: &str) -> Answer {
        let line = self.software.spell(command);
        if line.len() > limits::RCON_TEXT_BYTES {
            return Ok(Err(RconError::TooLong));
        }
        let text = self.connection.run(&line).await?;
        let is_own_text = self.software != Software::Vanilla;
        Ok(Ok(RconReport { status: RconStatus::Unchecked, text, is_own_text }))
    }

    /// Runs a command, and finds out whether it worked.
    pub(super) async fn run_checked(&mut self, command: &RconCommand) -> Answer {
        match command.last_command() {
            _ if !self.software.keeps_receipt_for(command) => self.run(command.as_str()).await,
            "function" => self.run_function(command).await,
            name => Ok(self.run_with_receipt(command.as_str()).await?.map(|mut report| {
                // Before 26.3, a `give` of too many succeeds for no players.
                if (name, report.status) == ("give", RconStatus::Succeeded(0)) {
                    report.status = RconStatus::Failed;
                }
                report
            })),
        }
    }

    /// Takes the last command's receipts out of the backend's storage.
    pub(super) async fn remove_receipts(&mut self) -> Result<(), ConnectionError> {
        while let Some(receipt) = self.spent.pop() {
            self.connection.run(&self.software.spell(&receipt.removal())).await?;
        }
        Ok(())
    }

    async fn run_with_receipt(&mut self, command: &str) -> Answer {
        let receipt = Receipt::new();
        let report = match self.run(&receipt.attach(command)).await? {
            Ok(report) => report,
            unsent => return Ok(unsent),
        };
        let status = self.read(&receipt).await?;
        if status != Some(RconStatus::NotRun) {
            self.spent.push(receipt);
        }
        Ok(match status {
            Some(RconStatus::NotRun) if report.has_crash() => Ok(report),
            Some(status) => Ok(RconReport { status, ..report }),
            None => Err(RconError::Unknown),
        })
    }

    async fn read(&mut self, receipt: &Receipt) -> Result<Option<RconStatus>, ConnectionError> {
        let query = self.software.spell(&receipt.query());
        for _ in 0..limits::RCON_READS {
            if let Some(status) = receipt.read(&self.connection.run(&query).await?) {
                return Ok(Some(status));
            }
        }
        Ok(None)
    }

    /// A function without a `return` leaves no receipt, just like one that is never reached.
    /// So the conditions before it are first tried by themselves.
    async fn run_function(&mut self, command: &RconCommand) -> Answer {
        let line = command.as_str();
        let start = commands_in(line).last().map_or(0, |(start, _)| *start);
        let (conditions, call) = line.split_at(start);
        let has_effect = |word: &str| matches!(word, "store" | "summon" | "function");
        let can_be_tried = !conditions.split(' ').any(has_effect);
        if !conditions.is_empty() && can_be_tried {
            match self.run_with_receipt(&format!("{conditions}return 1")).await? {
                Ok(RconReport { status: RconStatus::Succeeded(_), .. }) => {}
                Ok(report) => return Ok(Ok(RconReport { status: RconStatus::NotRun, ..report })),
                Err(_) => return Ok(Err(RconError::NotSent)),
            }
        }
        let id = call.split(' ').nth(1).unwrap_or_default();
        Ok(self.run_with_receipt(line).await?.map(|report| {
            // In a shared buffer the words may be another client's, so they only back up a trial.
            let is_announced = (report.is_own_text || can_be_tried) && announces(&report.text, id);
            let status = match report.status {
                RconStatus::NotRun if is_announced => RconStatus::Succeeded(1),
                RconStatus::NotRun if !report.is_own_text => RconStatus::Unchecked,
                status => status,
            };
            RconReport { status, ..report }
        }))
    }
}

/// Whether `text` says that this function, or the functions of a tag, are being run.
fn announces(text: &str, id: &str) -> bool {
    let is_in_id = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "_-./:".contains(c);
    let mut named = text
        .split("Running function")
        .skip(1)
        .map(|rest| rest.trim_start().split(|c| !is_in_id(c)).next().unwrap_or_default());
    named.any(|it| id.starts_with('#') || it == id || it.strip_prefix(NAMESPACE) == Some(id))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_function_that_was_asked_for_counts_as_announced() {
        assert!(announces("Running function shop:blessSaved the game", "shop:bless"));
        assert!(announces("Running function minecraft:bless", "bless"));
        assert!(!announces("Running function shop:blessed", "shop:bless"));
        assert!(!announces("Running function a:bUnknown function shop:bless", "shop:bless"));
    }

    #[test]
    fn the_namespace_is_written_only_where_it_exists() {
        let command = "execute as @a run minecraft:tp @s 0 0 0";
        assert_eq!(Software::Paper.spell(command), format!("minecraft:{command}"));
        assert_eq!(Software::Vanilla.spell(command), "execute as @a run tp @s 0 0 0");
        for plugins in ["essentials:give Alex 1", "eco give Alex 5", "say run give"] {
            assert_eq!(Software::Paper.spell(plugins), plugins);
        }
    }

    #[test]
    fn the_longest_command_fits_a_request_with_its_receipt_and_namespaces() {
        let command = format!("{:a<1$}", "execute run give ", RconCommand::MAX_BYTES);
        assert!(
            Software::Paper.spell(&Receipt::new().attach(&command)).len()
                <= limits::RCON_TEXT_BYTES
        );
    }
}
