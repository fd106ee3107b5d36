//! A connection before it is a player: the handshake, the server list and the login.
//! Like the session core, it has no socket and no clock.

use bytes::BytesMut;
use vestibule_wire::{
    ClientLogin, ClientStatus, Compression, EncryptionResponse, Frames, FromClientLogin,
    FromClientStatus, Handshake, Intent, LEGACY_PING, Profile, Reason, ServerKey, Status,
    VerifyToken, Writer,
};

use crate::identity::is_valid_name;
use crate::limits;

pub(crate) struct Login<'a> {
    /// In online mode, the key to exchange a secret with.
    key: Option<&'a ServerKey>,
    state: State,
    compression: Compression,
    pub(crate) output: BytesMut,
    /// The address that the player typed.
    pub(crate) host: String,
}

enum State {
    Handshake,
    Status {
        answered: bool,
    },
    Hello,
    Key {
        name: String,
        token: VerifyToken,
    },
    /// The driver is finding out whether to let them in.
    Deciding,
    Accepted,
}

/// What the driver must do next.
pub(crate) enum Step {
    /// Answer with [`Login::status`].
    Status,
    /// Answer in the form from before 1.7, and close.
    LegacyStatus,
    /// Someone wants to log in. Refuse now, if their address is enough to go by.
    Begin,
    /// Recover the secret, encrypt from here on, ask the session server, and accept or refuse.
    Verify {
        name: String,
        response: EncryptionResponse,
        token: VerifyToken,
    },
    /// Accept or refuse someone who needs no authentication.
    Admit(Profile),
    WrongVersion,
    BadName,
    /// The client is in configuration, and the rest is for a session.
    Play,
    Close,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoginError {
    #[error(transparent)]
    Wire(#[from] vestibule_wire::Error),
    #[error(transparent)]
    Key(#[from] vestibule_wire::KeyError),
    #[error("it sent a login packet out of turn")]
    OutOfTurn,
}

impl<'a> Login<'a> {
    pub(crate) fn new(key: Option<&'a ServerKey>) -> Self {
        Self {
            key,
            state: State::Handshake,
            compression: Compression::OFF,
            output: BytesMut::new(),
            host: String::new(),
        }
    }

    /// Consumes frames from `input` until one needs the driver, or they run out.
    pub(crate) fn handle_input(&mut self, input: &mut Vec<u8>) -> Result<Option<Step>, LoginError> {
        let is_legacy = input.starts_with(&LEGACY_PING) || LEGACY_PING.starts_with(input);
        if matches!(self.state, State::Handshake) && !input.is_empty() && is_legacy {
            return Ok(Some(Step::LegacyStatus));
        }
        let mut frames = Frames::new(input, self.compression, limits::FRAMES_BEFORE_LOGIN);
        let mut step = None;
        while step.is_none()
            && let Some(frame) = frames.next_frame()?
        {
            step = match self.state {
                State::Handshake => self.on_handshake(&Handshake::read(&frame)?),
                State::Status { answered } => {
                    self.on_status(FromClientStatus::read(&frame)?, answered)
                }
                _ => self.on_login(FromClientLogin::read(&frame)?)?,
            };
        }
        let consumed = frames.consumed();
        input.drain(..consumed);
        Ok(step)
    }

    pub(crate) fn status(&mut self, status: &Status) {
        self.writer::<ClientStatus>().status(status);
    }

    pub(crate) fn accept(&mut self, profile: &Profile, compression: Compression) {
        let mut client = self.writer::<ClientLogin>();
        client.enable_compression(compression);
        client.finished(profile);
        (self.state, self.compression) = (State::Accepted, compression);
    }

    pub(crate) fn refuse(&mut self, reason: &Reason) {
        self.writer::<ClientLogin>().disconnect(reason);
    }

    fn on_handshake(&mut self, handshake: &Handshake) -> Option<Step> {
        let (state, step) = match handshake.intent {
            Intent::Status => (State::Status { answered: false }, None),
            Intent::Login if handshake.supported => (State::Hello, Some(Step::Begin)),
            Intent::Login => (State::Deciding, Some(Step::WrongVersion)),
        };
        (self.state, self.host) = (state, handshake.host.clone());
        step
    }

    fn on_status(&mut self, packet: FromClientStatus, answered: bool) -> Option<Step> {
        self.state = State::Status { answered: true };
        Some(match packet {
            FromClientStatus::Request if answered => Step::Close,
            FromClientStatus::Request => Step::Status,
            FromClientStatus::Ping(time) => {
                self.writer::<ClientStatus>().pong(time);
                Step::Close
            }
        })
    }

    fn on_login(&mut self, packet: FromClientLogin) -> Result<Option<Step>, LoginError> {
        let state = std::mem::replace(&mut self.state, State::Deciding);
        Ok(Some(match (state, packet, self.key) {
            (State::Hello, FromClientLogin::Hello(name), _) if !is_valid_name(&name) => {
                Step::BadName
            }
            (State::Hello, FromClientLogin::Hello(name), None) => {
                Step::Admit(Profile::offline(&name))
            }
            (State::Hello, FromClientLogin::Hello(name), Some(key)) => {
                let token = ServerKey::new_token();
                self.writer::<ClientLogin>().encryption_request(key, token);
                self.state = State::Key { name, token };
                return Ok(None);
            }
            (State::Key { name, token }, FromClientLogin::Encryption(response), _) => {
                Step::Verify { name, response, token }
            }
            (State::Accepted, FromClientLogin::Acknowledged, _) => Step::Play,
            _ => return Err(LoginError::OutOfTurn),
        }))
    }

    fn writer<Phase>(&mut self) -> Writer<'_, Phase> {
        Writer::new(&mut self.output, self.compression)
    }
}
