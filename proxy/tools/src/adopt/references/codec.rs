//! Unpacking what the game saved, and packing it again in the same way.

use std::io::{self, Read, Write};

use flate2::write::{GzEncoder, ZlibEncoder};
use lz4_java_wrc::Lz4BlockOutput;
use vestibule_builds::Compression;

/// A chunk full of shulker boxes of books is tens of MiB.
const MAX_INFLATED: u64 = 512 << 20;

/// The empty block with which Java ends a stream. The crate does not write it.
const LZ4_END: &[u8; 21] = b"LZ4Block\x16\0\0\0\0\0\0\0\0\0\0\0\0";

/// What is cut off at the limit is then not whole NBT, and so counts as damaged.
pub(super) fn decompress(packed: &[u8], compression: Compression) -> io::Result<Vec<u8>> {
    let mut plain = Vec::new();
    compression.reader(packed)?.take(MAX_INFLATED).read_to_end(&mut plain)?;
    Ok(plain)
}

pub(super) fn compress(plain: &[u8], compression: Compression) -> io::Result<Vec<u8>> {
    let (mut packed, level) = (Vec::new(), flate2::Compression::default());
    match compression {
        Compression::Gzip => {
            let mut encoder = GzEncoder::new(&mut packed, level);
            encoder.write_all(plain).and_then(|()| encoder.try_finish())?;
        }
        Compression::Zlib => {
            let mut encoder = ZlibEncoder::new(&mut packed, level);
            encoder.write_all(plain).and_then(|()| encoder.try_finish())?;
        }
        Compression::Plain => packed.extend(plain),
        Compression::Lz4 => {
            let mut encoder = Lz4BlockOutput::new(&mut packed);
            encoder.write_all(plain).and_then(|()| encoder.flush())?;
            drop(encoder);
            packed.extend(LZ4_END);
        }
    }
    Ok(packed)
}
