//! Replacing UUIDs in saved NBT. Each of their forms has a fixed length, so it is done in place,
//! and every other byte stays as it was whatever version or mod wrote it.

use std::ops::Range;

use uuid::Uuid;
use uuid::fmt::Hyphenated;

use super::NewIds;

/// The game's own limit.
const MAX_DEPTH: u16 = 512;

/// A player's head or a mannequin finds its skin by the account's own UUID.
const SKINS: [&[u8]; 3] = [b"profile", b"minecraft:profile", b"SkullOwner"];

const END: u8 = 0;
const LONG: u8 = 4;
const BYTE_ARRAY: u8 = 7;
const STRING: u8 = 8;
const LIST: u8 = 9;
const COMPOUND: u8 = 10;
const INT_ARRAY: u8 = 11;
const LONG_ARRAY: u8 = 12;

/// Returns how many were replaced, or `None` if `bytes` are not NBT.
pub(super) fn replace(bytes: &mut [u8], new_ids: &NewIds) -> Option<usize> {
    let mut walk = Walk { bytes, position: 0, new_ids, replaced: 0 };
    let ([kind], _name) = (walk.array()?, walk.string()?);
    walk.value(kind, 0, false)?;
    Some(walk.replaced)
}

struct Walk<'a> {
    bytes: &'a mut [u8],
    position: usize,
    new_ids: &'a NewIds,
    replaced: usize,
}

impl Walk<'_> {
    fn value(&mut self, kind: u8, depth: u16, in_skin: bool) -> Option<()> {
        match kind {
            _ if depth > MAX_DEPTH => return None,
            1..=6 => _ = self.take([1, 2, 4, 8, 4, 8][usize::from(kind) - 1])?,
            BYTE_ARRAY => self.numbers(1, in_skin)?,
            INT_ARRAY => self.numbers(4, in_skin)?,
            LONG_ARRAY => self.numbers(8, in_skin)?,
            STRING => {
                let text = self.string()?;
                if text.len() == Hyphenated::LENGTH && !in_skin {
                    self.replace_text(text);
                }
            }
            LIST => {
                let ([kind], count) = (self.array()?, self.count()?);
                (0..count).try_for_each(|_| self.value(kind, depth + 1, in_skin))?;
            }
            COMPOUND => self.compound(depth, in_skin)?,
            _ => return None,
        }
        Some(())
    }

    fn compound(&mut self, depth: u16, in_skin: bool) -> Option<()> {
        // A chunk that nobody has loaded since 1.16 has a UUID as `OwnerMost` and `OwnerLeast`.
        let (mut highs, mut lows) = (Vec::new(), Vec::new());
        loop {
            let [kind] = self.array()?;
            if kind == END {
                break;
            }
            let key = self.string()?;
            let key = &self.bytes[key];
            let in_skin = in_skin || SKINS.contains(&key);
            if kind == LONG && !in_skin {
                let field = |stem: &[u8]| (stem.to_vec(), self.position);
                highs.extend(key.strip_suffix(b"Most").or(key.strip_suffix(b"M")).map(field));
                lows.extend(key.strip_suffix(b"Least").or(key.strip_suffix(b"L")).map(field));
            }
            self.value(kind, depth + 1, in_skin)?;
        }
        for (stem, high) in highs {
            if let Some((_, low)) = lows.iter().find(|(other, _)| *other == stem) {
                self.replace_halves(high, *low);
            }
        }
        Some(())
    }

    /// The game writes a UUID as four ints, and plugins as 16 bytes or two longs too.
    fn numbers(&mut self, width: usize, in_skin: bool) -> Option<()> {
        let length = self.count()?.checked_mul(width)?;
        let numbers = self.take(length)?;
        if length == 16 && !in_skin {
            self.replace_halves(numbers.start, numbers.start + 8);
        }
        Some(())
    }

    fn replace_halves(&mut self, high: usize, low: usize) {
        let halves = [high..high + 8, low..low + 8];
        let old = halves.clone().map(|half| &self.bytes[half]).concat();
        if let Some(new) = Uuid::from_slice(&old).ok().and_then(|old| self.new_ids.get(&old)) {
            for (half, bytes) in halves.into_iter().zip(new.as_bytes().chunks(8)) {
                self.bytes[half].copy_from_slice(bytes);
            }
            self.replaced += 1;
        }
    }

    fn replace_text(&mut self, text: Range<usize>) {
        let text = &mut self.bytes[text];
        if let Some(new) = Uuid::try_parse_ascii(text).ok().and_then(|old| self.new_ids.get(&old)) {
            new.hyphenated().encode_lower(text);
            self.replaced += 1;
        }
    }

    fn string(&mut self) -> Option<Range<usize>> {
        let length = u16::from_be_bytes(self.array()?);
        self.take(length.into())
    }

    fn count(&mut self) -> Option<usize> {
        i32::from_be_bytes(self.array()?).try_into().ok()
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        let range = self.take(N)?;
        self.bytes[range].try_into().ok()
    }

    fn take(&mut self, length: usize) -> Option<Range<usize>> {
        let end = self.position.checked_add(length).filter(|end| *end <= self.bytes.len())?;
        Some(std::mem::replace(&mut self.position, end)..end)
    }
}
