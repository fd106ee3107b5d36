//! The backends as all connections share them: dialling one, and what is known of its health.

use std::collections::{BTreeMap, VecDeque};
use std::mem::{Discriminant, discriminant};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use arc_swap::ArcSwap;
use parking_lot::Mutex;
use tokio::net::TcpStream;
use tokio::time::timeout;
use vestibule_session::{BackendError, Route};
use vestibule_wire::{Protocol, Status};

use super::diagnosis::Findings;
use crate::config::{Address, BackendConfig, Config, RconLogin};
use crate::limits;
use crate::probe::Probe;
use crate::rcon::Rcon;

pub(crate) struct Backends {
    /// Where the proxy listens.
    own_address: SocketAddr,
    /// A reload replaces it.
    table: ArcSwap<Table>,
}

#[derive(Default)]
struct Table {
    by_name: BTreeMap<String, Arc<Backend>>,
    /// The default, for a request that names no backend.
    first: Option<Arc<Backend>>,
}

/// A backend, and what is known of it.
pub struct Backend {
    /// As the config has it.
    pub name: String,
    /// Its game port.
    pub address: Address,
    pub(crate) route: Arc<Route>,
    pub(crate) rcon: Option<Rcon>,
    rcon_login: Option<RconLogin>,
    /// Where the proxy listens.
    own_address: SocketAddr,
    is_up: AtomicBool,
    /// The trouble that the log last spoke of.
    logged: Mutex<Option<Discriminant<BackendError>>>,
    logged_refusals: Mutex<VecDeque<String>>,
    pub(super) findings: Findings,
}

impl Backends {
    pub(crate) fn new(config: &Config, own_address: SocketAddr) -> Self {
        let backends = Self { own_address, table: ArcSwap::default() };
        backends.update(config);
        backends
    }

    /// Takes those of `config`. One that is as it was keeps its health and its RCON connection.
    pub(crate) fn update(&self, config: &Config) {
        let backend = |(name, config): (&String, &BackendConfig)| {
            let (route, rcon_login) = (config.route(), config.rcon.0.clone());
            let kept =
                self.get(name).filter(|it| *it.route == route && it.rcon_login == rcon_login);
            let backend = kept.unwrap_or_else(|| {
                Arc::new(Backend {
                    name: name.clone(),
                    address: config.address.clone(),
                    route: Arc::new(route),
                    rcon: rcon_login.clone().map(Rcon::spawn),
                    rcon_login,
                    own_address: self.own_address,
                    is_up: AtomicBool::new(true),
                    logged: Mutex::default(),
                    logged_refusals: Mutex::default(),
                    findings: Findings::default(),
                })
            });
            (name.clone(), backend)
        };
        let by_name: BTreeMap<_, _> = config.backends.iter().map(backend).collect();
        let first = config.fallback.first().and_then(|name| by_name.get(name));
        let first = first.or(by_name.values().next()).cloned();
        self.table.store(Arc::new(Table { by_name, first }));
    }

    pub(crate) fn get(&self, name: &str) -> Option<Arc<Backend>> {
        self.table.load().by_name.get(name).cloned()
    }

    pub(crate) fn get_or_first(&self, name: Option<&str>) -> Option<Arc<Backend>> {
        name.map_or_else(|| self.table.load().first.clone(), |name| self.get(name))
    }

    pub(crate) fn all(&self) -> Vec<Arc<Backend>> {
        self.table.load().by_name.values().cloned().collect()
    }
}

impl Backend {
    /// The caller sets the deadline.
    pub(crate) async fn dial(&self) -> Result<TcpStream, BackendError> {
        let unreachable = |error: std::io::Error| BackendError::Unreachable(error.to_string());
        let address = &self.address;
        let stream = TcpStream::connect((address.host.as_str(), address.port)).await;
        let stream = stream.map_err(unreachable)?;
        let (here, there) =
            (stream.local_addr().map_err(unreachable)?, stream.peer_addr().map_err(unreachable)?);
        let on_this_machine = there.ip().is_loopback() || there.ip() == here.ip();
        let on_every_address =
            self.own_address.ip().is_unspecified() && self.own_address.port() == there.port();
        if there == self.own_address || (on_every_address && on_this_machine) {
            return Err(BackendError::OwnAddress);
        }
        Ok(stream)
    }

    pub(super) async fn probe(&self, protocol: &'static Protocol) -> Result<Probe, BackendError> {
        Ok(Probe::new(self.dial().await?, &self.address, protocol, limits::FRAMES_IN_ANSWERS))
    }

    /// Its entry for the server list, as a client of `protocol` would get it.
    pub(crate) async fn ask_status(
        &self,
        protocol: &'static Protocol,
    ) -> Result<Status, BackendError> {
        let ask = async { self.probe(protocol).await?.status().await };
        timeout(limits::BACKEND_STATUS, ask).await.unwrap_or(Err(BackendError::Silent))
    }

    pub(crate) async fn check_health(&self) {
        match self.ask_status(Protocol::newest()).await {
            // With enable-status=false, a server that is well hangs up.
            Ok(_) | Err(BackendError::Closed) => self.is_up.store(true, Relaxed),
            Err(error) => self.failed(&error),
        }
    }

    /// One line for each trouble, however many players meet it.
    pub(crate) fn failed(&self, error: &BackendError) {
        self.is_up.store(false, Relaxed);
        if self.logged.lock().replace(discriminant(error)) != Some(discriminant(error)) {
            tracing::warn!(name = self.name, "the backend at {} {error}", self.address);
        }
    }

    /// One line for each way in which it turns some players away while it takes others.
    pub(crate) fn refused(&self, error: &BackendError, may_log: impl FnOnce() -> bool) {
        let (line, mut logged) = (error.to_string(), self.logged_refusals.lock());
        if !logged.contains(&line) && may_log() {
            tracing::warn!(name = self.name, "the backend at {} {line}", self.address);
            logged.truncate(limits::LOGGED_REFUSALS - 1);
            logged.push_front(line);
        }
    }

    pub(crate) fn note_login(&self) {
        self.is_up.store(true, Relaxed);
        if self.logged.lock().take().is_some() {
            let address = &self.address;
            tracing::info!(name = self.name, "the backend at {address} is taking players again");
        }
    }

    /// Whether it last answered.
    pub fn is_up(&self) -> bool {
        self.is_up.load(Relaxed)
    }
}
