//! Litematica's files: boxes of blocks, each placed from one origin.

use glam::{I64Vec3, IVec3};

use crate::bounds::Bounds;
use crate::builder::{Builder, Contents};
use crate::error::{BuildError, Result};
use crate::nbt::{Compound, Fields, required};
use crate::section::index_bits;
use crate::state::Palette;

struct Region<'a> {
    saved: Compound<'a>,
    /// Its lowest corner, from the origin.
    min: I64Vec3,
    size: I64Vec3,
}

pub(super) fn read(root: Compound<'_>) -> Result<Contents> {
    let data_version = super::data_version(root, "MinecraftDataVersion")?;
    let saved = required("Regions", |it| root.compound(it))?;
    let regions = || saved.iter().filter_map(|(_, tag)| tag.compound()).map(Region::new);

    let mut corners = None;
    for region in regions() {
        let Region { min, size, .. } = region?;
        let (low, high) = corners.unwrap_or((min, min + size));
        corners = Some((low.min(min), high.max(min + size)));
    }
    let (low, high) = corners.ok_or(BuildError::Empty)?;
    let mut builder = Builder::new(Bounds::of_size(high - low)?);
    for region in regions() {
        let region = region?;
        if region.size.min_element() > 0 {
            let area = Bounds::of_size(region.size)?.moved((region.min - low).as_ivec3());
            region.write(area, data_version, &mut builder)?;
        }
    }
    Ok(builder.finish(IVec3::try_from(-low).ok()))
}

impl<'a> Region<'a> {
    /// A size is negative where the second corner was marked before the first on that axis.
    fn new(saved: Compound<'a>) -> Result<Self> {
        let position = required("Position", |it| saved.vector(it))?.as_i64vec3();
        let size = required("Size", |it| saved.vector(it))?.as_i64vec3();
        Ok(Self { saved, min: position + (size + 1).min(I64Vec3::ZERO), size: size.abs() })
    }

    /// Where regions overlap, air takes nothing away.
    fn write(&self, area: Bounds, data_version: i32, builder: &mut Builder) -> Result<()> {
        let states = required("BlockStatePalette", |it| self.saved.list(it))?;
        let mut palette = Palette::from_list(states, data_version)?;
        let words = required("BlockStates", |it| self.saved.long_array(it))?;
        let bits = index_bits(palette.len()).max(2);
        if words.len() * 64 < self.size.element_product() as usize * bits {
            return Err(BuildError::damaged("a region has fewer blocks than its size"));
        }
        builder.fill(area, |start, blocks| {
            let (at, size) = (start - area.min, area.size());
            let first = ((at.y * size.z + at.z) * size.x + at.x) as usize;
            for (index, slot) in (first..).zip(blocks) {
                let block = palette.take(unpack(&words, bits, index))?;
                if !block.is_air() {
                    *slot = block;
                }
            }
            Ok(())
        })?;
        builder.tally(&palette);

        for entity in self.saved.compounds("TileEntities") {
            let Some(at) = entity.coordinates("", ['x', 'y', 'z']) else { continue };
            builder.add_block_entity(area.min.saturating_add(at), entity, data_version)?;
        }
        Ok(())
    }
}

/// An index may lie across two words.
#[inline]
fn unpack(words: &[i64], bits: usize, index: usize) -> usize {
    let (first, shift) = (index * bits / 64, index * bits % 64);
    let word = |at: usize| words.get(at).map_or(0, |word| u128::from(word.cast_unsigned()));
    ((word(first + 1) << 64 | word(first)) >> shift) as usize & ((1 << bits) - 1)
}
