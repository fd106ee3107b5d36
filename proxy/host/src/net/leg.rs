//! One socket and its cipher. An idle leg holds no buffer.

use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::{io, mem};

use bytes::{Buf, BytesMut};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use vestibule_wire::{Decryptor, Encryptor, SessionKeys};

use super::batch_encryptor::{BatchEncryptor, Output};
use crate::limits;

const READ_BYTES: usize = 128 << 10;

/// An unfinished frame up to this long, such as a chunk, is put back in front of the next read.
const CARRY_BYTES: usize = 32 << 10;

thread_local! {
    /// Frames are read in place here, and only an unfinished one is copied out.
    static SCRATCH: RefCell<Box<[u8]>> = RefCell::new(vec![0; CARRY_BYTES + READ_BYTES].into());
}

pub(super) struct Leg {
    stream: TcpStream,
    /// Decrypted bytes that the core has not used yet.
    pub(super) unread: Vec<u8>,
    encryptor: Option<Box<Encryptor>>,
    decryptor: Option<Box<Decryptor>>,
    /// How much at the front of the core's output is encrypted already.
    encrypted: usize,
    has_written: bool,
}

impl Leg {
    pub(super) fn new(stream: TcpStream) -> Self {
        // We gather our own writes. This fails only on a socket that the next read finds dead.
        let _ = stream.set_nodelay(true);
        let (unread, encryptor, decryptor) = Default::default();
        Self { stream, unread, encryptor, decryptor, encrypted: 0, has_written: false }
    }

    pub(super) fn encrypt(&mut self, keys: &SessionKeys) {
        self.decryptor
            .insert(Box::new(Decryptor::new(&keys.from_client)))
            .decrypt(&mut self.unread);
        self.encryptor = Some(Box::new(Encryptor::new(&keys.to_client)));
    }

    /// Reads once, and offers all that is unread to `consume`, which says how much it used.
    pub(super) fn poll_read(
        &mut self,
        cx: &mut Context<'_>,
        consume: impl FnOnce(&[u8]) -> usize,
    ) -> Poll<io::Result<()>> {
        SCRATCH.with_borrow_mut(|scratch| {
            let mut buffer = ReadBuf::new(&mut scratch[CARRY_BYTES..]);
            ready!(Pin::new(&mut self.stream).poll_read(cx, &mut buffer))?;
            let fresh = buffer.filled_mut();
            if fresh.is_empty() {
                return Poll::Ready(Err(io::ErrorKind::UnexpectedEof.into()));
            }
            if let Some(decryptor) = &mut self.decryptor {
                decryptor.decrypt(fresh);
            }
            if let Some(start) = CARRY_BYTES.checked_sub(self.unread.len()) {
                let end = CARRY_BYTES + fresh.len();
                scratch[start..CARRY_BYTES].copy_from_slice(&self.unread);
                let used = consume(&scratch[start..end]);
                self.unread = scratch[start + used..end].to_vec();
            } else {
                self.unread.extend_from_slice(fresh);
                self.offer_unread(consume);
            }
            Poll::Ready(Ok(()))
        })
    }

    pub(super) fn offer_unread(&mut self, consume: impl FnOnce(&[u8]) -> usize) {
        if !self.unread.is_empty()
            && let used @ 1.. = consume(&self.unread)
        {
            self.unread = self.unread[used..].to_vec();
        }
    }

    /// Whether `output` has bytes that [`Self::encrypt_batched`] would encrypt.
    pub(super) fn has_unencrypted(&self, output: &[u8]) -> bool {
        self.encryptor.is_some() && output.len() > self.encrypted
    }

    /// Has `output` encrypted along with other connections', which spares the next write doing it
    /// alone. A leg is of no more use if this is cancelled or fails.
    pub(super) async fn encrypt_batched(
        &mut self,
        output: &mut BytesMut,
        batch: &BatchEncryptor,
    ) -> Option<()> {
        let (encryptor, bytes) = (self.encryptor.take()?, mem::take(output));
        let done = batch.encrypt(Output { encryptor, bytes, encrypted: self.encrypted }).await?;
        (self.encryptor, *output, self.encrypted) =
            (Some(done.encryptor), done.bytes, done.encrypted);
        Some(())
    }

    /// Writes `output`, removing what is written, until it is empty or the socket is full.
    pub(super) fn poll_write(
        &mut self,
        cx: &mut Context<'_>,
        output: &mut BytesMut,
    ) -> Poll<io::Result<()>> {
        if let Some(encryptor) = self.encryptor.as_mut().filter(|_| output.len() > self.encrypted) {
            encryptor.encrypt(&mut output[self.encrypted..]);
        }
        self.encrypted = output.len();
        while !output.is_empty() {
            let written = ready!(Pin::new(&mut self.stream).poll_write(cx, output))?;
            output.advance(written);
            self.encrypted -= written;
            self.has_written = true;
        }
        // The next connection gets this memory from the allocator, while it is still in the cache.
        *output = BytesMut::new();
        Poll::Ready(Ok(()))
    }

    /// Whether the socket has taken any bytes since the last call.
    pub(super) fn take_has_written(&mut self) -> bool {
        mem::take(&mut self.has_written)
    }

    pub(super) fn discard(&mut self, output: &mut BytesMut) {
        output.clear();
        self.encrypted = 0;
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
}
