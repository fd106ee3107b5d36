//! The backend's leg, on which we are the client.

use std::sync::Arc;
use std::time::Duration;

use bytes::BytesMut;
use vestibule_api::runtime::Visit;
use vestibule_wire::{BackendConfig, BackendLogin, BackendPlay, Compression, Renames, Writer};

use crate::config::Address;
use crate::limits;

pub(super) struct Backend {
    pub(super) visit: Visit,
    pub(super) stage: Stage,
    pub(super) output: BytesMut,
    pub(super) compression: Compression,
    /// Its registries, framed for the client. A client cannot forget half a set, so they are
    /// passed on only once whole: if the backend dies first, the hub can still configure it.
    pub(super) registries: BytesMut,
    /// Its keep-alive that the client has yet to answer. It kicks for any other answer.
    pub(super) keep_alive: Option<u64>,
    /// The cookie that its login is waiting for.
    pub(super) cookie: Option<String>,
    /// As of its latest play login, which began with an empty scoreboard.
    pub(super) renames: Arc<Renames>,
    pub(super) health: Option<f32>,
    pub(super) last_heard: Duration,
    /// Whether it has sent bytes that had to wait for the client.
    pub(super) held_back: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    LoggingIn,
    /// It has let the player in, and waits until the client is in configuration.
    LoggedIn,
    Configuring,
    /// It has finished configuration, and waits for the client to.
    Finishing,
    Playing,
    /// It has started configuration again, and waits for the client to.
    Reconfiguring,
}

impl Backend {
    pub(super) fn log_in(visit: Visit, address: &Address, name: &str, now: Duration) -> Self {
        let mut output = BytesMut::new();
        Writer::<BackendLogin>::new(&mut output, Compression::OFF).start(
            &address.host,
            address.port,
            name,
        );
        Self {
            visit,
            stage: Stage::LoggingIn,
            output,
            compression: Compression::OFF,
            registries: BytesMut::new(),
            keep_alive: None,
            cookie: None,
            renames: Arc::default(),
            health: None,
            last_heard: now,
            held_back: false,
        }
    }

    pub(super) fn login(&mut self) -> Writer<'_, BackendLogin> {
        Writer::new(&mut self.output, self.compression)
    }

    /// It reads configuration until it hears that the client has finished.
    pub(super) fn config(&mut self) -> Option<Writer<'_, BackendConfig>> {
        matches!(self.stage, Stage::Configuring | Stage::Finishing)
            .then(|| Writer::new(&mut self.output, self.compression))
    }

    /// It reads play until it hears that the client is in configuration.
    pub(super) fn play(&mut self) -> Option<Writer<'_, BackendPlay>> {
        matches!(self.stage, Stage::Playing | Stage::Reconfiguring)
            .then(|| Writer::new(&mut self.output, self.compression))
    }

    pub(super) fn waits(&self) -> bool {
        matches!(self.stage, Stage::LoggedIn | Stage::Finishing | Stage::Reconfiguring)
    }

    pub(super) fn is_overdue(&self, now: Duration) -> bool {
        let allowed = match self.stage {
            Stage::LoggingIn => limits::BACKEND_LOGIN,
            Stage::Configuring | Stage::Playing => limits::SILENCE,
            Stage::LoggedIn | Stage::Finishing | Stage::Reconfiguring => return false,
        };
        now.saturating_sub(self.last_heard) > allowed
    }
}
