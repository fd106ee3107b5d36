use crate::prelude::*;

/// 255 before 26.4, whose clients add a query to it.
const MAX_HOST: usize = 1024;

/// A connection's first packet, which is the same in every version of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handshake {
    /// What the client came for.
    pub intent: Intent,
    /// The address that the player typed.
    pub host: String,
    /// The number of its version. If we do not speak that, it can still be given a status or a
    /// login disconnect, but its login packets may not be readable.
    pub protocol: i32,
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
        let kind: ServerboundHandshake = frame.kind();
        frame.decode(kind, |body| {
            if kind != ServerboundHandshake::Intention {
                return Err(Malformed::UnexpectedId(frame.id()));
            }
            let protocol = body.signed_varint()?;
            let host = body.string(MAX_HOST)?.to_owned();
            let _port = body.i16()?;
            let intent = match body.varint()? {
                1 => Intent::Status,
                2 | 3 => Intent::Login,
                _ => return Err(Malformed::Invalid("intent")),
            };
            Ok(Self { intent, host, protocol })
        })
    }
}

/// What a mod loader has added to a handshake's host, to be known by its own server, or nothing.
///
/// Only known markers count: a server may trust other text there as a proxy's forwarding data.
pub fn loader_marker(host: &str) -> String {
    let is_numbered = |part: &str, name: &str| {
        let number = part.strip_prefix(name);
        number.is_some_and(|it| it.len() <= 3 && it.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let parts = host.split('\0').skip(1).filter_map(|part| part.split("///").next());
    let mut markers = parts.filter_map(|part| match part {
        _ if is_numbered(part, "FORGE") => Some(format!("\0{part}")),
        _ if is_numbered(part, "FML") => Some(format!("\0{part}\0")),
        _ => None,
    });
    markers.next().unwrap_or_default()
}
