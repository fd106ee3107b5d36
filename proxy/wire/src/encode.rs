//! Writing the protocol's primitives, on top of the big-endian numbers of [`BufMut`].

use azalea_buf::AzBuf;
use bytes::BufMut;

use crate::decode::MAX_STRING;

pub(crate) trait Encode: BufMut + Sized {
    #[inline]
    fn put_varint(&mut self, value: u32) {
        self.put_varlong(value.into());
    }

    #[inline]
    fn put_varlong(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.put_u8(value as u8 | 0x80);
            value >>= 7;
        }
        self.put_u8(value as u8);
    }

    fn put_count(&mut self, count: usize) {
        self.put_varint(count as u32);
    }

    fn put_bool(&mut self, value: bool) {
        self.put_u8(value.into());
    }

    fn put_prefixed(&mut self, bytes: &[u8]) {
        self.put_count(bytes.len());
        self.put_slice(bytes);
    }

    fn put_string(&mut self, text: &str) {
        self.put_prefixed(truncate(text, MAX_STRING).as_bytes());
    }

    fn put_azalea(&mut self, value: &impl AzBuf) {
        value.azalea_write(&mut self.writer()).expect("a growing buffer takes every write");
    }

    fn put_optional<T>(&mut self, value: Option<T>, put: impl FnOnce(&mut Self, T)) {
        self.put_bool(value.is_some());
        if let Some(value) = value {
            put(self, value);
        }
    }

    fn put_list<I>(&mut self, items: I, mut put: impl FnMut(&mut Self, I::Item))
    where
        I: IntoIterator<IntoIter: ExactSizeIterator>,
    {
        let items = items.into_iter();
        self.put_count(items.len());
        items.for_each(|item| put(self, item));
    }
}

impl<B: BufMut> Encode for B {}

pub(crate) const fn varint_len(value: usize) -> usize {
    (value | 1).ilog2() as usize / 7 + 1
}

/// The longest start of `text` that Java counts as at most `limit` characters.
pub(crate) fn truncate(text: &str, limit: usize) -> &str {
    if text.len() <= limit {
        return text;
    }
    let mut units = 0;
    let over = text.char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > limit
    });
    over.map_or(text, |(end, _)| &text[..end])
}

/// `value`, or 0 for the infinities and NaN, which can crash a client.
pub(crate) fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}
