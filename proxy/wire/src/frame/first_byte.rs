//! The first byte of a zlib stream (RFC 1950 and 1951), which for nearly every packet is its id.
//!
//! An inflater clears its window and builds three lookup tables before it gives a byte. Here only
//! the lengths of the codes are read, and the one code that is wanted is worked out from them.

const LITERALS: usize = 256;
const LONGEST_CODE: usize = 15;

/// The lengths of a block's codes are themselves coded, in at most this many bits.
const LONGEST_LENGTH_CODE: usize = 7;
const LENGTH_CODE_ORDER: [usize; 19] =
    [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// `None` leaves it to an inflater: the stream is unusual, or it is broken.
pub(super) fn first_byte(stream: &[u8]) -> Option<u8> {
    let (&[method, flags], blocks) = stream.split_first_chunk()?;
    let (is_deflate, has_dictionary) = (method & 0x8f == 8, flags & 0x20 != 0);
    if !is_deflate || has_dictionary || u16::from_be_bytes([method, flags]) % 31 != 0 {
        return None;
    }
    let mut bits = Bits { bytes: blocks, position: 0 };
    match bits.take(3)? >> 1 {
        // In the fixed code, the bytes below 144 are eight bits long and count up from 0x30.
        1 => (bits.take(8)? as u8).reverse_bits().checked_sub(0x30).filter(|&byte| byte < 144),
        2 => first_of_dynamic_block(bits),
        _ => None,
    }
}

fn first_of_dynamic_block(mut bits: Bits<'_>) -> Option<u8> {
    let (symbols, distances) = (257 + bits.take(5)?, 1 + bits.take(5)?);
    let length_code = read_length_code(&mut bits)?;

    let mut lengths = [0; 288 + 32];
    let (mut read, total) = (0, symbols + distances);
    while read < total {
        // One load holds four entries, each with up to seven bits of a count after it.
        let mut ahead = bits.peek()?;
        for _ in 0..4 {
            let (symbol, mut width) = length_code[ahead as usize % length_code.len()];
            if symbol < 16 {
                lengths[read] = symbol;
                read += 1;
            } else {
                let (least, count_width) = [(3, 2), (3, 3), (11, 7)][usize::from(symbol - 16)];
                let count = least + (ahead >> width) as usize % (1 << count_width);
                if symbol == 16 {
                    let previous = lengths[read.checked_sub(1)?];
                    lengths.get_mut(read..read + count)?.fill(previous);
                }
                (read, width) = (read + count, width + count_width);
            }
            ahead >>= width;
            bits.position += usize::from(width);
            if read >= total {
                break;
            }
        }
    }
    (read == total).then(|| decode_literal(&lengths[..symbols], bits.peek()?))?
}

/// For each value of the next bits, the symbol that they begin with and its width.
fn read_length_code(bits: &mut Bits<'_>) -> Option<[(u8, u8); 1 << LONGEST_LENGTH_CODE]> {
    let (mut widths, mut counts) = ([0; 19], [0; LONGEST_LENGTH_CODE + 1]);
    for &symbol in &LENGTH_CODE_ORDER[..4 + bits.take(4)?] {
        widths[symbol] = bits.take(3)?;
        counts[widths[symbol]] += 1;
    }
    let (mut next_codes, mut end) = ([0; LONGEST_LENGTH_CODE + 1], 0);
    for width in 1..=LONGEST_LENGTH_CODE {
        next_codes[width] = end << 1;
        end = next_codes[width] + counts[width];
    }
    let mut table = [(0, 0); _];
    if end != table.len() {
        return None;
    }
    for (symbol, width) in widths.into_iter().enumerate().filter(|&(_, width)| width > 0) {
        // A code is sent from its highest bit, into bytes that fill from their lowest.
        let mut index = usize::from((next_codes[width] as u8).reverse_bits() >> (8 - width));
        next_codes[width] += 1;
        while let Some(entry) = table.get_mut(index) {
            *entry = (symbol as u8, width as u8);
            index += 1 << width;
        }
    }
    Some(table)
}

/// The codes of one length are consecutive, in the order of their symbols, and follow the shorter.
fn decode_literal(lengths: &[u8], ahead: u64) -> Option<u8> {
    let (literals, others) = lengths.split_first_chunk::<LITERALS>()?;
    let mut rank = 0;
    for length in 1..=LONGEST_CODE as u8 {
        rank = rank << 1 | (ahead >> (length - 1)) as usize & 1;
        // Summed as bytes, which the compiler does sixteen at a time.
        let count = |part: &[u8]| part.iter().map(|&it| u8::from(it == length)).sum::<u8>();
        let count: usize =
            literals.chunks(LITERALS / 2).chain([others]).map(count).map(usize::from).sum();
        if rank < count {
            let mut alike = (0..=u8::MAX).filter(|&byte| literals[usize::from(byte)] == length);
            return alike.nth(rank);
        }
        rank -= count;
    }
    None
}

struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl Bits<'_> {
    /// The next 57 bits or more, the first of them lowest.
    fn peek(&self) -> Option<u64> {
        let word = self.bytes.get(self.position / 8..)?.first_chunk()?;
        Some(u64::from_le_bytes(*word) >> (self.position % 8))
    }

    fn take(&mut self, count: usize) -> Option<usize> {
        let value = self.peek()? as usize % (1 << count);
        self.position += count;
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
    use proptest::{collection::vec, prelude::*};

    use super::*;

    /// Packets with few or many different bytes, some far commoner than others, at any level.
    fn deflated() -> impl Strategy<Value = Vec<u8>> {
        let noise = vec((any::<u8>(), 0..8u8), 300..1500);
        (0..128u8, noise, 1..=255u8, 1..=9u32).prop_map(|(id, noise, spread, level)| {
            let body = noise.iter().map(|(byte, shift)| ((byte % spread) >> shift).wrapping_mul(7));
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(level));
            encoder.write_all(&[id].into_iter().chain(body).collect::<Vec<_>>()).unwrap();
            encoder.finish().unwrap()
        })
    }

    fn by_zlib(stream: &[u8]) -> Option<u8> {
        let mut first = [0];
        ZlibDecoder::new(stream).read_exact(&mut first).ok().map(|()| first[0])
    }

    proptest! {
        #[test]
        fn reads_what_zlib_writes(stream in deflated()) {
            let is_stored = stream[2] & 0b110 == 0;
            prop_assume!(!is_stored && stream.len() > 32);
            prop_assert_eq!(first_byte(&stream), Some(by_zlib(&stream).unwrap()));
        }

        #[test]
        fn never_contradicts_zlib_on_a_damaged_stream(
            mut stream in deflated(),
            flips in vec((0..80usize, 0..8u8), 1..4),
            length in 0..400usize,
        ) {
            for (at, bit) in flips {
                stream.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1 << bit);
            }
            stream.truncate(length);
            if let (Some(ours), Some(theirs)) = (first_byte(&stream), by_zlib(&stream)) {
                prop_assert_eq!(ours, theirs);
            }
        }
    }
}
