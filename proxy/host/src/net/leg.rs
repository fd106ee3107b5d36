//! One socket and its cipher. An idle leg holds no buffer.

use std::cell::RefCell;
use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use bytes::{Buf, BytesMut};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use vestibule_wire::{Decryptor, Encryptor, SharedSecret};

use crate::limits;

const READ_BYTES: usize = 64 << 10;

thread_local! {
    /// Frames are read in place here, and only an unfinished one is copied out.
    static SCRATCH: RefCell<Box<[u8]>> = RefCell::new(vec![0; READ_BYTES].into());
}

pub(super) struct Leg {
    stream: TcpStream,
    /// Decrypted bytes that the core has not used yet.
    pub(super) unread: Vec<u8>,
    cipher: Option<Box<(Encryptor, Decryptor)>>,
    /// How much at the front of the core's output is encrypted already.
    sealed: usize,
    has_written: bool,
}

impl Leg {
    pub(super) fn new(stream: TcpStream) -> Self {
        // We gather our own writes. This fails only on a socket that the next read finds dead.
        let _ = stream.set_nodelay(true);
        Self { stream, unread: Vec::new(), cipher: None, sealed: 0, has_written: false }
    }

    pub(super) fn encrypt(&mut self, secret: &SharedSecret) {
        let mut decryptor = Decryptor::new(secret);
        decryptor.decrypt(&mut self.unread);
        self.cipher = Some(Box::new((Encryptor::new(secret), decryptor)));
    }

    /// Reads once, and offers all that is unread to `consume`, which says how much it used.
    pub(super) fn poll_read(
        &mut self,
        cx: &mut Context<'_>,
        consume: impl FnOnce(&[u8]) -> usize,
    ) -> Poll<io::Result<()>> {
        SCRATCH.with_borrow_mut(|scratch| {
            let mut buffer = ReadBuf::new(scratch);
            ready!(Pin::new(&mut self.stream).poll_read(cx, &mut buffer))?;
            let fresh = buffer.filled_mut();
            if fresh.is_empty() {
                return Poll::Ready(Err(io::ErrorKind::UnexpectedEof.into()));
            }
            if let Some(cipher) = &mut self.cipher {
                cipher.1.decrypt(fresh);
            }
            if self.unread.is_empty() {
                let used = consume(fresh);
                self.unread.extend_from_slice(&fresh[used..]);
            } else {
                self.unread.extend_from_slice(fresh);
                self.offer_unread(consume);
            }
            Poll::Ready(Ok(()))
        })
    }

    pub(super) fn offer_unread(&mut self, consume: impl FnOnce(&[u8]) -> usize) {
        if !self.unread.is_empty() {
            let used = consume(&self.unread);
            self.unread.drain(..used);
        }
    }

    /// Writes `output`, removing what is written, until it is empty or the socket is full.
    pub(super) fn poll_write(
        &mut self,
        cx: &mut Context<'_>,
        output: &mut BytesMut,
    ) -> Poll<io::Result<()>> {
        if let Some(cipher) = &mut self.cipher {
            cipher.0.encrypt(&mut output[self.sealed..]);
        }
        self.sealed = output.len();
        while !output.is_empty() {
            let written = ready!(Pin::new(&mut self.stream).poll_write(cx, output))?;
            output.advance(written);
            self.sealed -= written;
            self.has_written = true;
        }
        Poll::Ready(Ok(()))
    }

    /// Whether the socket has taken any bytes since the last call.
    pub(super) fn take_has_written(&mut self) -> bool {
        std::mem::take(&mut self.has_written)
    }

    pub(super) fn discard(&mut self, output: &mut BytesMut) {
        output.clear();
        self.sealed = 0;
    }

    pub(super) async fn read(&mut self) -> io::Result<()> {
        poll_fn(|cx| self.poll_read(cx, |_| 0)).await
    }

    pub(super) async fn write(&mut self, output: &mut BytesMut) -> io::Result<()> {
        poll_fn(|cx| self.poll_write(cx, output)).await
    }

    /// Writes the last of `output`, and gives the peer a moment to close first. Closing with
    /// bytes unread would reset the connection, and the client could lose the reason for a kick.
    pub(super) async fn close(mut self, output: &mut BytesMut) {
        let _ = tokio::time::timeout(limits::FAREWELL, async {
            self.write(output).await?;
            self.stream.shutdown().await?;
            while poll_fn(|cx| self.poll_read(cx, <[u8]>::len)).await.is_ok() {}
            io::Result::Ok(())
        })
        .await;
    }

    /// Gives back the memory of a burst.
    pub(super) fn trim(&mut self, output: &mut BytesMut) {
        self.unread.shrink_to_fit();
        if output.is_empty() {
            *output = BytesMut::new();
        }
    }
}
