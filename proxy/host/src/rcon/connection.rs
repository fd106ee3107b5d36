//! RCON's packets, as the game's own server wants them. The caller sets every deadline.

use std::io::{self, ErrorKind};

use bytes::BufMut;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::Login;
use crate::limits;

const LOG_IN: i32 = 3;
const RUN: i32 = 2;
/// A type that the game does not know, which it answers with one packet and no effect.
const ECHO: i32 = 200;
const REFUSED: i32 = -1;

/// An id, a type, and two zeros after the text.
const OVERHEAD: usize = 10;

/// The game cuts a reply into parts of this many UTF-16 units, each up to three bytes long.
const PART_LENGTH: usize = 4096;

/// Each continues the sentence "RCON ...".
#[derive(Debug, thiserror::Error)]
pub(crate) enum Trouble {
    #[error("cannot be reached ({0}); is enable-rcon=true in the backend's server.properties?")]
    Unreachable(io::Error),
    #[error("refuses the password; it must be the backend's rcon.password")]
    Password,
    #[error("is not answering")]
    Silent,
    #[error("closed the connection")]
    Closed,
    #[error("does not speak RCON; is that the backend's rcon.port?")]
    Garbled,
    #[error("sent a reply of more than {} bytes", limits::RCON_REPLY_BYTES)]
    Endless,
}

impl From<io::Error> for Trouble {
    fn from(_: io::Error) -> Self {
        Self::Closed
    }
}

pub(super) struct Connection {
    socket: TcpStream,
    last_id: i32,
}

impl Connection {
    pub(super) async fn open(Login { address, password }: &Login) -> Result<Self, Trouble> {
        let socket = TcpStream::connect((address.host.as_str(), address.port)).await;
        let mut connection = Self { socket: socket.map_err(Trouble::Unreachable)?, last_id: 0 };
        connection.socket.set_nodelay(true)?;
        let id = connection.send(LOG_IN, password).await?;
        match connection.receive().await? {
            (REFUSED, _) => Err(Trouble::Password),
            (answered, _) if answered == id => Ok(connection),
            _ => Err(Trouble::Garbled),
        }
    }

    pub(super) async fn run(&mut self, command: &str) -> Result<String, Trouble> {
        let id = self.send(RUN, command).await?;
        let (mut reply, mut echo) = (String::new(), None);
        loop {
            match self.receive().await? {
                (answered, part) if answered == id => reply += &part,
                (answered, _) if Some(answered) == echo => return Ok(reply),
                _ => return Err(Trouble::Garbled),
            }
            if reply.len() > limits::RCON_REPLY_BYTES {
                return Err(Trouble::Endless);
            }
            if echo.is_none() {
                if reply.encode_utf16().count() < PART_LENGTH {
                    return Ok(reply);
                }
                // Nothing marks the last part, but the answer to another request comes after it.
                echo = Some(self.send(ECHO, "").await?);
            }
        }
    }

    /// Resolves if the backend hangs up, or speaks unasked.
    pub(super) async fn lost(&self) -> Trouble {
        loop {
            match self.socket.readable().await.and_then(|()| self.socket.try_read(&mut [0])) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Ok(1..) => return Trouble::Garbled,
                _ => return Trouble::Closed,
            }
        }
    }

    /// The game hangs up unless each read holds exactly one request, so this is one write, and
    /// is never called until the game has begun to answer the last.
    async fn send(&mut self, kind: i32, text: &str) -> io::Result<i32> {
        self.last_id = self.last_id % i32::MAX + 1;
        let mut packet = Vec::with_capacity(4 + OVERHEAD + text.len());
        packet.put_u32_le((OVERHEAD + text.len()) as u32);
        packet.put_i32_le(self.last_id);
        packet.put_i32_le(kind);
        packet.put_slice(text.as_bytes());
        packet.put_bytes(0, 2);
        self.socket.write_all(&packet).await.map(|()| self.last_id)
    }

    async fn receive(&mut self) -> Result<(i32, String), Trouble> {
        let length = self.socket.read_u32_le().await? as usize;
        if !(OVERHEAD..=OVERHEAD + 3 * PART_LENGTH).contains(&length) {
            return Err(Trouble::Garbled);
        }
        let mut packet = vec![0; length];
        self.socket.read_exact(&mut packet).await?;
        let [a, b, c, d, _, _, _, _, ref text @ .., _, _] = packet[..] else {
            return Err(Trouble::Garbled);
        };
        Ok((i32::from_le_bytes([a, b, c, d]), String::from_utf8_lossy(text).into_owned()))
    }
}
