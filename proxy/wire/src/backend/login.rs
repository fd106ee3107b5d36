use azalea_protocol::packets::login::{
    ServerboundCustomQueryAnswer, ServerboundHello, ServerboundLoginAcknowledged,
};
use azalea_protocol::packets::{
    ClientIntention, PROTOCOL_VERSION, handshake::ServerboundIntention,
};

use super::forwarding;
use crate::decode::{self, MAX_STRING};
use crate::encode::{Encode, truncate};
use crate::id::{clientbound_login as from, serverbound_handshake, serverbound_login as to};
use crate::{
    Compression, Error, Frame, Malformed, Reason, Writer, offline_uuid, profile::MAX_NAME,
};

const MAX_HOST: usize = 255;
const MAX_JSON_TEXT: usize = 262_144;

/// The handshake and the login that follows it.
#[derive(Debug)]
pub enum BackendLogin {}

/// What a backend says during [`BackendLogin`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FromBackendLogin {
    /// It refuses the player.
    Disconnect(Reason),
    /// It is in online mode, so the proxy cannot log in.
    EncryptionRequest,
    /// Every later frame, both ways, has this compression.
    Compression(Compression),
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
    /// Reads any frame of this phase.
    pub fn read(frame: &Frame<'_>) -> Result<Self, Error> {
        decode::packet(frame, from::NAMES, |body| {
            Ok(match frame.id() {
                from::LOGIN_DISCONNECT => {
                    Self::Disconnect(Reason::from_json(body.string(MAX_JSON_TEXT)?))
                }
                from::HELLO => body.ignore_rest(Self::EncryptionRequest),
                from::LOGIN_COMPRESSION => {
                    Self::Compression(Compression::from_threshold(body.signed_varint()?))
                }
                from::CUSTOM_QUERY => {
                    let (id, channel) = (body.varint()?, body.string(MAX_STRING)?.to_owned());
                    let version = body.rest().first().copied().unwrap_or(1);
                    Self::Query(match channel == forwarding::CHANNEL {
                        true => LoginQuery::Forwarding { id, version },
                        false => LoginQuery::Plugin { id, channel },
                    })
                }
                from::COOKIE_REQUEST => {
                    Self::Query(LoginQuery::Cookie(body.string(MAX_STRING)?.to_owned()))
                }
                from::LOGIN_FINISHED => body.ignore_rest(Self::Finished),
                id => return Err(Malformed::UnexpectedId(id)),
            })
        })
    }
}

impl<Phase> Writer<'_, Phase> {
    pub(super) fn handshake(&mut self, host: &str, port: u16, intention: ClientIntention) {
        let hostname = truncate(host, MAX_HOST).to_owned();
        let packet =
            ServerboundIntention { protocol_version: PROTOCOL_VERSION, hostname, port, intention };
        self.send(serverbound_handshake::INTENTION, packet);
    }
}

impl Writer<'_, BackendLogin> {
    /// Opens the connection: the handshake, then the request to log in as `name`.
    pub fn start(&mut self, host: &str, port: u16, name: &str) {
        self.handshake(host, port, ClientIntention::Login);
        let name = truncate(name, MAX_NAME).to_owned();
        self.send(to::HELLO, ServerboundHello { profile_id: offline_uuid(&name), name });
    }

    /// Answers as a vanilla client with no cookies would.
    pub fn decline(&mut self, query: &LoginQuery) {
        match query {
            LoginQuery::Plugin { id, .. } | LoginQuery::Forwarding { id, .. } => {
                let answer = ServerboundCustomQueryAnswer { transaction_id: *id, data: None };
                self.send(to::CUSTOM_QUERY_ANSWER, answer);
            }
            LoginQuery::Cookie(key) => self.packet(to::COOKIE_RESPONSE, |body| {
                body.put_string(key);
                body.put_bool(false);
            }),
        }
    }

    /// Moves on to configuration.
    pub fn acknowledge(&mut self) {
        self.send(to::LOGIN_ACKNOWLEDGED, ServerboundLoginAcknowledged);
    }
}
