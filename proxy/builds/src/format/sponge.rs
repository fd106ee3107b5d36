//! Sponge's schematics, which WorldEdit saves as `.schem`.

use glam::{I64Vec3, IVec3};

use crate::bounds::Bounds;
use crate::builder::{Builder, Contents};
use crate::error::{BuildError, Result};
use crate::nbt::{Compound, Fields, required};
use crate::state::Palette;

/// Version 1 does not name the game's version, and was written for this one alone.
const DATA_VERSION_1_13_2: i32 = 1631;
/// Version 3 never held blocks from before 1.13, though some tools stamp it as 1.12. This stands in.
const DATA_VERSION_1_20_4: i32 = 3700;

const NEWER: &str = "it is in a version of Sponge's format after 3; save it again with \
    //schem save <name> sponge.3";

pub(super) fn read(root: Compound<'_>) -> Result<Contents> {
    let version = required("Version", |it| root.number(it))?;
    let (holder, data, entities) = match version {
        ..=1 => (root, "BlockData", "TileEntities"),
        2 => (root, "BlockData", "BlockEntities"),
        3 => (root.compound("Blocks").ok_or(BuildError::Empty)?, "Data", "BlockEntities"),
        4.. => return Err(BuildError::Unsupported(NEWER)),
    };
    let data_version = match root.contains("DataVersion") {
        true if version == 3 => {
            super::data_version(root, "DataVersion").unwrap_or(DATA_VERSION_1_20_4)
        }
        true => super::data_version(root, "DataVersion")?,
        false => DATA_VERSION_1_13_2,
    };
    let side = |name| {
        let unsigned = |it: &str| root.short(it).map(|short| short.cast_unsigned().into());
        required(name, |it| unsigned(it).or_else(|| root.int(it).map(i64::from)))
    };
    let bounds = Bounds::of_size(I64Vec3::new(side("Width")?, side("Height")?, side("Length")?))?;

    let states = required("Palette", |it| holder.compound(it))?;
    let mut palette = Palette::from_numbered(states, data_version)?;
    let mut rows = rows(required(data, |it| holder.byte_array(it))?, bounds.size())?;
    let mut builder = Builder::new(bounds);
    builder.fill(bounds, |start, blocks| {
        let row = &mut rows[(start.y * bounds.size().z + start.z) as usize];
        for block in blocks {
            *block = palette.take(varint(row)?)?;
        }
        Ok(())
    })?;
    builder.tally(&palette);

    for entity in holder.compounds(entities) {
        let Some(at) = entity.vector("Pos") else { continue };
        builder.add_block_entity(at, entity.compound("Data").unwrap_or(entity), data_version)?;
    }
    // From where the player stood to the lowest corner.
    let offset = match version {
        3 => root.vector("Offset"),
        _ => root.compound("Metadata").and_then(|it| it.coordinates("WEOffset", ['X', 'Y', 'Z'])),
    };
    Ok(builder.finish(offset.map(|offset| IVec3::ZERO.saturating_sub(offset))))
}

/// The data from the start of each row on. Its numbers differ in length, so all are passed once.
fn rows(mut data: &[u8], size: IVec3) -> Result<Vec<&[u8]>> {
    let row = |_| {
        let start = data;
        (0..size.x).try_for_each(|_| varint(&mut data).map(drop))?;
        Ok(start)
    };
    (0..size.y * size.z).map(row).collect()
}

#[inline]
fn varint(data: &mut &[u8]) -> Result<usize> {
    let mut number = 0;
    for shift in [0, 7, 14, 21] {
        let byte = data.split_off_first();
        let byte = byte.ok_or_else(|| BuildError::damaged("it has fewer blocks than its size"))?;
        number |= usize::from(byte & 0x7f) << shift;
        if byte & 0x80 == 0 {
            return Ok(number);
        }
    }
    Err(BuildError::damaged("a block is not in its palette"))
}
