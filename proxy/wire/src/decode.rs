//! Reading the protocol's primitives. Nothing here allocates more than the input holds.

use uuid::Uuid;

use crate::Malformed;

pub(crate) type Decoded<T> = Result<T, Malformed>;

/// The protocol's limit on a string with no limit of its own, in UTF-16 units.
pub(crate) const MAX_STRING: usize = 32_767;

/// The length of a chat message's signature.
pub(crate) const SIGNATURE_BYTES: usize = 256;

#[derive(Clone)]
pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub(crate) fn finish(&self) -> Decoded<()> {
        if self.0.is_empty() { Ok(()) } else { Err(Malformed::Leftover(self.0.len())) }
    }

    /// Everything not yet read, which is then consumed.
    pub(crate) fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.0)
    }

    /// Returns `value`, skipping the fields that nobody needs.
    pub(crate) fn ignore_rest<T>(&mut self, value: T) -> T {
        self.rest();
        value
    }

    /// What `read` returns, and the bytes that it consumed.
    pub(crate) fn spanned<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Decoded<T>,
    ) -> Decoded<(T, &'a [u8])> {
        let start = self.0;
        let value = read(self)?;
        Ok((value, &start[..start.len() - self.0.len()]))
    }

    pub(crate) fn list<T>(
        &mut self,
        limit: usize,
        mut read: impl FnMut(&mut Self) -> Decoded<T>,
    ) -> Decoded<Vec<T>> {
        match self.varint()? as usize {
            count if count > limit => Err(Malformed::TooLong("list")),
            count => (0..count).map(|_| read(self)).collect(),
        }
    }

    pub(crate) fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Decoded<T>,
    ) -> Decoded<Option<T>> {
        self.bool()?.then(|| read(self)).transpose()
    }

    /// The element of `values` at a VarInt index.
    pub(crate) fn one_of<T: Copy>(&mut self, field: &'static str, values: &[T]) -> Decoded<T> {
        values.get(self.varint()? as usize).copied().ok_or(Malformed::Invalid(field))
    }

    pub(crate) fn string(&mut self, limit: usize) -> Decoded<&'a str> {
        let text = str::from_utf8(self.prefixed()?).map_err(|_| Malformed::Invalid("UTF-8"))?;
        if text.len() > limit && text.encode_utf16().count() > limit {
            return Err(Malformed::TooLong("string"));
        }
        Ok(text)
    }

    pub(crate) fn prefixed(&mut self) -> Decoded<&'a [u8]> {
        let length = self.varint()?;
        self.take(length as usize)
    }

    #[inline]
    pub(crate) fn varint(&mut self) -> Decoded<u32> {
        let mut value = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.u8()?;
            value |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(Malformed::TooLong("VarInt"))
    }

    pub(crate) fn signed_varint(&mut self) -> Decoded<i32> {
        self.varint().map(u32::cast_signed)
    }

    pub(crate) fn bool(&mut self) -> Decoded<bool> {
        Ok(self.u8()? != 0)
    }

    #[inline]
    pub(crate) fn u8(&mut self) -> Decoded<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub(crate) fn i16(&mut self) -> Decoded<i16> {
        self.array().map(i16::from_be_bytes)
    }

    pub(crate) fn i32(&mut self) -> Decoded<i32> {
        self.array().map(i32::from_be_bytes)
    }

    pub(crate) fn u64(&mut self) -> Decoded<u64> {
        self.array().map(u64::from_be_bytes)
    }

    pub(crate) fn f32(&mut self) -> Decoded<f32> {
        self.array().map(f32::from_be_bytes)
    }

    pub(crate) fn f64(&mut self) -> Decoded<f64> {
        self.array().map(f64::from_be_bytes)
    }

    pub(crate) fn uuid(&mut self) -> Decoded<Uuid> {
        self.array().map(Uuid::from_bytes)
    }

    #[inline]
    pub(crate) fn array<const N: usize>(&mut self) -> Decoded<[u8; N]> {
        let (head, rest) = self.0.split_first_chunk().ok_or(Malformed::Truncated)?;
        self.0 = rest;
        Ok(*head)
    }

    pub(crate) fn take(&mut self, count: usize) -> Decoded<&'a [u8]> {
        self.0.split_off(..count).ok_or(Malformed::Truncated)
    }
}
