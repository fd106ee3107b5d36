//! Starts the proxies: each on loopback, in a folder of its own, with its defaults.

use std::fs::{self, File};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, io};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use tempfile::TempDir;

use crate::stand_ins::StandIns;

const START: Duration = Duration::from_secs(30);

/// Room for all the players. No guard is changed: loopback is a trusted address by default.
const VESTIBULE_TOML: &str =
    "max-players = 5000\nlimits.hosted-worlds = 5000\nmetrics.listen = '127.0.0.1:0'\n";

/// Brings a match to a late wave's 150 enemies within seconds, and keeps everyone in it alive.
const SURVIVORS_TOML: &str = include_str!("survivors.toml");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) enum Kind {
    Vestibule,
    Infrarust,
    #[serde(rename = "HAProxy")]
    Haproxy,
}

/// Whether the proxy authenticates players and encrypts their leg. HAProxy can do neither.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Plain,
    Encrypted,
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::Vestibule, Self::Infrarust, Self::Haproxy];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Vestibule => "Vestibule",
            Self::Infrarust => "Infrarust",
            Self::Haproxy => "HAProxy",
        }
    }

    fn how_to_get(self) -> &'static str {
        match self {
            Self::Vestibule => "Build it with `cargo build --release`, or give --vestibule.",
            Self::Infrarust => {
                "Install it with `cargo install infrarust --version 2.0.0-beta.4 --locked \
                 --ignore-rust-version --no-default-features --features libdeflater`, or give \
                 --infrarust, or --alone."
            }
            Self::Haproxy => {
                "Install it with `apt install haproxy`, or give --haproxy, or --alone."
            }
        }
    }
}

pub(crate) struct Program {
    pub(crate) kind: Kind,
    path: PathBuf,
    pub(crate) version: String,
}

impl Program {
    /// A bare name is looked up on `PATH`.
    pub(crate) fn find(kind: Kind, path: &Path) -> Result<Self> {
        let path =
            if path.components().count() > 1 { std::path::absolute(path)? } else { path.into() };
        let flag = if kind == Kind::Haproxy { "-v" } else { "--version" };
        let output = Command::new(&path).arg(flag).output();
        let output = output
            .with_context(|| format!("cannot run {}. {}", path.display(), kind.how_to_get()))?;
        let output = String::from_utf8_lossy(&output.stdout);
        let version = output.split_whitespace().find(|word| word.starts_with(char::is_numeric));
        Ok(Self { kind, version: version.unwrap_or_default().to_owned(), path })
    }

    /// `vestibule init`
    pub(crate) fn init(&self, folder: &Path) -> Result<()> {
        self.run("init", folder)
    }

    /// `vestibule check`
    pub(crate) fn check(&self, folder: &Path) -> Result<()> {
        self.run("check", folder)
    }

    fn run(&self, command: &str, folder: &Path) -> Result<()> {
        let output =
            Command::new(&self.path).arg(command).env_clear().current_dir(folder).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }

    /// `install` may add to its folder first.
    pub(crate) async fn start(
        &self,
        mode: Mode,
        stand_ins: &StandIns,
        install: &dyn Fn(&Path) -> Result<()>,
    ) -> Result<Running> {
        let folder = TempDir::new()?;
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let mut command = Command::new(&self.path);
        command.args(self.configure(folder.path(), address, mode, stand_ins)?);
        install(folder.path())?;
        // An HTTP proxy or a database's URL in it would take the run off this machine.
        command.env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
        let log = File::create(folder.path().join("log"))?;
        command.current_dir(&folder).stdin(Stdio::piped()).stdout(log.try_clone()?).stderr(log);
        let mut running = Running { child: command.spawn()?, address, folder };

        let deadline = Instant::now() + START;
        while tokio::net::TcpStream::connect(address).await.is_err() {
            let is_starting = running.child.try_wait()?.is_none() && Instant::now() < deadline;
            ensure!(is_starting, "{} did not start:\n{}", self.kind.name(), running.end_of_log());
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        Ok(running)
    }

    /// Writes its files, and returns its arguments.
    fn configure(
        &self,
        folder: &Path,
        listen: SocketAddr,
        mode: Mode,
        StandIns { backend, session_url, .. }: &StandIns,
    ) -> io::Result<[&'static str; 2]> {
        let write = |name: &str, text: &str| write_file(folder, name, text);
        let online = mode == Mode::Encrypted;
        match self.kind {
            Kind::Vestibule => {
                let config = format!(
                    "listen = '{listen}'\nbackend = '{backend}'\nonline-mode = {online}\n\
                     session-server = '{session_url}'\n{VESTIBULE_TOML}"
                );
                write("config/vestibule.toml", &config)?;
                write("config/survivors.toml", SURVIVORS_TOML)?;
                Ok(["--dir", "."])
            }
            Kind::Infrarust => {
                let mode = if online { "client_only" } else { "offline" };
                let server = format!(
                    "domains = ['localhost']\naddresses = ['{backend}']\nproxy_mode = '{mode}'"
                );
                write("servers/backend.toml", &server)?;
                write(
                    "proxy.toml",
                    &format!("bind = '{listen}'\n[auth]\nsession_url = '{session_url}'"),
                )?;
                Ok(["--config", "proxy.toml"])
            }
            Kind::Haproxy => {
                let config = format!(
                    "global\n maxconn 2000\ndefaults\n mode tcp\n timeout connect 5s\n \
                     timeout client 60s\n timeout server 60s\n\
                     listen game\n bind {listen}\n server backend {backend}\n"
                );
                write("haproxy.cfg", &config)?;
                Ok(["-f", "haproxy.cfg"])
            }
        }
    }
}

pub(crate) fn write_file(folder: &Path, name: &str, text: &str) -> io::Result<()> {
    let path = folder.join(name);
    path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text))
}

/// It is killed when this is dropped.
pub(crate) struct Running {
    pub(crate) address: SocketAddr,
    child: Child,
    folder: TempDir,
}

impl Running {
    pub(crate) fn process(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn end_of_log(&self) -> String {
        let log = fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        lines[lines.len().saturating_sub(10)..].join("\n")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
