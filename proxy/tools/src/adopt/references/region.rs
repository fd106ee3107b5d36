//! A region file: a table of where 1,024 chunks lie, their timestamps, and the chunks in sectors.

use anyhow::{Context, ensure};
use vestibule_builds::Compression;

use super::{NewIds, Outcome, replace_packed};

const SECTOR: usize = 4096;
const HEADER: usize = 2 * SECTOR;
const CHUNKS: usize = 1024;
/// Set in a chunk's codec when its data is in a file of its own.
const EXTERNAL: u8 = 0x80;

/// A chunk that has no UUID to replace, or that cannot be read, keeps its bytes and its place.
pub(super) fn replace(region: &mut Vec<u8>, new_ids: &NewIds) -> Outcome {
    if region.len() < HEADER {
        // The game leaves an empty file for a region that it has only looked at.
        return Outcome { replaced: 0, is_damaged: !region.is_empty() };
    }
    let mut outcome = Outcome::default();
    for index in 0..CHUNKS {
        match replace_in_chunk(region, index, new_ids) {
            Ok(replaced) => outcome.replaced += replaced,
            Err(_) => outcome.is_damaged = true,
        }
    }
    outcome
}

fn replace_in_chunk(region: &mut Vec<u8>, index: usize, new_ids: &NewIds) -> anyhow::Result<usize> {
    let entry = index * 4..index * 4 + 4;
    let location = u32::from_be_bytes(region[entry.clone()].try_into()?) as usize;
    if location == 0 {
        return Ok(0);
    }
    let (mut start, room) = ((location >> 8) * SECTOR, (location & 0xff) * SECTOR);
    ensure!(start >= HEADER, "it lies in the header");
    let stored = region.get(start..).and_then(<[u8]>::split_first_chunk);
    let (length, rest) = stored.context("it lies past the end")?;
    let length = u32::from_be_bytes(*length) as usize;
    let stored = rest.get(..length).filter(|_| length + 4 <= room).and_then(<[u8]>::split_first);
    let (&number, packed) = stored.context("its length is wrong")?;
    if number & EXTERNAL != 0 {
        return Ok(0);
    }
    let codec = Compression::numbered(number).context("its compression is unknown")?;
    let Some((packed, replaced)) = replace_packed(packed, codec, new_ids)? else { return Ok(0) };

    let length = u32::try_from(packed.len() + 1)?;
    let mut chunk = [&length.to_be_bytes()[..], &[number], &packed].concat();
    chunk.resize(chunk.len().next_multiple_of(SECTOR), 0);
    let sectors = u8::try_from(chunk.len() / SECTOR).context("it has outgrown its region")?;
    if chunk.len() > room {
        start = region.len().next_multiple_of(SECTOR);
    }
    let location = u32::try_from((start / SECTOR) << 8 | usize::from(sectors))?;
    region.resize(region.len().max(start + chunk.len()), 0);
    region[start..start + chunk.len()].copy_from_slice(&chunk);
    region[entry].copy_from_slice(&location.to_be_bytes());
    Ok(replaced)
}
