//! The database's address, whose password is never shown.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};

use super::PATIENCE;
use super::tls::Trust;

/// A URL such as `postgres://user:password@host/database?sslmode=verify-full`.
#[derive(Clone)]
pub struct DatabaseUrl {
    pub(super) config: Arc<Config>,
    pub(super) trust: Trust,
}

const SHAPE: &str = "it must look like postgres://user:password@host:5432/database, with any \
    @ / ? # or % in the password written as %40 %2F %3F %23 or %25";

impl DatabaseUrl {
    /// A relative `sslrootcert` is taken from `folder`. No error repeats any part of `url`.
    pub fn parse(url: &str, folder: &Path) -> Result<Self, &'static str> {
        let url = url.trim();
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let rest = base.strip_prefix("postgres://").or(base.strip_prefix("postgresql://"));
        let (authority, database) =
            rest.map(|it| it.split_once('/').unwrap_or((it, ""))).ok_or(SHAPE)?;
        // The rest of such a password would be taken for a host, and shown.
        let is_name = !database.contains(['@', '&', '=']);
        if authority.matches('@').count() > 1 || !is_name || query.contains('@') {
            return Err(SHAPE);
        }

        // The driver knows neither `sslrootcert` nor the modes that verify.
        let (mut mode, mut roots, mut others) = (None, None, Vec::new());
        for option in query.split('&').filter(|option| !option.is_empty()) {
            match option.split_once('=') {
                Some(("sslmode", value)) => mode = Some(value),
                Some(("sslrootcert", path)) => roots = Some(percent_decode_str(path)),
                _ => others.push(option),
            }
        }
        let roots = roots.map(|path| PathBuf::from(&*path.decode_utf8_lossy()));
        let mode = mode.unwrap_or(if roots.is_some() { "verify-full" } else { "prefer" });
        let (has_roots, roots) =
            (roots.is_some(), roots.filter(|it| it != "system").map(|it| folder.join(it)));
        let (mode, trust) = match mode {
            "disable" => (SslMode::Disable, Trust::Anyone),
            "prefer" => (SslMode::Prefer, Trust::Anyone),
            "require" if !has_roots => (SslMode::Require, Trust::Anyone),
            "verify-ca" if roots.is_none() => return Err("sslmode=verify-ca needs an sslrootcert"),
            "require" | "verify-ca" if roots.is_some() => {
                (SslMode::Require, Trust::Signed { roots, checks_name: false })
            }
            "require" | "verify-full" => {
                (SslMode::Require, Trust::Signed { roots, checks_name: true })
            }
            _ => {
                return Err(
                    "sslmode is one of disable, prefer, require, verify-ca and verify-full",
                );
            }
        };

        base.parse::<Config>().map_err(|_| SHAPE)?;
        let config = format!("{base}?{}", others.join("&")).parse::<Config>();
        let mut config =
            config.map_err(|_| "an option after its ? is unknown or has a bad value")?;
        if config.get_hosts().is_empty() && config.get_hostaddrs().is_empty() {
            return Err("it names no host");
        }
        config.ssl_mode(mode);
        with_deadlines(&mut config);
        Ok(Self { config: Arc::new(config), trust })
    }
}

fn with_deadlines(config: &mut Config) {
    let options = format!(
        "-c statement_timeout={} -c default_transaction_isolation=read\\ committed {}",
        PATIENCE.as_millis(),
        config.get_options().unwrap_or_default()
    );
    if config.get_application_name().is_none() {
        config.application_name("vestibule");
    }
    config.options(options).connect_timeout(PATIENCE).keepalives_idle(Duration::from_secs(30));
}

impl fmt::Display for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let host = match self.config.get_hosts().first() {
            Some(Host::Tcp(host)) => host.as_str(),
            _ => "localhost",
        };
        let port = self.config.get_ports().first().unwrap_or(&5432);
        let database = self.config.get_dbname().or(self.config.get_user()).unwrap_or_default();
        write!(f, "postgres://{host}:{port}/{database}")
    }
}

impl fmt::Debug for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(url: &str) -> String {
        DatabaseUrl::parse(url, Path::new("")).map_or_else(str::to_owned, |url| format!("{url:?}"))
    }

    #[test]
    fn no_part_of_a_password_is_shown_however_it_is_written() {
        assert_eq!(shown("postgres://kim:hun%40ter@db/games"), "postgres://db:5432/games");
        for url in [
            "postgres://kim:hun@ter@db/games",
            "postgres://kim:hun/ter@db/games",
            "postgres://kim:hun?ter@db/games",
            "postgres://kim:hunter/games",
            "postgres://kim@db/games?password=hunter&colour=hunter",
            "postgres://kim:hunter@db/games?sslmode=hunter",
            "host=db password=hunter",
        ] {
            let shown = shown(url);
            assert!(!shown.contains("hun") && !shown.contains("ter@"), "{url} gave {shown}");
            assert!(DatabaseUrl::parse(url, Path::new("")).is_err(), "{url}");
        }
    }
}
