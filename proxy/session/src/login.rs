//! A connection before it is a player: the handshake, the server list and the login.
//! Like the session core, it has no socket and no clock.

use bytes::BytesMut;
use vestibule_wire::{
    Change, ClientLogin, ClientStatus, Compression, Format, Frames, FromClientLogin,
    FromClientStatus, Handshake, Intent, KeyExchange, KeyResponse, LEGACY_PING, Profile, Protocol,
    Reason, ServerKey, Status, Versions, Writer,
};

use crate::limits;

/// The state of a connection before it is a player.
pub struct Login<'a> {
    /// In online mode, the key to exchange a secret with.
    key: Option<&'a ServerKey>,
    versions: &'a Versions,
    state: State,
    /// In the client's version, once it has named one that we speak.
    format: Format,
    /// Bytes for the client. The driver removes what it has written.
    pub output: BytesMut,
    /// The address that the player typed.
    pub host: String,
}

enum State {
    Handshake,
    Status {
        answered: bool,
    },
    Hello,
    Key {
        name: String,
        exchange: KeyExchange,
    },
    /// It has been asked to start encrypting.
    Encrypting,
    /// The driver is finding out whether to let them in.
    Deciding,
    Accepted,
}

/// What the driver must do next.
pub enum Step {
    /// Answer with [`Login::status`].
    Status,
    /// Answer with [`Login::legacy_status`], and close.
    LegacyStatus,
    /// Someone wants to log in. Refuse now, if their address is enough to go by.
    Begin,
    /// Finish the exchange, ask the session server, and accept or refuse. Encrypt from here on,
    /// unless it [must be asked](Login::waits_to_encrypt).
    Verify {
        /// The name that the client claims.
        name: String,
        /// Our half of the exchange.
        exchange: KeyExchange,
        /// The client's half.
        response: KeyResponse,
    },
    /// It has answered [`Login::ask_to_encrypt`]. Encrypt from here on.
    Encrypt,
    /// Accept or refuse someone who needs no authentication.
    Admit(Profile),
    /// With the number of the client's.
    WrongVersion(i32),
    /// Refuse a name that no player can have.
    BadName,
    /// The client is in configuration, and the rest is for a session.
    Play,
    /// Write what is left, and close.
    Close,
}

/// Why a connection is closed without a word.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum LoginError {
    #[error(transparent)]
    Wire(#[from] vestibule_wire::Error),
    #[error(transparent)]
    Key(#[from] vestibule_wire::KeyError),
    #[error("it sent a login packet out of turn")]
    OutOfTurn,
}

impl<'a> Login<'a> {
    /// With no `key`, nobody is authenticated.
    pub fn new(key: Option<&'a ServerKey>, versions: &'a Versions) -> Self {
        Self {
            key,
            versions,
            state: State::Handshake,
            format: Format::plain(Protocol::newest()),
            output: BytesMut::new(),
            host: String::new(),
        }
    }

    /// Consumes frames from `input` until one needs the driver, or they run out.
    pub fn handle_input(&mut self, input: &mut Vec<u8>) -> Result<Option<Step>, LoginError> {
        let is_legacy = input.starts_with(&LEGACY_PING) || LEGACY_PING.starts_with(input);
        if matches!(self.state, State::Handshake) && !input.is_empty() && is_legacy {
            return Ok(Some(Step::LegacyStatus));
        }
        loop {
            let mut frames = Frames::new(input, self.format, limits::FRAMES_BEFORE_LOGIN);
            let Some(frame) = frames.next_frame()? else { return Ok(None) };
            let step = match self.state {
                State::Handshake => self.on_handshake(Handshake::read(&frame)?),
                State::Status { answered } => {
                    self.on_status(FromClientStatus::read(&frame)?, answered)
                }
                _ => self.on_login(FromClientLogin::read(&frame)?)?,
            };
            input.drain(..frames.consumed());
            if step.is_some() {
                return Ok(step);
            }
        }
    }

    /// The client's, once it has named one that we speak.
    pub fn protocol(&self) -> &'static Protocol {
        self.format.protocol
    }

    /// Answers the server list.
    pub fn status(&mut self, status: &Status) {
        let versions = self.versions.names();
        self.writer::<ClientStatus>().status(status, &versions);
    }

    /// In the form from before 1.7.
    pub fn legacy_status(&mut self, status: &Status) {
        status.write_legacy(&self.versions.names(), &mut self.output);
    }

    /// Whether the client starts encrypting only when it is asked to.
    pub fn waits_to_encrypt(&self) -> bool {
        self.protocol().has(Change::LoginOptions)
    }

    /// It answers with [`Step::Encrypt`].
    pub fn ask_to_encrypt(&mut self) {
        self.writer::<ClientLogin>().ask_to_encrypt();
        self.state = State::Encrypting;
    }

    /// Lets the client in. It answers with [`Step::Play`].
    pub fn accept(&mut self, profile: &Profile, compression: Compression) {
        let mut client = self.writer::<ClientLogin>();
        client.accept(profile, compression);
        (self.format, self.state) = (client.format(), State::Accepted);
    }

    /// Tells the client why it is not let in.
    pub fn refuse(&mut self, reason: &Reason) {
        self.writer::<ClientLogin>().disconnect(reason);
    }

    fn on_handshake(&mut self, handshake: Handshake) -> Option<Step> {
        let protocol = self.versions.get(handshake.protocol);
        let (state, step) = match (handshake.intent, protocol) {
            (Intent::Status, _) => (State::Status { answered: false }, None),
            (Intent::Login, Some(_)) => (State::Hello, Some(Step::Begin)),
            (Intent::Login, None) => {
                (State::Deciding, Some(Step::WrongVersion(handshake.protocol)))
            }
        };
        self.format.protocol = protocol.unwrap_or(self.format.protocol);
        (self.state, self.host) = (state, handshake.host);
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
                let exchange = self.writer::<ClientLogin>().start_key_exchange(key, &name);
                self.state = State::Key { name, exchange };
                return Ok(None);
            }
            (State::Key { name, exchange }, FromClientLogin::Key(response), _) => {
                Step::Verify { name, exchange, response }
            }
            (State::Encrypting, FromClientLogin::OptionsApplied, _) => Step::Encrypt,
            (State::Accepted, FromClientLogin::Acknowledged, _) => Step::Play,
            _ => return Err(LoginError::OutOfTurn),
        }))
    }

    fn writer<Phase>(&mut self) -> Writer<'_, Phase> {
        Writer::new(&mut self.output, self.format)
    }
}

/// As vanilla has it. Such a name is one word on one line, but may hold any punctuation.
pub fn is_valid_name(name: &str) -> bool {
    (1..=16).contains(&name.len()) && name.bytes().all(|b| b.is_ascii_graphic())
}
