//! What the tests of every module share.

use std::io::Cursor;

use azalea_buf::AzBuf;
use bytes::{BufMut, BytesMut};

use crate::{ClientPlay, Compression, Frame, Frames, Limits, Writer};

/// The id and body of each packet that `write` writes.
pub(crate) fn written<Phase>(write: impl FnOnce(&mut Writer<'_, Phase>)) -> Vec<(u32, Vec<u8>)> {
    let mut out = BytesMut::new();
    write(&mut Writer::new(&mut out, Compression::OFF));
    let mut frames = Frames::new(&out, Compression::OFF, Limits::PROTOCOL);
    std::iter::from_fn(|| frames.next_frame().unwrap())
        .map(|frame| (frame.id(), frame.body().unwrap().into_owned()))
        .collect()
}

/// The ids of the packets that `write` sends to a playing client.
pub(crate) fn ids(write: impl FnOnce(&mut Writer<'_, ClientPlay>)) -> Vec<u32> {
    written(write).into_iter().map(|(id, _)| id).collect()
}

/// The body of the one packet with this id that `write` sends to a playing client.
pub(crate) fn body(id: u32, write: impl FnOnce(&mut Writer<'_, ClientPlay>)) -> Vec<u8> {
    let mut packets = written(write);
    packets.retain(|(written, _)| *written == id);
    assert_eq!(packets.len(), 1);
    packets.remove(0).1
}

/// Reads a whole body with azalea, as a second opinion on a layout written by hand.
pub(crate) fn by_azalea<T: AzBuf>(body: &[u8]) -> T {
    let mut cursor = Cursor::new(body);
    let packet = T::azalea_read(&mut cursor).unwrap();
    assert_eq!(cursor.position(), body.len() as u64, "bytes are left over");
    packet
}

/// Frames a packet and gives it to `read`.
pub(crate) fn receive<T>(id: u32, body: &[u8], read: impl FnOnce(&Frame<'_>) -> T) -> T {
    let (mut out, compression) = (BytesMut::new(), Compression::from_threshold(64));
    Writer::<()>::new(&mut out, compression).packet(id, |out| out.put_slice(body));
    read(&Frames::new(&out, compression, Limits::PROTOCOL).next_frame().unwrap().unwrap())
}
