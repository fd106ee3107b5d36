//! The game's own structures, which a structure block saves as `.nbt`: a list of blocks in any order.

use crate::bounds::Bounds;
use crate::builder::{Builder, Contents};
use crate::error::{BuildError, Result};
use crate::nbt::{Compound, Fields, required};
use crate::section::cell;
use crate::state::Palette;

pub(super) fn read(root: Compound<'_>) -> Result<Contents> {
    let data_version = super::data_version(root, "DataVersion")?;
    let bounds = Bounds::of_size(required("size", |it| root.vector(it))?.as_i64vec3())?;
    // A shipwreck has one for each kind of wood.
    let first_of_several = || root.list("palettes")?.lists()?.first();
    let states = required("palette", |it| root.list(it).or_else(first_of_several))?;
    let mut palette = Palette::from_list(states, data_version)?;

    let mut blocks = Vec::new();
    for saved in root.compounds("blocks") {
        let at = required("pos", |it| saved.vector(it))?;
        if !bounds.contains(at) {
            return Err(BuildError::damaged("a block lies outside its size"));
        }
        let state = required("state", |it| usize::try_from(saved.number(it)?).ok())?;
        blocks.push((at, palette.take(state)?));
    }
    blocks.sort_by_key(|(at, _)| (*at >> 4_i32).to_array());

    let mut builder = Builder::new(bounds);
    for section in blocks.chunk_by(|(a, _), (b, _)| *a >> 4_i32 == *b >> 4_i32) {
        builder.edit(section[0].0 >> 4, |slots| {
            section.iter().for_each(|&(at, block)| slots[cell(at)] = block);
            Ok(())
        })?;
    }
    builder.tally(&palette);

    for saved in root.compounds("blocks") {
        let Some(data) = saved.compound("nbt") else { continue };
        builder.add_block_entity(required("pos", |it| saved.vector(it))?, data, data_version)?;
    }
    Ok(builder.finish(None))
}
