//! An area of a world folder. Nothing there is written or locked.

mod layout;
mod region;

use std::path::Path;

use glam::{IVec2, IVec3, Vec3Swizzles};

pub(crate) use self::layout::DimensionName;
use crate::bounds::Bounds;
use crate::builder::{Builder, Contents};
use crate::error::{BuildError, Result};
use crate::limits::{MAX_AREA_BYTES, MAX_CHUNK_BYTES};
use crate::nbt::{self, Compound, Fields, required};
use crate::section::{CELLS, cell, index_bits};
use crate::state::Palette;
use crate::{Compression, files};

/// The snapshot of 1.18 that gave chunks their present layout.
const FLAT_CHUNKS: i32 = 2844;

pub(crate) fn read(
    world: &Path,
    dimension: Option<&DimensionName>,
    area: Bounds,
) -> Result<Contents> {
    let regions = layout::region_folder(world, dimension)?;
    let sections = area.sections();
    let chunks = Bounds { min: sections.min.with_y(0), max: sections.max.with_y(0) };
    let (mut builder, mut total) = (Builder::new(area), 0);
    for position in chunks.positions().map(IVec3::xz) {
        let in_chunk = |error| BuildError::InChunk(position, Box::new(error));
        let Some(bytes) = region::chunk(&regions, position).map_err(in_chunk)? else { continue };
        total += bytes.len() as u64;
        if total > MAX_AREA_BYTES {
            return Err(BuildError::TooMany(MAX_AREA_BYTES >> 30, "GiB of chunks in that area"));
        }
        let chunk = nbt::parse(&bytes).map_err(in_chunk)?;
        write_chunk(chunk.as_compound(), position, area, &mut builder).map_err(in_chunk)?;
    }
    if total == 0 {
        let cause = "it has no chunks in that area; check the corners and the dimension";
        return Err(BuildError::BadArea(cause.to_owned()));
    }
    let has_spawn = dimension.is_none_or(DimensionName::is_overworld);
    Ok(builder.finish(has_spawn.then(|| spawn(world)).flatten()))
}

fn write_chunk(
    chunk: Compound<'_>,
    position: IVec2,
    area: Bounds,
    builder: &mut Builder,
) -> Result<()> {
    let data_version = chunk.number("DataVersion").filter(|version| *version >= FLAT_CHUNKS);
    let data_version = data_version.ok_or(BuildError::OldWorld)?;
    for section in chunk.compounds("sections") {
        // The sections under and over the world hold only light.
        let Some(states) = section.compound("block_states") else { continue };
        let section = IVec3::new(position.x, required("Y", |it| section.number(it))?, position.y);
        if area.sections().contains(section) {
            let part = area.intersection(Bounds::of_section(section));
            write_section(states, part, data_version, builder)?;
        }
    }
    for entity in chunk.compounds("block_entities") {
        let Some(at) = entity.coordinates("", ['x', 'y', 'z']) else { continue };
        builder.add_block_entity(at, entity, data_version)?;
    }
    Ok(())
}

fn write_section(
    states: Compound<'_>,
    part: Bounds,
    data_version: i32,
    builder: &mut Builder,
) -> Result<()> {
    let mut palette = Palette::from_list(required("palette", |it| states.list(it))?, data_version)?;
    if palette.is_all_air() {
        return Ok(());
    }
    let bits = index_bits(palette.len()).max(4);
    let per_word = 64 / bits;
    let words = match palette.len() {
        1 => vec![0; CELLS / per_word],
        _ => required("data", |it| states.long_array(it))?,
    };
    if words.len() != CELLS.div_ceil(per_word) {
        return Err(BuildError::damaged("a section's blocks do not fit its palette"));
    }
    builder.fill(part, |start, blocks| {
        for (cell, block) in (cell(start)..).zip(blocks) {
            let index = words[cell / per_word] >> (cell % per_word * bits) & ((1 << bits) - 1);
            *block = palette.take(index as usize)?;
        }
        Ok(())
    })?;
    builder.tally(&palette);
    Ok(())
}

/// A copy of only the regions has none, and is no worse for that.
fn spawn(world: &Path) -> Option<IVec3> {
    let packed = files::read(&world.join("level.dat"), MAX_CHUNK_BYTES).ok()?;
    let bytes = nbt::inflate(&packed, Compression::recognize(&packed), MAX_CHUNK_BYTES).ok()?;
    let root = nbt::parse(&bytes).ok()?;
    let level = root.as_compound().compound("Data")?;
    match level.compound("spawn") {
        Some(spawn) => spawn.vector("pos"),
        None => level.coordinates("Spawn", ['X', 'Y', 'Z']),
    }
}
