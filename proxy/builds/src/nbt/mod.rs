//! Saved NBT. `simdnbt` indexes it in place, once it is known to be within the limits.

mod measure;

use std::borrow::Cow;
use std::io::{Cursor, Read};

use glam::IVec3;
use simdnbt::borrow::{BaseNbt, Nbt, NbtCompound, NbtCompoundListIter, NbtList, NbtTag};

use crate::Compression;
use crate::error::{BuildError, Result};

pub(crate) type Compound<'a> = NbtCompound<'a, 'a>;
pub(crate) type List<'a> = NbtList<'a, 'a>;
pub(crate) type Tag<'a> = NbtTag<'a, 'a>;

/// Inflates it twice: first to check it, keeping nothing, and then into just enough memory.
pub(crate) fn inflate(packed: &[u8], compression: Compression, max_bytes: u64) -> Result<Vec<u8>> {
    let reader = || compression.reader(packed).map_err(measure::damage);
    // With one more byte, the decoder reaches its checksum.
    let length = measure::length(reader()?, max_bytes)? + 1;
    let mut bytes = Vec::with_capacity(length as usize);
    reader()?.take(length).read_to_end(&mut bytes).map_err(measure::damage)?;
    Ok(bytes)
}

/// Takes what [`inflate`] gave.
pub(crate) fn parse(bytes: &[u8]) -> Result<BaseNbt<'_>> {
    match simdnbt::borrow::read(&mut Cursor::new(bytes)) {
        Ok(Nbt::Some(root)) => Ok(root),
        Ok(Nbt::None) => Err(BuildError::UnknownFormat),
        Err(error) => Err(BuildError::damaged(error.to_string())),
    }
}

/// The value of the field `name`, which a format cannot do without.
pub(crate) fn required<T>(name: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<T> {
    read(name)
        .ok_or_else(|| BuildError::damaged(format!("`{name}` is missing or of the wrong type")))
}

/// Reading fields as the game does, whichever of the likely types they were saved as.
pub(crate) trait Fields<'a> {
    fn number(self, name: &str) -> Option<i32>;

    fn text(self, name: &str) -> Option<Cow<'a, str>>;

    /// Three numbers in an array or a list, or as `x`, `y` and `z`.
    fn vector(self, name: &str) -> Option<IVec3>;

    /// Three fields, each named `prefix` and an axis.
    fn coordinates(self, prefix: &str, axes: [char; 3]) -> Option<IVec3>;

    /// Those of a list. There are none if it is missing.
    fn compounds(self, name: &str) -> NbtCompoundListIter<'a, 'a>;
}

impl<'a> Fields<'a> for Compound<'a> {
    fn number(self, name: &str) -> Option<i32> {
        let tag = self.get(name)?;
        tag.int().or_else(|| tag.short().map(i32::from)).or_else(|| tag.byte().map(i32::from))
    }

    fn text(self, name: &str) -> Option<Cow<'a, str>> {
        self.string(name).map(|text| text.to_string_lossy())
    }

    fn vector(self, name: &str) -> Option<IVec3> {
        let tag = self.get(name)?;
        match tag.int_array().or_else(|| tag.list()?.ints()) {
            Some(numbers) => <[i32; 3]>::try_from(numbers).ok().map(IVec3::from),
            None => tag.compound()?.coordinates("", ['x', 'y', 'z']),
        }
    }

    fn coordinates(self, prefix: &str, axes: [char; 3]) -> Option<IVec3> {
        let [x, y, z] = axes.map(|axis| self.number(&format!("{prefix}{axis}")));
        Some(IVec3::new(x?, y?, z?))
    }

    fn compounds(self, name: &str) -> NbtCompoundListIter<'a, 'a> {
        self.list(name).and_then(|list| list.compounds()).unwrap_or_default().into_iter()
    }
}
