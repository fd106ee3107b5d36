//! The number of confirmed writes, in a file of its own. sled takes damage in its log for the
//! end of the log, and opens without the writes after it. Only something outside can tell.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::checksum::crc;
use crate::private;

pub(super) const FILE: &str = "confirmed";

/// The number and its CRC.
const COPY_BYTES: usize = 12;

/// `None` if the file is missing, or neither copy is whole.
pub(super) fn read(folder: &Path) -> io::Result<Option<u64>> {
    let bytes = match fs::read(folder.join(FILE)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => bytes?,
    };
    let whole = bytes.chunks_exact(COPY_BYTES).filter_map(|copy| {
        let (writes, check) = copy.split_first_chunk()?;
        (crc(&[writes]).to_be_bytes() == check).then(|| u64::from_be_bytes(*writes))
    });
    Ok(whole.max())
}

/// In place and within one sector, so a crash leaves the old number or the new one.
pub(super) fn write(folder: &Path, writes: u64) -> io::Result<()> {
    let writes = writes.to_be_bytes();
    let copy = [writes.as_slice(), &crc(&[&writes]).to_be_bytes()].concat();
    let mut file = private::file().open(folder.join(FILE))?;
    file.write_all(&copy.repeat(2))?;
    file.sync_data()
}
