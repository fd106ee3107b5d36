//! RCON's packets, as servers want them. The caller sets every deadline.

use std::io::{self, ErrorKind};

use bytes::{Buf, BufMut, BytesMut};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{error::Elapsed, timeout};

use super::RconLogin;
use crate::limits;

const LOG_IN: i32 = 3;
const RUN: i32 = 2;
/// A type that vanilla does not know, which it answers with one packet and no effect.
/// Pumpkin takes it for a wrong password.
const ECHO: i32 = 200;
const REFUSED: i32 = -1;

/// An id, a type, and two zeros after the text.
const OVERHEAD: usize = 10;

/// Vanilla cuts a reply into parts of this many UTF-16 units, each up to three bytes long.
const PART_LENGTH: usize = 4096;

/// Each continues the sentence "RCON ...".
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum ConnectionError {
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
    #[error(
        "takes the password, but answers `data get storage` with {0:?}; the server may still be \
         starting, or a plugin may block that command"
    )]
    Unrecognised(String),
}

impl From<io::Error> for ConnectionError {
    fn from(_: io::Error) -> Self {
        Self::Closed
    }
}

impl From<Elapsed> for ConnectionError {
    fn from(_: Elapsed) -> Self {
        Self::Silent
    }
}

pub(super) struct Connection {
    socket: TcpStream,
    unread: BytesMut,
    last_id: i32,
    sends_lines: bool,
}

impl Connection {
    pub(super) async fn open(
        RconLogin { address, password }: &RconLogin,
    ) -> Result<Self, ConnectionError> {
        let socket = TcpStream::connect((address.host.as_str(), address.port)).await;
        let socket = socket.map_err(ConnectionError::Unreachable)?;
        socket.set_nodelay(true)?;
        let mut connection =
            Self { socket, unread: BytesMut::new(), last_id: 0, sends_lines: false };
        let id = connection.send(LOG_IN, password).await?;
        match connection.receive().await? {
            (REFUSED, _) => Err(ConnectionError::Password),
            (answered, _) if answered == id => Ok(connection),
            _ => Err(ConnectionError::Garbled),
        }
    }

    /// Whether it has been seen to send a packet for each line, and so none for a command that
    /// prints nothing, as Pumpkin does.
    pub(super) fn sends_lines(&self) -> bool {
        self.sends_lines
    }

    /// Nothing marks the last packet of a reply, but the answer to another request comes after it.
    pub(super) async fn run(&mut self, command: &str) -> Result<String, ConnectionError> {
        let id = self.send(RUN, command).await?;
        let (mut reply, mut end_marker) = (String::new(), None);
        loop {
            let packet = if self.sends_lines && end_marker.is_none() {
                timeout(limits::RCON_FIRST_LINE, self.receive()).await.ok().transpose()?
            } else {
                Some(self.receive().await?)
            };
            match packet {
                Some((answered, line)) if answered == id && self.sends_lines => {
                    reply.extend((!reply.is_empty()).then_some('\n'));
                    reply += &without_colors(&line);
                }
                Some((answered, part)) if answered == id => reply += &part,
                Some((answered, _)) if Some(answered) == end_marker => return Ok(reply),
                Some((answered, _)) => {
                    self.pass_over(answered)?;
                    continue;
                }
                None => {}
            }
            if reply.len() > limits::RCON_REPLY_BYTES {
                return Err(ConnectionError::Endless);
            }
            if end_marker.is_none() {
                end_marker = Some(match self.sends_lines {
                    true => self.send(RUN, "list").await?,
                    false if reply.encode_utf16().count() < PART_LENGTH => return Ok(reply),
                    false => self.send(ECHO, "").await?,
                });
            }
        }
    }

    /// Resolves if the backend hangs up, or speaks unasked. It is safe to cancel.
    pub(super) async fn lost(&mut self) -> ConnectionError {
        loop {
            if let Err(error) = self.receive().await.and_then(|(id, _)| self.pass_over(id)) {
                return error;
            }
        }
    }

    /// For a further line of a reply that seemed to have ended.
    fn pass_over(&mut self, id: i32) -> Result<(), ConnectionError> {
        self.sends_lines = true;
        if (1..=self.last_id).contains(&id) { Ok(()) } else { Err(ConnectionError::Garbled) }
    }

    /// Vanilla hangs up unless each read holds exactly one request, so this is one write, and
    /// is never called until vanilla has begun to answer the last.
    async fn send(&mut self, kind: i32, text: &str) -> io::Result<i32> {
        self.last_id = self.last_id.checked_add(1).ok_or(ErrorKind::QuotaExceeded)?;
        let mut packet = Vec::with_capacity(4 + OVERHEAD + text.len());
        packet.put_u32_le((OVERHEAD + text.len()) as u32);
        packet.put_i32_le(self.last_id);
        packet.put_i32_le(kind);
        packet.put_slice(text.as_bytes());
        packet.put_bytes(0, 2);
        self.socket.write_all(&packet).await.map(|()| self.last_id)
    }

    /// It is safe to cancel.
    async fn receive(&mut self) -> Result<(i32, String), ConnectionError> {
        self.fill(4).await?;
        let length = (&self.unread[..]).get_u32_le() as usize;
        let longest = if self.sends_lines { limits::RCON_REPLY_BYTES } else { 3 * PART_LENGTH };
        if !(OVERHEAD..=OVERHEAD + longest).contains(&length) {
            return Err(ConnectionError::Garbled);
        }
        self.fill(4 + length).await?;
        let packet = self.unread.split_to(4 + length);
        let text = String::from_utf8_lossy(&packet[12..packet.len() - 2]);
        Ok(((&packet[4..]).get_i32_le(), text.into_owned()))
    }

    async fn fill(&mut self, bytes: usize) -> Result<(), ConnectionError> {
        while self.unread.len() < bytes {
            self.unread.reserve(PART_LENGTH);
            if self.socket.read_buf(&mut self.unread).await? == 0 {
                return Err(ConnectionError::Closed);
            }
        }
        Ok(())
    }
}

/// Pumpkin's lines have the escape sequences of its terminal, such as `ESC [31m`.
fn without_colors(line: &str) -> String {
    let mut pieces = line.split("\x1b[");
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text));
    first.into_iter().chain(rest).collect()
}
