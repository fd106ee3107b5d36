use std::io::{self, ErrorKind, Read};

use flate2::bufread::{GzDecoder, ZlibDecoder};
use lz4_java_wrc::Lz4BlockInput;

const LZ4_HEADER: usize = 21;

/// The ways in which the game compresses what it saves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Compression {
    Gzip,
    Zlib,
    Plain,
    Lz4,
}

impl Compression {
    /// By the number that precedes a chunk in its region.
    pub fn numbered(number: u8) -> Option<Self> {
        let all = [Self::Gzip, Self::Zlib, Self::Plain, Self::Lz4];
        all.get(usize::from(number).checked_sub(1)?).copied()
    }

    /// By the first bytes.
    pub fn recognize(packed: &[u8]) -> Self {
        match packed {
            [0x1f, 0x8b, ..] => Self::Gzip,
            [0x78, ..] => Self::Zlib,
            [b'L', b'Z', b'4', ..] => Self::Lz4,
            _ => Self::Plain,
        }
    }

    /// What was packed. It may be far longer, so take only so much.
    pub fn reader(self, packed: &[u8]) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Gzip => Box::new(GzDecoder::new(packed)),
            Self::Zlib => Box::new(ZlibDecoder::new(packed)),
            Self::Plain => Box::new(packed),
            Self::Lz4 => {
                check_lz4_lengths(packed)?;
                Box::new(Lz4BlockInput::new(packed))
            }
        })
    }
}

/// The decoder allocates whatever length a block declares, up to 2 GiB, before it reads the block.
fn check_lz4_lengths(mut packed: &[u8]) -> io::Result<()> {
    while let Some((header, rest)) = packed.split_first_chunk::<LZ4_HEADER>() {
        let length = u32::from_le_bytes([header[9], header[10], header[11], header[12]]);
        if length == 0 {
            break;
        }
        packed = rest.get(length as usize..).ok_or(ErrorKind::UnexpectedEof)?;
    }
    Ok(())
}
