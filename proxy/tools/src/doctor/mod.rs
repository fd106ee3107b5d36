//! What stands between the backends as they are and a safe, working proxy.
//!
//! `probe` does all the asking. The other files only judge what it saw, and the
//! `server.properties` that the owner gave.

mod admission;
mod case;
mod exposure;
mod game_data;
mod matching;
mod overlay;
mod probe;
mod properties;
mod rcon;
mod settings;

#[cfg(test)]
mod tests;

use self::case::Case;
pub use self::properties::{Properties, PropertiesError};
use crate::ProxyBuilder;
use crate::config::{self, Config};

/// What the owner can tell the doctor.
#[derive(Default)]
pub struct Examination {
    /// The backends' files, each perhaps with its backend's name.
    pub properties: Vec<(Option<String>, Properties)>,
    /// A firewall or a container keeps everyone but the proxy from the backends' ports.
    pub is_firewalled: bool,
}

/// One thing that the doctor found, or could not find out.
#[derive(Debug)]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// The backend that it is about, if any.
    pub backend: Option<String>,
    /// A sentence or two.
    pub text: String,
    /// Each names a file, and the line that it should have.
    pub changes: Vec<String>,
}

/// In the order that the owner is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Strangers can go round the proxy.
    Exposed,
    /// No fault, but a change that players will see.
    Effect,
    /// They can, unless something that we cannot see stops them.
    MaybeExposed,
    /// Players or modules will fail.
    Broken,
    /// It works, and could work better.
    Advice,
    /// It could not be found out.
    Unknown,
    /// It is as it should be.
    Fine,
}

impl Severity {
    /// Whether the owner has to act.
    pub fn must_change(self) -> bool {
        matches!(self, Self::Exposed | Self::Broken)
    }
}

impl ProxyBuilder {
    /// Examines every backend at once, and changes nothing. The gravest findings are first.
    /// Fails if it is not clear which backend a file is for.
    pub async fn examine(&self, examination: Examination) -> Result<Vec<Finding>, String> {
        let config = &self.loaded.config;
        let files = matching::by_backend(config, examination.properties)?;
        let versions = self.loader.folder.versions().map_err(|error| error.to_string())?;
        let probes = config.backends.values().map(|backend| {
            let (listen, forms) = (config.listen.clone(), self.loaded.modules.rcon_forms());
            tokio::spawn(probe::observe(backend.clone(), listen, versions.clone(), forms.to_vec()))
        });
        let mut findings = of_the_proxy(config);
        for ((name, backend), probe) in config.backends.iter().zip(Vec::from_iter(probes)) {
            let seen = &probe.await.map_err(|error| error.to_string())?;
            let (file, is_firewalled) = (files.get(name), examination.is_firewalled);
            let case = Case { name, config, backend, seen, file, is_firewalled };
            findings.extend(case.overlay(&self.loaded.modules));
            findings.extend(case.judge());
        }
        findings.sort_by_key(|finding| finding.severity);
        Ok(findings)
    }

    /// The port that players will connect to.
    pub fn port(&self) -> u16 {
        self.loaded.config.listen.port
    }

    /// The backend on this port that is told each player's own UUID, if there is one.
    pub fn forwarding_backend(&self, port: i32) -> Option<&str> {
        let mut backends = self.loaded.config.backends.iter();
        let found = backends
            .find(|(_, it)| i32::from(it.address.port) == port && it.route().secret.is_some());
        found.map(|(name, _)| name.as_str())
    }
}

fn of_the_proxy(config: &Config) -> Vec<Finding> {
    let finding = |severity, text: &str, line: &str| Finding {
        severity,
        backend: None,
        text: text.to_owned(),
        changes: vec![format!("{}: {line}", config::FILE.path())],
    };
    let offline = "The proxy is in offline mode, so anyone can join as any player.";
    let alone = "No backend is set, so there is none to examine, and players arrive in the hub.";
    let findings = [
        (!config.online_mode).then(|| finding(Severity::Advice, offline, "online-mode = true")),
        (config.backends.is_empty())
            .then(|| finding(Severity::Advice, alone, "backend = \"127.0.0.1:25566\"")),
    ];
    findings.into_iter().flatten().collect()
}
