//! zlib streams. Their state is hundreds of kilobytes, so it belongs to threads, not connections.

use std::cell::RefCell;

use flate2::{Compress, Decompress, FlushCompress, FlushDecompress, Status};

use crate::Malformed;
use crate::decode::{Decoded, Reader};

/// On chunks, higher levels cost much more time for a few percent of size.
const LEVEL: flate2::Compression = flate2::Compression::new(2);

/// The tables of a first block, and its first bytes, fit in half of this.
const HEAD_BYTES: usize = 1024;

const CORRUPT: Malformed = Malformed::Invalid("zlib stream");

thread_local! {
    static INFLATER: RefCell<Decompress> = RefCell::new(Decompress::new(true));
    static DEFLATER: RefCell<(Compress, Vec<u8>)> =
        RefCell::new((Compress::new(LEVEL, true), Vec::new()));
}

/// Inflates no more than the longest packet id.
pub(super) fn peek_id(deflated: &[u8]) -> Decoded<u32> {
    INFLATER.with_borrow_mut(|inflater| {
        let (deflated, mut head) = (&deflated[..deflated.len().min(HEAD_BYTES)], [0; 5]);
        inflater.reset(true);
        inflater.decompress(deflated, &mut head, FlushDecompress::None).map_err(|_| CORRUPT)?;
        Reader::new(&head[..inflater.total_out() as usize]).varint()
    })
}

/// Inflates to exactly `size` bytes, and never does more work than that.
pub(super) fn inflate(deflated: &[u8], size: usize) -> Decoded<Vec<u8>> {
    INFLATER.with_borrow_mut(|inflater| {
        // The spare byte shows a stream that runs over.
        let mut packet = Vec::with_capacity(size + 1);
        inflater.reset(true);
        match inflater.decompress_vec(deflated, &mut packet, FlushDecompress::Finish) {
            Ok(Status::StreamEnd) if packet.len() == size => Ok(packet),
            Ok(_) => Err(Malformed::WrongInflatedSize),
            Err(_) => Err(CORRUPT),
        }
    })
}

/// Lends the deflated form of `packet` to `use_deflated`.
pub(super) fn deflate<T>(packet: &[u8], use_deflated: impl FnOnce(&[u8]) -> T) -> T {
    DEFLATER.with_borrow_mut(|(deflater, deflated)| {
        deflater.reset();
        deflated.clear();
        loop {
            let unread = &packet[deflater.total_in() as usize..];
            deflated.reserve(unread.len() / 2 + 256);
            let status = deflater
                .compress_vec(unread, deflated, FlushCompress::Finish)
                .expect("deflating fails only on a misused stream, and this one was just reset");
            if status == Status::StreamEnd {
                return use_deflated(deflated);
            }
        }
    })
}
