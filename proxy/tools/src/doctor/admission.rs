//! Settings by which a server turns the proxy's players away, each on some servers only.

use vestibule_session::BackendError;

use super::Finding;
use super::Severity::{Advice, Broken};
use super::case::Case;

const NOT_WHITELISTED: &str = "multiplayer.disconnect.not_whitelisted";
const CONNECTION_IDS: &str = "allowed-connection-ids";

/// 26.3, from which `white-list` is true unless it is set.
const WHITELISTED_BY_DEFAULT: i32 = 777;

impl Case<'_> {
    pub(super) fn admission(&self) -> Vec<Finding> {
        let judged = [self.whitelist(), self.throttle(), self.connection_ids(), self.signed_chat()];
        judged.into_iter().flatten().collect()
    }

    /// Whether one of these findings is the reason why the trial login failed.
    pub(super) fn explains_login(&self) -> bool {
        self.refuses_strangers() || self.login_error().is_some_and(is_throttling)
    }

    fn refuses_strangers(&self) -> bool {
        matches!(self.login_error(), Some(BackendError::Refused(reason))
            if reason.translate_key().as_deref() == Some(NOT_WHITELISTED)
                || reason.to_string().contains("not whitelisted"))
    }

    fn whitelist(&self) -> Option<Finding> {
        let protocol = self.seen.status.as_ref().and_then(|status| status.protocol);
        let default = protocol.is_some_and(|protocol| protocol >= WHITELISTED_BY_DEFAULT);
        let is_written = self.file.is_some_and(|file| file.flag("white-list", default));
        let is_unset = self.file.is_some_and(|file| file.get("white-list").is_none());
        let finding = if !is_written && !self.refuses_strangers() {
            let text = "It does not set white-list, which from 26.3 is then on.";
            (is_unset && protocol.is_none()).then(|| self.finding(Advice, text))?
        } else if self.seen.wants_forwarding {
            let text = "Its whitelist is on, as a new server's is from 26.3. It admits only those \
                        on its own list, and does not guard the hub.";
            self.finding(Advice, text)
        } else {
            let text = "Its whitelist is on, as a new server's is from 26.3, and knows players by \
                        other UUIDs than they arrive with. Keep the list in access.toml instead; \
                        `vestibule adopt` moves it there.";
            self.finding(Broken, text)
        };
        Some(finding.change(self.set_or_restart("white-list", false)))
    }

    /// Its owner may have reworded the refusal, so one after a login that worked counts too.
    fn throttle(&self) -> Option<Finding> {
        let is_throttled = match (self.seen.login.as_ref()?, &self.seen.second_login) {
            (Ok(_), Some(BackendError::Refused(_))) => true,
            (_, second) => self.login_error().into_iter().chain(second).any(is_throttling),
        };
        let text = "It refuses a login that comes soon after another from the same address, by \
                    default within 4 seconds, and every player has the proxy's address. Velocity's \
                    forwarding would lift this too.";
        let change = "bukkit.yml, under `settings`: connection-throttle: -1".to_owned();
        is_throttled.then(|| self.finding(Broken, text).change(change))
    }

    fn connection_ids(&self) -> Option<Finding> {
        let is_mute =
            self.seen.status.is_none() && matches!(self.login_error(), Some(BackendError::Closed));
        let is_written = self.file.map(|file| file.get(CONNECTION_IDS).unwrap_or_default().trim());
        let finding = match is_written {
            Some("") => return None,
            Some(_) if matches!(self.seen.login, Some(Ok(_))) => self.finding(
                Advice,
                "It sets allowed-connection-ids, and will refuse the proxy, which gives no id, \
                 once it starts on 26.4 or later.",
            ),
            Some(_) => self.finding(
                Broken,
                "It sets allowed-connection-ids, so from 26.4 it refuses the proxy, which gives \
                 no id.",
            ),
            None if is_mute => self.finding(
                Advice,
                "It hangs up on pings and logins alike, as 26.4 does if allowed-connection-ids is \
                 set. The proxy gives no id.",
            ),
            None => return None,
        };
        Some(finding.change(self.set(CONNECTION_IDS, "")))
    }

    /// A server in offline mode ignores the setting, unless forwarding vouches for its players.
    fn signed_chat(&self) -> Option<Finding> {
        self.file.filter(|file| file.flag("enforce-secure-profile", true))?;
        let finding = if self.seen.wants_forwarding || self.backend.forwarding_secret().is_some() {
            self.finding(Broken, "It demands signed chat, and the proxy passes chat on unsigned.")
        } else {
            let text = "With forwarding it would demand signed chat, and the proxy passes chat on \
                        unsigned.";
            self.seen.may_be_paper().then(|| self.finding(Advice, text))?
        };
        Some(finding.change(self.set("enforce-secure-profile", false)))
    }
}

fn is_throttling(error: &BackendError) -> bool {
    matches!(error, BackendError::Refused(reason) if reason.to_string().contains("Connection throttled"))
}
