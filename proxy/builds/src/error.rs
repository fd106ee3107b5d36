use std::io;

use glam::{I64Vec3, IVec2};

use crate::limits::{MAX_HEIGHT, MAX_VOLUME, MAX_WIDTH};

pub(crate) type Result<T, E = BuildError> = std::result::Result<T, E>;

/// Why a build cannot be loaded. It reads on from the name of the file or folder.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// With any advice on the name.
    #[error("there is no such file or folder{0}")]
    Missing(String),
    /// The system refused.
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    /// The path leads out of the folder that it must stay in.
    #[error("it lies outside the folder that builds may be read from")]
    Outside,
    /// It is in none of the formats.
    #[error("it is not a Sponge .schem, a .litematic or a structure .nbt")]
    UnknownFormat,
    /// It is something that is often taken for a build. This says what, and what to do instead.
    #[error("{0}")]
    Unsupported(&'static str),
    /// It has numbers for blocks, or names that are not mapped.
    #[error(
        "it is from before Minecraft 1.13; paste it into a world of a newer version with WorldEdit \
         (//schem load, //paste) or the tool that saved it, and save it again"
    )]
    OldFile,
    /// Its chunks are in an earlier layout.
    #[error(
        "it was last saved before Minecraft 1.18; upgrade a copy of the world with Optimize World \
         in the game's Edit screen, or by starting a server once with --forceUpgrade"
    )]
    OldWorld,
    /// With what is wrong in it.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// Its size along x, y and z is over the limits.
    #[error(
        "it is {} by {} blocks and {} high, but a build is at most {MAX_WIDTH} by {MAX_WIDTH}, \
         {MAX_HEIGHT} high, and {} million blocks in all",
        .0.x, .0.z, .0.y, MAX_VOLUME / 1_000_000
    )]
    TooLarge(I64Vec3),
    /// It has more of something than this limit.
    #[error("it has more than {0} {1}, which is the limit")]
    TooMany(u64, &'static str),
    /// It is all air.
    #[error("it holds no blocks")]
    Empty,
    /// It would be all air, with the warning about its commonest block.
    #[error("it holds no blocks that are known; {0}")]
    NoneKnown(String),
    /// A world lacks the dimension or the area, or they cannot be.
    #[error("{0}")]
    BadArea(String),
    /// The fault of one chunk of a world.
    #[error("in the chunk at x = {}, z = {}: {}", .0.x * 16, .0.y * 16, .1)]
    InChunk(IVec2, Box<Self>),
}

impl BuildError {
    pub(crate) fn damaged(cause: impl Into<String>) -> Self {
        Self::Damaged(cause.into())
    }
}
