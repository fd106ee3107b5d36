use super::{Compression, Format, Frame, Limits, zlib};
use crate::{
    Error, Malformed,
    decode::Reader,
    packet::{Interest, PacketKind},
};

/// Walks the whole frames at the start of a read buffer, without copying or allocating.
///
/// Afterwards, drop [`consumed`](Self::consumed) bytes from the buffer and keep the rest for the
/// next read. When a packet changes the compression or the cipher, stop and start a new walk.
#[derive(Clone, Debug)]
pub struct Frames<'a> {
    buffer: &'a [u8],
    consumed: usize,
    format: Format,
    limits: Limits,
}

/// Consecutive frames that nobody asked about, to be forwarded as one slice.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    pub(super) raw: &'a [u8],
    pub(super) format: Format,
    frames: usize,
    size: usize,
}

impl<'a> Frames<'a> {
    /// Starts at the beginning of `buffer`, which must be the beginning of a frame.
    pub fn new(buffer: &'a [u8], format: Format, limits: Limits) -> Self {
        Self { buffer, consumed: 0, format, limits }
    }

    /// How many bytes the frames returned so far take up.
    pub fn consumed(&self) -> usize {
        self.consumed
    }

    /// Passes over frames until one is in `interest`. Returns those passed over, and that frame,
    /// or `None` if the whole frames ran out first.
    pub fn next_run<Kind: PacketKind>(
        &mut self,
        interest: Interest<Kind>,
    ) -> Result<(Run<'a>, Option<Frame<'a>>), Error> {
        let kinds = self.format.protocol.kind_indices::<Kind>();
        let is_wanted = |id: u8| interest.contains_index(kinds[usize::from(id)]);
        let start = self.consumed;
        let (mut frames, mut size) = (0, 0);
        let (end, wanted) = loop {
            while let Some(length) = self.pass_small_frame(is_wanted) {
                frames += 1;
                size += length;
            }
            let end = self.consumed;
            match self.next_frame()? {
                Some(frame) if !interest.contains(frame.kind()) => {
                    frames += 1;
                    size += frame.size();
                }
                wanted => break (end, wanted),
            }
        };
        let raw = &self.buffer[start..end];
        Ok((Run { raw, format: self.format, frames, size }, wanted))
    }

    /// Most frames are a few bytes about an entity: a length, a zero for "not compressed" and an
    /// id, of one byte each. Passes over one that is not wanted, and returns its size.
    #[inline]
    fn pass_small_frame(&mut self, is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
        let unread = self.buffer.get(self.consumed..)?;
        let &[length @ 2..0x80, 0, id @ ..0x80] = unread.first_chunk()? else { return None };
        let length = usize::from(length);
        let passes = self.format.compression != Compression::OFF
            && length < unread.len()
            && length <= self.limits.frame
            && !is_wanted(id);
        passes.then(|| {
            self.consumed += 1 + length;
            length - 1
        })
    }

    /// The next frame, or `None` until all of it has arrived. An oversized frame is refused as
    /// soon as its length has.
    #[inline]
    pub fn next_frame(&mut self) -> Result<Option<Frame<'a>>, Error> {
        let unread = &self.buffer[self.consumed..];
        let Some((prefix, size)) = length_prefix(unread)? else { return Ok(None) };
        if size > self.limits.frame {
            return Err(Error::FrameTooLarge { size, limit: self.limits.frame });
        }
        let Some(raw) = unread.get(..prefix + size) else { return Ok(None) };

        let mut contents = Reader::new(&raw[prefix..]);
        let declared = match self.format.compression {
            Compression::OFF => 0,
            _ => contents.varint()? as usize,
        };
        if declared > self.limits.inflated {
            return Err(Error::InflatesTooLarge { size: declared, limit: self.limits.inflated });
        }
        let payload = contents.rest();
        let (id, inflated_size) = match declared {
            0 => (Reader::new(payload).varint()?, None),
            // Padding with empty blocks would cost time that no budget of inflated bytes counts.
            _ if payload.len() > declared + declared / 4 + 64 => {
                return Err(Malformed::WrongInflatedSize.into());
            }
            _ => (zlib::peek_id(payload)?, Some(declared)),
        };
        self.consumed += raw.len();
        Ok(Some(Frame { raw, payload, inflated_size, format: self.format, id }))
    }
}

impl<'a> Run<'a> {
    /// The bytes as they arrived.
    pub fn raw(&self) -> &'a [u8] {
        self.raw
    }

    /// How many frames it holds.
    pub fn frames(&self) -> usize {
        self.frames
    }

    /// The size of its packets when not compressed, for budgeting a peer.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether it holds no frame.
    pub fn is_empty(&self) -> bool {
        self.frames == 0
    }
}

/// The width and value of a frame's length: a VarInt of at most three bytes.
#[inline]
fn length_prefix(bytes: &[u8]) -> Result<Option<(usize, usize)>, Malformed> {
    let mut length = 0;
    for index in 0..3 {
        let Some(&byte) = bytes.get(index) else { return Ok(None) };
        length |= usize::from(byte & 0x7f) << (7 * index);
        if byte < 0x80 {
            return Ok(Some((index + 1, length)));
        }
    }
    Err(Malformed::TooLong("length"))
}
