use azalea_protocol::packets::PROTOCOL_VERSION;

use crate::id::serverbound_handshake::{INTENTION, NAMES};
use crate::{Error, Frame, Malformed, decode};

const MAX_HOST: usize = 255;

/// A connection's first packet, which is the same in every version of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handshake {
    /// What the client came for.
    pub intent: Intent,
    /// The address that the player typed.
    pub host: String,
    /// Whether the client speaks [`GAME_VERSION`](crate::GAME_VERSION). If not, it can still be
    /// given a status or a login disconnect, but its login packets may not be readable.
    pub supported: bool,
}

/// What a client came for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// The entry in its server list.
    Status,
    /// To play, by choice or sent by another server.
    Login,
}

impl Handshake {
    /// Reads it.
    pub fn read(frame: &Frame<'_>) -> Result<Self, Error> {
        decode::packet(frame, NAMES, |body| {
            if frame.id() != INTENTION {
                return Err(Malformed::UnexpectedId(frame.id()));
            }
            let supported = body.signed_varint()? == PROTOCOL_VERSION;
            let host = body.string(MAX_HOST)?.to_owned();
            let _port = body.i16()?;
            let intent = match body.varint()? {
                1 => Intent::Status,
                2 | 3 => Intent::Login,
                _ => return Err(Malformed::Invalid("intent")),
            };
            Ok(Self { intent, host, supported })
        })
    }
}
