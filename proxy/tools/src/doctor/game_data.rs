//! Whether the server's registries and tags are those of our table, and can be read.

use vestibule_session::BackendError;
use vestibule_wire::Protocol;

use super::Finding;
use super::Severity::{Advice, Broken, Fine, Unknown};
use super::case::Case;

impl Case<'_> {
    pub(super) fn game_data(&self) -> Vec<Finding> {
        let Some(protocol) = self.seen.protocol else { return Vec::new() };
        let name = protocol.name();
        let finding = match (&self.seen.login, &self.seen.differences) {
            (Some(Err(BackendError::Garbled(error))), _)
            | (_, Some(Err(BackendError::Garbled(error)))) => {
                let text = "What it sends at a login cannot be read. Please report these lines:";
                self.report(self.finding(Broken, text), protocol, &[error.to_string()])
            }
            (_, Some(Ok(differences))) if differences.is_empty() => self.finding(
                Fine,
                format!("Its login can be read, and its registries and tags are ours for {name}."),
            ),
            (_, Some(Ok(differences))) => {
                let text = format!(
                    "Its registries or tags are not ours for {name}. A data pack, a mod or another \
                     kind of server explains that, and does no harm. If it has none, the games may \
                     fail: run `vestibule versions add` on its jar, and please report these lines:"
                );
                self.report(self.finding(Advice, text), protocol, differences)
            }
            (_, Some(Err(error))) => self.finding(
                Unknown,
                format!("Its registries and tags were not all seen, since it {error}."),
            ),
            (_, None) => return Vec::new(),
        };
        let doubt = (!protocol.is_verified()).then(|| {
            let text = format!(
                "{name} is unverified. Nothing was checked that comes after its registries, since \
                 that would make a player there."
            );
            self.finding(Unknown, text)
        });
        [finding].into_iter().chain(doubt).collect()
    }

    fn report(&self, mut finding: Finding, protocol: &Protocol, lines: &[String]) -> Finding {
        let server = self.seen.status.as_ref().and_then(|status| status.version.as_deref());
        let server: String = server.unwrap_or("?").chars().take(64).collect();
        let ours = env!("CARGO_PKG_VERSION");
        finding.changes.push(format!("Vestibule {ours}, speaking {protocol:?} to {server:?}"));
        finding.changes.extend_from_slice(lines);
        finding
    }
}
