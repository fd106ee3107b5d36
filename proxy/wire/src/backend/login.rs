use azalea_protocol::packets::login::{
    ServerboundCustomQueryAnswer, ServerboundHello, ServerboundLoginAcknowledged,
};
use azalea_protocol::packets::{ClientIntention, handshake::ServerboundIntention};

use super::forwarding;
use crate::phase::BackendLogin;
use crate::prelude::*;
use crate::{Reason, offline_uuid, profile::MAX_NAME};

const MAX_HOST: usize = 255;
const MAX_JSON_TEXT: usize = 262_144;

/// What a backend says during [`BackendLogin`], as a [`LoginLeg`](super::LoginLeg) reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FromBackendLogin {
    /// It refuses the player.
    Disconnect(Reason),
    /// It is in online mode, so the proxy cannot log in.
    EncryptionRequest,
    /// It waits for an answer.
    Query(LoginQuery),
    /// It accepts the player, and waits for [`Writer::acknowledge`].
    Finished,
}

/// A question that a backend asks during login.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoginQuery {
    /// From a plugin or mod.
    Plugin {
        /// What the answer must repeat.
        id: u32,
        /// Such as `fabric:registry`.
        channel: String,
    },
    /// For who the player really is, by Velocity's modern forwarding.
    Forwarding {
        /// What the answer must repeat.
        id: u32,
        /// The highest version that it reads.
        version: u8,
    },
    /// For the cookie with this key.
    Cookie(String),
}

impl FromBackendLogin {
    pub(super) fn read(frame: &Frame<'_>) -> Result<Self, Error> {
        let kind = frame.kind();
        frame.decode(kind, |body| {
            Ok(match kind {
                ClientboundLogin::LoginDisconnect => {
                    Self::Disconnect(Reason::from_json(body.string(MAX_JSON_TEXT)?))
                }
                ClientboundLogin::Hello | ClientboundLogin::Key => {
                    body.ignore_rest(Self::EncryptionRequest)
                }
                ClientboundLogin::CustomQuery => {
                    let (id, channel) = (body.varint()?, body.string(MAX_STRING)?.to_owned());
                    let version = body.rest().first().copied().unwrap_or(1);
                    Self::Query(match channel == forwarding::CHANNEL {
                        true => LoginQuery::Forwarding { id, version },
                        false => LoginQuery::Plugin { id, channel },
                    })
                }
                ClientboundLogin::CookieRequest => {
                    Self::Query(LoginQuery::Cookie(body.string(MAX_STRING)?.to_owned()))
                }
                ClientboundLogin::LoginFinished => body.ignore_rest(Self::Finished),
                _ => return Err(Malformed::UnexpectedId(frame.id())),
            })
        })
    }
}

impl<Phase> Writer<'_, Phase> {
    pub(super) fn handshake(
        &mut self,
        protocol_version: i32,
        (host, port): (&str, u16),
        intention: ClientIntention,
    ) {
        let hostname = truncate(host, MAX_HOST).to_owned();
        let packet = ServerboundIntention { protocol_version, hostname, port, intention };
        self.send(ServerboundHandshake::Intention, packet);
    }
}

impl Writer<'_, BackendLogin> {
    /// Opens the connection: the handshake, then the request to log in as `name`.
    pub fn start(&mut self, host: &str, port: u16, name: &str) {
        self.handshake(self.protocol().number(), (host, port), ClientIntention::Login);
        let name = truncate(name, MAX_NAME).to_owned();
        let hello = ServerboundHello { profile_id: offline_uuid(&name), name };
        self.send(ServerboundLogin::Hello, hello);
    }

    /// Opens the connection for a version that does not exist, which any server refuses at once.
    pub fn start_with_no_version(&mut self, host: &str, port: u16) {
        self.handshake(0, (host, port), ClientIntention::Login);
    }

    /// Answers as a vanilla client with no cookies would.
    pub fn decline(&mut self, query: &LoginQuery) {
        match query {
            LoginQuery::Plugin { id, .. } | LoginQuery::Forwarding { id, .. } => {
                let answer = ServerboundCustomQueryAnswer { transaction_id: *id, data: None };
                self.send(ServerboundLogin::CustomQueryAnswer, answer);
            }
            LoginQuery::Cookie(key) => self.packet(ServerboundLogin::CookieResponse, |body| {
                body.put_string(key);
                body.put_bool(false);
            }),
        }
    }

    /// Moves on to configuration.
    pub fn acknowledge(&mut self) {
        self.send(ServerboundLogin::LoginAcknowledged, ServerboundLoginAcknowledged);
    }
}
