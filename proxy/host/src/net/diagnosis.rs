//! Finding out why a backend sent a player away. Owners reword its messages, so where the text
//! is not one of the game's own, the backend is asked.

use tokio::sync::{Mutex, OnceCell};
use tokio::time::{Instant, sleep, timeout};
use vestibule_session::BackendError;
use vestibule_wire::{Protocol, Reason, Status, Versions};

use super::Backend;
use crate::limits;

/// The name for trial logins. They never complete, so they evict no player of that name.
const NAME: &str = "vestibule.check";

/// The protocol of 1.7. Maintenance plugins put a lower one in the server list, to show a notice.
const OLDEST_PROTOCOL: i32 = 4;

/// A backend's answers, which all its players share.
#[derive(Default)]
pub(super) struct Findings {
    /// Whether it was running, and when.
    running: Mutex<Option<(bool, Instant)>>,
    /// What it says to a forwarded player whose signature is wrong.
    wrong_secret: OnceCell<Reason>,
}

impl Backend {
    /// The true cause of an error that [is unclear](BackendError::is_unclear), for a client of `protocol`.
    pub(super) async fn diagnose(
        &self,
        error: BackendError,
        protocol: &'static Protocol,
        versions: &Versions,
    ) -> BackendError {
        match error {
            BackendError::Kicked(reason) if self.is_stopping().await => {
                BackendError::Stopped(reason)
            }
            BackendError::Unclassified { reason, has_forwarded: true }
                if self.wrong_secret_reason(protocol).await == Some(&reason) =>
            {
                BackendError::WrongSecret
            }
            // One that has asked who the player is has accepted their version.
            BackendError::Unclassified { has_forwarded: false, .. }
            | BackendError::OtherVersion(_)
            | BackendError::ClosedLogin => {
                let listed = self.listed_version(protocol, versions).await;
                listed.or_else(|| quoted_version(&error, versions)).unwrap_or(error)
            }
            error => error,
        }
    }

    /// A server that speaks several versions names the asker's protocol if that may join. To any
    /// other, ViaVersion names the server's own, and PicoLimbo names none.
    async fn listed_version(
        &self,
        players: &'static Protocol,
        versions: &Versions,
    ) -> Option<BackendError> {
        let others = versions.all().rev().filter(|it| it.number() != players.number());
        for asked in [players].into_iter().chain(others) {
            let status = self.ask_status(asked).await.ok()?;
            if status.protocol? >= OLDEST_PROTOCOL {
                return other_version(status, players, versions);
            }
        }
        None
    }

    /// `/stop` closes the port before it kicks, and `/restart` and plugins just after.
    async fn is_stopping(&self) -> bool {
        let deadline = Instant::now() + limits::STOP_AFTER_KICK;
        while self.is_running().await {
            if Instant::now() >= deadline {
                return false;
            }
            sleep(limits::STOP_POLL).await;
        }
        true
    }

    async fn is_running(&self) -> bool {
        let mut known = self.findings.running.lock().await;
        if let Some((is_running, _)) = known.filter(|(_, at)| at.elapsed() < limits::STOP_POLL) {
            return is_running;
        }
        let is_running = match self.ask_status(Protocol::newest()).await {
            Ok(_) | Err(BackendError::Garbled(_)) => true,
            // So does a server with enable-status=false, and Docker's port with none behind it.
            Err(BackendError::Closed) => {
                let ask = async {
                    Some(self.probe(Protocol::newest()).await.ok()?.gets_any_answer().await)
                };
                timeout(limits::BACKEND_STATUS, ask).await == Ok(Some(true))
            }
            Err(_) => false,
        };
        known.insert((is_running, Instant::now())).0
    }

    async fn wrong_secret_reason(&self, protocol: &'static Protocol) -> Option<&Reason> {
        let ask = || async {
            let asked = timeout(limits::BACKEND_LOGIN, self.forward_with_no_secret(protocol));
            asked.await.ok().flatten().ok_or(())
        };
        self.findings.wrong_secret.get_or_try_init(ask).await.ok()
    }

    /// Returns the refusal, if it came after the backend had asked who the player is.
    async fn forward_with_no_secret(&self, protocol: &'static Protocol) -> Option<Reason> {
        let (mut probe, mut has_forwarded) = (self.probe(protocol).await.ok()?, false);
        let refusal = probe.log_in(NAME, Some(""), &mut has_forwarded).await.ok()?;
        refusal.filter(|_| has_forwarded)
    }
}

fn other_version(status: Status, players: &Protocol, versions: &Versions) -> Option<BackendError> {
    let number = status.protocol.filter(|it| *it != players.number())?;
    let own_words = status.version.map(|name| Reason::plain(&name).to_string());
    let name = versions.name_of(number).map(str::to_owned).or(own_words);
    let name = name.unwrap_or_else(|| format!("with protocol {number}"));
    Some(needs(name, versions.get(number).is_some(), versions))
}

/// With no entry in the server list, there is still the version that its refusal names.
fn quoted_version(error: &BackendError, versions: &Versions) -> Option<BackendError> {
    let BackendError::OtherVersion(reason) = error else { return None };
    let text = reason.to_string();
    let numbers = text.split(|it: char| !it.is_ascii_digit() && it != '.');
    let name = numbers.map(|it| it.trim_matches('.')).find(|it| it.contains('.'))?;
    let is_spoken = versions.number_of(name).is_some_and(|number| versions.get(number).is_some());
    Some(needs(name.to_owned(), is_spoken, versions))
}

fn needs(name: String, is_spoken: bool, versions: &Versions) -> BackendError {
    match is_spoken {
        true => BackendError::NeedsVersion(name),
        false => BackendError::UnspokenVersion { name, spoken: versions.names() },
    }
}
