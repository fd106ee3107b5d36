//! All that is known of one backend, and the words for what to do about it.

use std::fmt::Display;

use vestibule_host::config::{self, BackendConfig, Config};

use super::probe::Observed;
use super::{Finding, Properties, Severity};

pub(super) struct Case<'a> {
    pub(super) name: &'a str,
    pub(super) config: &'a Config,
    pub(super) backend: &'a BackendConfig,
    pub(super) seen: &'a Observed,
    pub(super) file: Option<&'a Properties>,
    pub(super) is_firewalled: bool,
}

impl Case<'_> {
    pub(super) fn judge(&self) -> Vec<Finding> {
        [self.exposure(), self.settings(), self.admission(), self.game_data(), self.rcon()]
            .into_iter()
            .flatten()
            .collect()
    }

    pub(super) fn finding(&self, severity: Severity, text: impl Into<String>) -> Finding {
        // Some of it is the backend's own words, on their way to a terminal.
        let text = text.into().replace(char::is_control, " ");
        Finding { severity, backend: Some(self.name.to_owned()), text, changes: Vec::new() }
    }

    /// A line for its `server.properties`, and where that goes.
    pub(super) fn set(&self, key: &str, value: impl Display) -> String {
        let place = match self.file.map(|file| (file.path().display(), file.line_of(key))) {
            Some((path, Some(line))) => format!("{path}, line {line}"),
            Some((path, None)) => format!("{path}, a new line"),
            None => "server.properties".to_owned(),
        };
        format!("{place}: {key}={value}")
    }

    /// For a setting that the running server has wrong, whatever its file says.
    pub(super) fn set_or_restart(&self, key: &str, value: impl Display) -> String {
        match self.file.filter(|file| file.get(key) == Some(&value.to_string())) {
            Some(file) => {
                format!("restart the server: {} has {key}={value} already", file.path().display())
            }
            None => self.set(key, value),
        }
    }

    /// A line for this backend's part of `vestibule.toml`.
    pub(super) fn configure(&self, line: impl Display) -> String {
        format!("{}, for the backend `{}`: {line}", config::FILE.path(), self.name)
    }
}

impl Finding {
    pub(super) fn change(mut self, change: String) -> Self {
        self.changes.push(change);
        self
    }
}
