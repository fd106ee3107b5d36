//! What a build may cost. Each is checked before the memory is spent.

/// Blocks along x or z. Large lobbies are 500 wide.
pub(crate) const MAX_WIDTH: i32 = 2048;
/// The height of the overworld.
pub(crate) const MAX_HEIGHT: i32 = 384;
/// Blocks in the box, air included: 1,024 by 1,024 by 256.
pub(crate) const MAX_VOLUME: i64 = 1 << 28;
/// Sections written. The largest box has under 100,000, but Litematica's regions may overlap.
pub(crate) const MAX_SECTION_WRITES: usize = 1 << 18;

/// Of a file, as it is stored and once inflated. A schematic takes a byte or two for a block.
pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;
/// Of one chunk of a world, once inflated. One full of shulker boxes of books is tens of MiB.
pub(crate) const MAX_CHUNK_BYTES: u64 = 64 << 20;
/// Of all the chunks of an area, which are read one at a time. A usual one has 100 KiB.
pub(crate) const MAX_AREA_BYTES: u64 = 4 << 30;

/// The game's own limit on the nesting of NBT.
pub(crate) const MAX_DEPTH: usize = 512;
/// Tags of NBT, each of which takes at most 24 bytes to index. A structure has three for a block.
pub(crate) const MAX_TAGS: u64 = 1 << 23;
/// Entries of one palette. The game has 36,000 states.
pub(crate) const MAX_PALETTE: usize = 1 << 16;
/// What signs, heads and banners hold. That is 50,000 of them or more.
pub(crate) const MAX_BLOCK_ENTITY_BYTES: usize = 64 << 20;

/// Unknown blocks that are told apart. A modpack has a few hundred in one build.
pub(crate) const MAX_UNKNOWN_NAMES: usize = 1000;
