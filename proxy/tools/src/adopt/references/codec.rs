//! The ways in which the game compresses what it saves.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::{GzDecoder, ZlibDecoder};
use flate2::write::{GzEncoder, ZlibEncoder};
use lz4_java_wrc::{Lz4BlockInput, Lz4BlockOutput};

/// A chunk full of shulker boxes of books is tens of MiB.
const MAX_INFLATED: u64 = 512 << 20;

/// The empty block with which Java ends a stream. The crate does not write it.
const LZ4_END: &[u8; 21] = b"LZ4Block\x16\0\0\0\0\0\0\0\0\0\0\0\0";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Codec {
    Gzip,
    Zlib,
    Plain,
    Lz4,
}

impl Codec {
    /// By the number that precedes a chunk in its region.
    pub(super) fn numbered(number: u8) -> Option<Self> {
        let all = [Self::Gzip, Self::Zlib, Self::Plain, Self::Lz4];
        all.get(usize::from(number).checked_sub(1)?).copied()
    }

    /// By its first bytes.
    pub(super) fn recognize(packed: &[u8]) -> Self {
        match packed {
            [0x1f, 0x8b, ..] => Self::Gzip,
            [0x78, ..] => Self::Zlib,
            [b'L', b'Z', b'4', ..] => Self::Lz4,
            _ => Self::Plain,
        }
    }

    /// What is cut off at the limit is then not whole NBT, and so counts as damaged.
    pub(super) fn decompress(self, packed: &[u8]) -> io::Result<Vec<u8>> {
        let reader: Box<dyn Read> = match self {
            Self::Gzip => Box::new(GzDecoder::new(packed)),
            Self::Zlib => Box::new(ZlibDecoder::new(packed)),
            Self::Plain => Box::new(packed),
            Self::Lz4 => Box::new(Lz4BlockInput::new(packed)),
        };
        let mut plain = Vec::new();
        reader.take(MAX_INFLATED).read_to_end(&mut plain)?;
        Ok(plain)
    }

    pub(super) fn compress(self, plain: &[u8]) -> io::Result<Vec<u8>> {
        let mut packed = Vec::new();
        match self {
            Self::Gzip => {
                let mut encoder = GzEncoder::new(&mut packed, Compression::default());
                encoder.write_all(plain).and_then(|()| encoder.try_finish())?;
            }
            Self::Zlib => {
                let mut encoder = ZlibEncoder::new(&mut packed, Compression::default());
                encoder.write_all(plain).and_then(|()| encoder.try_finish())?;
            }
            Self::Plain => packed.extend(plain),
            Self::Lz4 => {
                let mut encoder = Lz4BlockOutput::new(&mut packed);
                encoder.write_all(plain).and_then(|()| encoder.flush())?;
                drop(encoder);
                packed.extend(LZ4_END);
            }
        }
        Ok(packed)
    }
}
