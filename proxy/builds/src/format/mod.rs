//! The formats of files, told apart by what they hold.

mod litematic;
mod sponge;
mod structure;

use crate::Compression;
use crate::builder::Contents;
use crate::error::{BuildError, Result};
use crate::limits::MAX_FILE_BYTES;
use crate::nbt::{self, Compound, Fields};

const DATA_VERSION_1_13: i32 = 1519;

const ARCHIVE: &str = "it is an archive; unpack it, and name the file or the world that is in it";
const BEDROCK: &str = "it is a structure of Bedrock Edition; convert its world to Java Edition \
    with a tool such as Chunker, and name that world";
const PART_OF_WORLD: &str =
    "it is one part of a world; name the world's folder, and the two corners of an area";

pub(crate) fn read(packed: &[u8]) -> Result<Contents> {
    match packed {
        [] => return Err(BuildError::damaged("the file is empty")),
        [b'P', b'K', 3, 4, ..] | [b'R', b'a', b'r', b'!', ..] | [b'7', b'z', 0xbc, ..] => {
            return Err(BuildError::Unsupported(ARCHIVE));
        }
        _ if packed.starts_with(b"\x0a\0\0\x03\x0e\0format_version") => {
            return Err(BuildError::Unsupported(BEDROCK));
        }
        _ => {}
    }
    let bytes = nbt::inflate(packed, Compression::recognize(packed), MAX_FILE_BYTES)?;
    let root = nbt::parse(&bytes)?;
    let root = root.as_compound();
    // Version 3 of Sponge's format has all in one field.
    let root = root.compound("Schematic").unwrap_or(root);
    let has = |name| root.contains(name);
    if has("Regions") {
        litematic::read(root)
    } else if root.byte_array("Blocks").is_some() {
        Err(BuildError::OldFile)
    } else if has("Width") && has("Version") {
        sponge::read(root)
    } else if has("size") && has("blocks") {
        structure::read(root)
    } else if has("sections") || has("Level") || has("Data") {
        Err(BuildError::Unsupported(PART_OF_WORLD))
    } else {
        Err(BuildError::UnknownFormat)
    }
}

/// The version of the game that saved a file. The oldest files do not say.
fn data_version(root: Compound<'_>, field: &str) -> Result<i32> {
    root.number(field).filter(|version| *version >= DATA_VERSION_1_13).ok_or(BuildError::OldFile)
}
