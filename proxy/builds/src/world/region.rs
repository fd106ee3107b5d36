//! A region file: a table of where 32 by 32 chunks lie, their timestamps, and the chunks in sectors.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use glam::IVec2;

use crate::error::{BuildError, Result};
use crate::limits::MAX_CHUNK_BYTES;
use crate::{Compression, files, nbt};

const SECTOR: u64 = 4096;
/// Set in a chunk's compression when its data is in a file of its own.
const EXTERNAL: u8 = 0x80;

/// The NBT of a chunk, unless it was never made.
pub(super) fn chunk(folder: &Path, position: IVec2) -> Result<Option<Vec<u8>>> {
    let path = folder.join(format!("r.{}.{}.mca", position.x >> 5, position.y >> 5));
    if !path.exists() {
        return Ok(None);
    }
    let mut region = files::open(&path)?;
    // The game leaves an empty file for a region that it has only looked at.
    if region.metadata().map_err(BuildError::Unreadable)?.len() == 0 {
        return Ok(None);
    }
    let index = (position.y & 31) * 32 + (position.x & 31);
    let start = (number_at(&mut region, index as u64 * 4)? >> 8) * SECTOR;
    if start == 0 {
        return Ok(None);
    }
    let length = number_at(&mut region, start)?;
    if length > MAX_CHUNK_BYTES {
        return Err(BuildError::damaged("its length is wrong"));
    }
    let stored = bytes_at(&mut region, start + 4, length)?;
    let (&number, packed) =
        stored.split_first().ok_or_else(|| BuildError::damaged("it is empty"))?;
    let compression = Compression::numbered(number & !EXTERNAL).ok_or(BuildError::Unsupported(
        "its compression is none of the game's; set region-file-compression=deflate, and start \
         the server once with --recreateRegionFiles",
    ))?;
    if number & EXTERNAL == 0 {
        return nbt::inflate(packed, compression, MAX_CHUNK_BYTES).map(Some);
    }
    let name = format!("c.{}.{}.mcc", position.x, position.y);
    let packed =
        files::read(&folder.join(&name), MAX_CHUNK_BYTES).map_err(|error| match error {
            BuildError::Missing(_) => BuildError::damaged(format!("its file {name} is missing")),
            other => other,
        })?;
    nbt::inflate(&packed, compression, MAX_CHUNK_BYTES).map(Some)
}

fn number_at(file: &mut File, start: u64) -> Result<u64> {
    Ok(bytes_at(file, start, 4)?.into_iter().fold(0, |number, byte| number << 8 | u64::from(byte)))
}

fn bytes_at(file: &mut File, start: u64, length: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start)).map_err(BuildError::Unreadable)?;
    file.take(length).read_to_end(&mut bytes).map_err(BuildError::Unreadable)?;
    match bytes.len() as u64 == length {
        true => Ok(bytes),
        false => Err(BuildError::damaged("its region file is cut short")),
    }
}
