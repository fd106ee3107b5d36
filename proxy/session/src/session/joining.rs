//! Logging in to a backend. Until it has let the player in, they stay wherever they are.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use bytes::BytesMut;
use vestibule_module::ConnectRequest;
use vestibule_wire::{
    BackendLogin, Cookie, Frames, FromBackendLogin, Limits, LoginLeg, LoginQuery, Profile, Writer,
};

use super::backend::Backend;
use super::phase::{Goal, Phase};
use super::{BackendError, Event, Session};

use crate::limits;

/// Who the player is, to a backend.
pub struct Identity {
    /// The name that they log in with.
    pub backend_name: String,
    /// Their account's, for forwarding.
    pub profile: Arc<Profile>,
    /// The client's, for forwarding.
    pub address: IpAddr,
    /// What their mod loader added to the host in the handshake, if anything.
    pub loader_marker: String,
}

/// How to log in to a backend.
#[derive(PartialEq)]
pub struct Route {
    /// The host for the handshake.
    pub host: String,
    /// The port for the handshake.
    pub port: u16,
    /// For Velocity's modern forwarding.
    pub secret: Option<String>,
}

pub(super) struct Joining {
    request: ConnectRequest,
    route: Arc<Route>,
    output: BytesMut,
    leg: LoginLeg,
    /// The cookie that it is waiting for.
    cookie: Option<String>,
    has_forwarded: bool,
    last_heard: Duration,
}

impl Joining {
    pub(super) fn is_overdue(&self, now: Duration) -> bool {
        now.saturating_sub(self.last_heard) > limits::BACKEND_LOGIN
    }

    pub(super) fn on_cookie(&mut self, cookie: &Cookie) {
        if self.cookie.take_if(|key| *key == cookie.key).is_some() {
            self.writer().cookie(cookie);
        }
    }

    fn writer(&mut self) -> Writer<'_, BackendLogin> {
        Writer::new(&mut self.output, self.leg.format())
    }
}

impl Session {
    /// Connects to a backend, in place of any other that has not let the player in yet.
    pub(super) fn start_joining(&mut self, request: ConnectRequest, route: Arc<Route>) {
        if self.client.phase == Phase::Closed {
            return;
        }
        self.goal.take_if(|goal| matches!(goal, Goal::World { .. }));
        let mut joining = Joining {
            request,
            route,
            output: BytesMut::new(),
            leg: LoginLeg::new(self.protocol()),
            cookie: None,
            has_forwarded: false,
            last_heard: self.now,
        };
        let host = format!("{}{}", joining.route.host, self.identity.loader_marker);
        let port = joining.route.port;
        joining.writer().start(&host, port, &self.identity.backend_name);
        self.events.push_back(Event::Dial(joining.request.backend.clone()));
        self.joining = Some(Box::new(joining));
    }

    /// Returns how many bytes were used. After [`Event::ArrivedOnBackend`], the rest are for
    /// [`Self::handle_backend`].
    pub fn handle_joining(&mut self, bytes: &[u8]) -> usize {
        let mut used = 0;
        while let Some(joining) = &self.joining {
            let mut frames = Frames::new(&bytes[used..], joining.leg.format(), Limits::PROTOCOL);
            if let Err(error) = self.read_login(&mut frames) {
                self.fail_to_join(error);
            }
            used += frames.consumed();
            if frames.consumed() == 0 {
                break;
            }
        }
        self.advance();
        used
    }

    /// The connection could not be made, or has ended.
    pub fn fail_to_join(&mut self, error: BackendError) {
        if let Some(Joining { request, .. }) = self.give_up_joining() {
            self.events.push_back(Event::BackendLost(request, error));
        }
    }

    /// Bytes for the backend that is being joined.
    pub fn joining_output(&mut self) -> Option<&mut BytesMut> {
        self.joining.as_mut().map(|joining| &mut joining.output)
    }

    pub(super) fn give_up_joining(&mut self) -> Option<Joining> {
        let joining = self.joining.take()?;
        self.events.push_back(Event::StopJoining);
        Some(*joining)
    }

    fn read_login(&mut self, frames: &mut Frames<'_>) -> Result<(), BackendError> {
        let (Some(frame), Some(joining)) = (frames.next_frame()?, &mut self.joining) else {
            return Ok(());
        };
        joining.last_heard = self.now;
        let Some(packet) = joining.leg.read(&frame, &mut joining.output)? else { return Ok(()) };
        match packet {
            FromBackendLogin::Query(LoginQuery::Cookie(key))
                if self.client.request_cookie(&key) =>
            {
                joining.cookie = Some(key);
            }
            FromBackendLogin::Query(LoginQuery::Forwarding { id, version }) => {
                let secret = joining.route.secret.clone().ok_or(BackendError::WantsForwarding)?;
                let Identity { backend_name, profile, address, .. } = &self.identity;
                let profile = Profile { name: backend_name.clone(), ..Profile::clone(profile) };
                let secret = secret.as_bytes();
                joining.writer().forward_player((id, version), secret, *address, &profile);
                joining.has_forwarded = true;
            }
            FromBackendLogin::Query(query) => joining.writer().decline(&query),
            FromBackendLogin::EncryptionRequest => return Err(BackendError::OnlineMode),
            FromBackendLogin::Disconnect(reason) => {
                match BackendError::of_refusal(reason, joining.has_forwarded) {
                    BackendError::Refused(reason) if !joining.request.is_optional => {
                        self.disconnect(&reason)
                    }
                    error => return Err(error),
                }
            }
            FromBackendLogin::Finished
                if joining.route.secret.is_some() && !joining.has_forwarded =>
            {
                return Err(BackendError::IgnoresForwarding);
            }
            FromBackendLogin::Finished => self.finish_joining(),
        }
        Ok(())
    }

    fn finish_joining(&mut self) {
        let Some(joining) = self.joining.take() else { return };
        let Joining { request, output, leg, has_forwarded, .. } = *joining;
        self.hang_up();
        self.goal = Some(Goal::Backend(request.visit));
        self.events.push_back(Event::ArrivedOnBackend(request.clone()));
        self.backend = Some(Backend::new(request, output, leg, has_forwarded, self.now));
    }
}
