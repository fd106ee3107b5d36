//! Walks NBT as it is inflated, and keeps none of it. A length is refused as soon as it is declared.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use crate::error::{BuildError, Result};
use crate::limits::{MAX_DEPTH, MAX_TAGS};

const END: u8 = 0;
const BYTE_ARRAY: u8 = 7;
const STRING: u8 = 8;
const LIST: u8 = 9;
const COMPOUND: u8 = 10;
const INT_ARRAY: u8 = 11;
const LONG_ARRAY: u8 = 12;

/// How many bytes the named compound at the start of `input` takes, if it is whole and within limits.
pub(super) fn length(input: impl Read, max_bytes: u64) -> Result<u64> {
    let mut walk = Walk { input: BufReader::new(input), max_bytes, bytes: 0, tags: 0 };
    if walk.array()? != [COMPOUND] {
        return Err(BuildError::UnknownFormat);
    }
    walk.value(STRING, 0)?;
    walk.value(COMPOUND, 0)?;
    Ok(walk.bytes)
}

pub(super) fn damage(error: io::Error) -> BuildError {
    match error.kind() {
        ErrorKind::UnexpectedEof => BuildError::damaged("it is cut short"),
        _ => BuildError::damaged(error.to_string()),
    }
}

struct Walk<R> {
    input: BufReader<R>,
    max_bytes: u64,
    bytes: u64,
    tags: u64,
}

impl<R: Read> Walk<R> {
    fn value(&mut self, kind: u8, depth: usize) -> Result<()> {
        if depth >= MAX_DEPTH {
            return Err(BuildError::TooMany(MAX_DEPTH as u64, "levels of nested tags"));
        }
        let length = match kind {
            BYTE_ARRAY => self.count()?,
            INT_ARRAY => self.count()? * 4,
            LONG_ARRAY => self.count()? * 8,
            STRING => u16::from_be_bytes(self.array()?).into(),
            LIST => return self.list(depth),
            COMPOUND => return self.compound(depth),
            _ => width(kind).ok_or_else(|| BuildError::damaged("a tag is of no known type"))?,
        };
        self.skip(length)
    }

    fn list(&mut self, depth: usize) -> Result<()> {
        let ([kind], count) = (self.array()?, self.count()?);
        if let Some(width) = width(kind) {
            return self.skip(count * width);
        }
        self.spend_tags(count)?;
        (0..count).try_for_each(|_| self.value(kind, depth + 1))
    }

    fn compound(&mut self, depth: usize) -> Result<()> {
        loop {
            let [kind] = self.array()?;
            if kind == END {
                return Ok(());
            }
            self.spend_tags(1)?;
            self.value(STRING, depth)?;
            self.value(kind, depth + 1)?;
        }
    }

    fn count(&mut self) -> Result<u64> {
        let count = i32::from_be_bytes(self.array()?);
        count.try_into().map_err(|_| BuildError::damaged("a length is negative"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.spend_bytes(N as u64)?;
        self.input.read_exact(&mut bytes).map_err(damage)?;
        Ok(bytes)
    }

    fn skip(&mut self, mut length: u64) -> Result<()> {
        self.spend_bytes(length)?;
        while length > 0 {
            let step = length.min(self.input.fill_buf().map_err(damage)?.len() as u64);
            if step == 0 {
                return Err(damage(ErrorKind::UnexpectedEof.into()));
            }
            self.input.consume(step as usize);
            length -= step;
        }
        Ok(())
    }

    fn spend_bytes(&mut self, count: u64) -> Result<()> {
        self.bytes += count;
        match self.bytes <= self.max_bytes {
            true => Ok(()),
            false => Err(BuildError::TooMany(self.max_bytes >> 20, "MiB of data")),
        }
    }

    fn spend_tags(&mut self, count: u64) -> Result<()> {
        self.tags += count;
        if self.tags <= MAX_TAGS { Ok(()) } else { Err(BuildError::TooMany(MAX_TAGS, "tags")) }
    }
}

/// The bytes of a number, from a byte to a double.
fn width(kind: u8) -> Option<u64> {
    [1, 2, 4, 8, 4, 8].get(usize::from(kind).checked_sub(1)?).copied()
}
