//! What the server list shows: our own entry, or the backend's.

use bytes::BytesMut;
use tokio::sync::Mutex;
use tokio::time::{Instant, timeout};
use vestibule_wire::{BackendStatus, Compression, Frames, Status, Writer};

use super::Backend;
use super::leg::Leg;
use crate::config::ServerListSource;
use crate::limits;
use crate::proxy::Shared;

pub(crate) struct ServerList {
    own: Status,
    /// The backend's last answer, if it gave one, and when it was asked.
    backends: Mutex<Option<(Instant, Option<Status>)>>,
}

impl ServerList {
    pub(crate) fn new(own: Status) -> Self {
        Self { own, backends: Mutex::default() }
    }

    pub(super) async fn status(&self, shared: &Shared) -> Status {
        let backends = match (&shared.backend, shared.config.server_list) {
            (Some(backend), ServerListSource::Backend) => self.backends(backend).await,
            _ => None,
        };
        let mut status = backends.unwrap_or_else(|| self.own.clone());
        // The backend does not count those in hosted worlds.
        status.online = status.online.max(shared.runtime.player_count());
        status
    }

    /// However many ask, the backend is asked by one at a time, and seldom.
    async fn backends(&self, backend: &Backend) -> Option<Status> {
        let mut cached = self.backends.lock().await;
        if cached.as_ref().is_none_or(|(asked, _)| asked.elapsed() > limits::STATUS_CACHE) {
            let answer = timeout(limits::BACKEND_STATUS, ask(backend)).await;
            *cached = Some((Instant::now(), answer.ok().flatten()));
        }
        cached.as_ref()?.1.clone()
    }
}

async fn ask(backend: &Backend) -> Option<Status> {
    let mut leg = Leg::new(backend.dial().await.ok()?);
    let mut request = BytesMut::new();
    Writer::<BackendStatus>::new(&mut request, Compression::OFF)
        .ask(&backend.address.host, backend.address.port);
    leg.write(&mut request).await.ok()?;
    loop {
        leg.read().await.ok()?;
        let mut frames =
            Frames::new(&leg.unread, Compression::OFF, limits::FRAMES_IN_CONFIGURATION);
        if let Some(frame) = frames.next_frame().ok()? {
            return Status::read(&frame).ok();
        }
    }
}
