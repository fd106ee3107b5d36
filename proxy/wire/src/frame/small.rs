//! Deflating small packets. zlib clears 128 KiB of tables and builds Huffman trees for each stream,
//! which for a line of text is ten times the work itself. This uses the fixed codes of RFC 1951.

/// Above this, trees that fit the data are worth their cost.
pub(super) const MAX_BYTES: usize = 2048;

const HEADER: [u8; 2] = [0x78, 0x01];
const LAST_BLOCK_WITH_FIXED_CODES: u32 = 0b011;
const END_OF_BLOCK: u32 = 256;
/// The longest match but one, which has a code of its own.
const MAX_MATCH: usize = 257;

/// Appends `packet`, of at most [`MAX_BYTES`], as a zlib stream.
pub(super) fn deflate(packet: &[u8], out: &mut Vec<u8>) {
    out.extend(HEADER);
    let mut bits = Bits { out, pending: 0, count: 0 };
    bits.put(LAST_BLOCK_WITH_FIXED_CODES, 3);
    let (mut last_seen, mut at) = ([0u16; 256], 0);
    while let Some(&next) = packet[at..].first_chunk::<4>() {
        let slot = u32::from_le_bytes(next).wrapping_mul(0x9e37_79b1) >> 24;
        let earlier = usize::from(std::mem::replace(&mut last_seen[slot as usize], at as u16));
        if earlier < at && packet[earlier..].starts_with(&next) {
            let pairs = packet[earlier..].iter().zip(&packet[at..]).take(MAX_MATCH);
            let length = pairs.take_while(|(a, b)| a == b).count();
            bits.repeat(length as u32, (at - earlier) as u32);
            at += length;
        } else {
            bits.symbol(next[0].into());
            at += 1;
        }
    }
    packet[at..].iter().for_each(|&byte| bits.symbol(byte.into()));
    bits.symbol(END_OF_BLOCK);
    bits.put(0, (8 - bits.count) % 8);
    out.extend(adler32(packet).to_be_bytes());
}

struct Bits<'a> {
    out: &'a mut Vec<u8>,
    pending: u32,
    count: u32,
}

impl Bits<'_> {
    fn repeat(&mut self, length: u32, distance: u32) {
        let (length, distance) = (length - 3, distance - 1);
        // Each symbol stands for a range, and the extra bits after it choose within that.
        let extra = (length | 4).ilog2() - 2;
        self.symbol(257 + 4 * extra + (length >> extra));
        self.put(length % (1 << extra), extra);
        let extra = (distance | 2).ilog2() - 1;
        self.code(2 * extra + (distance >> extra), 5);
        self.put(distance % (1 << extra), extra);
    }

    fn symbol(&mut self, symbol: u32) {
        match symbol {
            0..144 => self.code(0x30 + symbol, 8),
            144..256 => self.code(0x190 + symbol - 144, 9),
            256..280 => self.code(symbol - 256, 7),
            _ => self.code(0xc0 + symbol - 280, 8),
        }
    }

    /// Huffman codes go highest bit first, and all else lowest bit first.
    fn code(&mut self, code: u32, width: u32) {
        self.put(code.reverse_bits() >> (32 - width), width);
    }

    fn put(&mut self, value: u32, width: u32) {
        self.pending |= value << self.count;
        self.count += width;
        while self.count >= 8 {
            self.out.push(self.pending as u8);
            (self.pending, self.count) = (self.pending >> 8, self.count - 8);
        }
    }
}

/// The sums of so few bytes cannot overflow.
fn adler32(packet: &[u8]) -> u32 {
    const MODULUS: u32 = 65_521;
    let add =
        |(sum, sums): (u32, u32), &byte| (sum + u32::from(byte), sums + sum + u32::from(byte));
    let (sum, sums) = packet.iter().fold((1, 0), add);
    ((sums % MODULUS) << 16) | (sum % MODULUS)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::frame::zlib::inflate;

    fn deflated(packet: &[u8]) -> Vec<u8> {
        let mut out = Vec::new();
        deflate(packet, &mut out);
        assert_eq!(inflate(&out, packet.len()).ok().as_deref(), Some(packet));
        out
    }

    #[test]
    fn every_length_of_match_inflates_and_repeats_shrink() {
        (0..600).for_each(|length| drop(deflated(&vec![0xff; length])));
        assert!(deflated(&[0xff; MAX_BYTES]).len() < 40);
        assert!(deflated(&br##"{"text":"---","color":"#aaaaaa"}"##.repeat(30)).len() < 64);
    }

    proptest! {
        #[test]
        fn zlib_inflates_it_to_what_it_was(
            words in vec(vec(any::<u8>(), 1..300), 1..12),
            choices in vec(any::<prop::sample::Index>(), 0..40),
        ) {
            let bytes = choices.iter().flat_map(|choice| choice.get(&words)).copied();
            let packet = Vec::from_iter(bytes.take(MAX_BYTES));
            prop_assert!(deflated(&packet).len() <= packet.len() * 9 / 8 + 9);
        }
    }
}
