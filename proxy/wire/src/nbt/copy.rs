//! Copying NBT byte for byte, but for the names and UUIDs that a caller replaces.

use bytes::BufMut;
use uuid::Uuid;

use super::{MAX_DEPTH, tag};
use crate::Malformed;
use crate::decode::{Decoded, Reader};

/// Where text has words to read. Anywhere else a string is a colour, a key or a command, which a
/// player's name may well equal.
const READ_FIELDS: [&[u8]; 5] = [b"", b"text", b"with", b"extra", b"name"];

/// The defaults replace nothing.
pub(crate) trait Replacer {
    fn string(&self, _whole: &str) -> Option<String> {
        None
    }

    fn uuid(&self, _id: Uuid) -> Option<Uuid> {
        None
    }
}

/// Copies one value.
pub(crate) fn copy(
    input: &mut Reader<'_>,
    out: &mut Vec<u8>,
    replacer: &impl Replacer,
) -> Decoded<()> {
    let kind = input.u8()?;
    out.put_u8(kind);
    Copier { input, out, replacer }.value(kind, b"", 0)
}

struct Copier<'c, 'a, R> {
    input: &'c mut Reader<'a>,
    out: &'c mut Vec<u8>,
    replacer: &'c R,
}

impl<'a, R: Replacer> Copier<'_, 'a, R> {
    fn value(&mut self, kind: u8, field: &[u8], depth: u8) -> Decoded<()> {
        if depth > MAX_DEPTH {
            return Err(Malformed::TooLong("NBT"));
        }
        match kind {
            tag::BYTE => self.bytes(1),
            tag::SHORT => self.bytes(2),
            tag::INT | tag::FLOAT => self.bytes(4),
            tag::LONG | tag::DOUBLE => self.bytes(8),
            tag::STRING => self.string(READ_FIELDS.contains(&field)).map(drop),
            tag::BYTE_ARRAY => self.count().and_then(|count| self.bytes(count)),
            tag::LONG_ARRAY => self.count().and_then(|count| self.bytes(count.saturating_mul(8))),
            tag::INT_ARRAY => match self.count()? {
                4 => self
                    .input
                    .uuid()
                    .map(|id| self.out.put_slice(self.replacer.uuid(id).unwrap_or(id).as_bytes())),
                count => self.bytes(count.saturating_mul(4)),
            },
            tag::LIST => {
                let kind = self.kind()?;
                (0..self.count()?).try_for_each(|_| self.value(kind, field, depth + 1))
            }
            tag::COMPOUND => {
                while let kind @ 1.. = self.kind()? {
                    let field = self.string(false)?;
                    self.value(kind, field, depth + 1)?;
                }
                Ok(())
            }
            _ => Err(Malformed::Invalid("NBT tag")),
        }
    }

    fn string(&mut self, replaceable: bool) -> Decoded<&'a [u8]> {
        let length = self.input.i16()?.cast_unsigned();
        let original = self.input.take(length.into())?;
        let text = str::from_utf8(original).ok().filter(|_| replaceable);
        let replacement = text.and_then(|text| self.replacer.string(text));
        let bytes = replacement.as_ref().map_or(original, String::as_bytes);
        self.out.put_u16(bytes.len() as u16);
        self.out.put_slice(bytes);
        Ok(original)
    }

    fn kind(&mut self) -> Decoded<u8> {
        self.input.u8().inspect(|&kind| self.out.put_u8(kind))
    }

    fn count(&mut self) -> Decoded<usize> {
        let count = self.input.i32()?;
        self.out.put_i32(count);
        count.try_into().map_err(|_| Malformed::Invalid("NBT length"))
    }

    fn bytes(&mut self, count: usize) -> Decoded<()> {
        self.input.take(count).map(|bytes| self.out.put_slice(bytes))
    }
}
