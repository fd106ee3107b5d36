use std::fmt;
use std::path::Path;
use std::sync::Arc;

use glam::{DVec3, IVec3};
use vestibule_model::{Block, BlockEntity, Chunk, ChunkExt, Dimension, Sky, Terrain};

use crate::builder::Contents;
use crate::error::{BuildError, Result};
use crate::limits::MAX_FILE_BYTES;
use crate::{files, format, spawn};

/// The air that a [dimension](Build::dimension) has over a build, at the least.
const HEADROOM: i32 = 16;

/// A schematic, a structure or an area of a world, as [`Terrain`] with nothing around it.
/// A clone shares its blocks.
///
/// A file's lowest corner is at 0, 0, 0. An area of a world keeps that world's coordinates.
#[derive(Clone)]
pub struct Build {
    contents: Arc<Contents>,
    spawn: DVec3,
}

impl Build {
    /// Reads a Sponge `.schem`, a `.litematic` or a structure `.nbt`, whichever the bytes are.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BuildError> {
        format::read(bytes).and_then(Self::new)
    }

    /// Reads the file at `path` in `folder`, for a path that is not trusted. One that leads out of
    /// the folder is refused, also through a link.
    pub fn open_within(folder: &Path, path: &str) -> Result<Self, BuildError> {
        Self::open(&files::within(folder, path)?)
    }

    /// Its lowest block on every axis.
    pub fn min(&self) -> IVec3 {
        self.contents.bounds.min
    }

    /// Its highest block on every axis.
    pub fn max(&self) -> IVec3 {
        self.contents.bounds.max
    }

    /// How many blocks it has along each axis.
    pub fn size(&self) -> IVec3 {
        self.contents.bounds.size()
    }

    /// The block at `at`; air outside the build.
    pub fn block(&self, at: IVec3) -> Block {
        self.contents.grid.block(at)
    }

    /// Every block that is wanted and is not air, with its position, always in the same order.
    /// It is quick where few are wanted.
    pub fn find(&self, is_wanted: impl Fn(Block) -> bool) -> impl Iterator<Item = (IVec3, Block)> {
        self.contents.grid.find(is_wanted)
    }

    /// The lines on the front of the sign at `at`, if it has any text on either side.
    pub fn sign(&self, at: IVec3) -> Option<[String; 4]> {
        match &**self.contents.block_entities.get(&Chunk::containing(at))?.get(&at)? {
            BlockEntity::Sign(sides) => Some(sides[0].lines.each_ref().map(ToString::to_string)),
            _ => None,
        }
    }

    /// A free place to stand: the nearest to where it was copied from or to its world's spawn, if
    /// that is inside, or else to its middle. With no such place, the middle of its top.
    pub fn spawn(&self) -> DVec3 {
        self.spawn
    }

    /// The free places that a player can walk to from `start` and back, nearest first, each
    /// with the length of its way. That leads only through places that are open. It takes stairs,
    /// jumps of one block and doors, and does not swim or climb.
    pub fn walk(
        &self,
        start: DVec3,
        is_open: impl Fn(DVec3) -> bool,
    ) -> impl Iterator<Item = (DVec3, u32)> {
        crate::walk::walk(&self.contents.grid, start, is_open)
    }

    /// A dimension that holds all of it, with some air under and over it.
    pub fn dimension(&self, name: &str, sky: Sky) -> Dimension {
        let min_y = (self.min().y - 1) & !15;
        let height = self.max().y + 1 + HEADROOM - min_y;
        Dimension::new(name, height as u16, sky).starting_at(min_y)
    }

    /// A sentence for each kind of block that was not known, with its count. The commonest come first.
    pub fn warnings(&self) -> &[String] {
        &self.contents.warnings
    }

    /// About how many bytes it and its clones hold together.
    pub fn memory(&self) -> usize {
        let entities = self.contents.block_entities.values().flat_map(|chunk| chunk.values());
        self.contents.grid.memory() + entities.map(|entity| entity.weight()).sum::<usize>()
    }

    /// A hash of what it is made of, to tell at a reload whether that has changed.
    pub fn digest(&self) -> u64 {
        self.contents.digest
    }

    pub(crate) fn open(path: &Path) -> Result<Self> {
        Self::from_bytes(&files::read(path, MAX_FILE_BYTES)?)
    }

    pub(crate) fn new(contents: Contents) -> Result<Self> {
        if contents.grid.is_empty() {
            let unknown = contents.warnings.first();
            return Err(unknown.map_or(BuildError::Empty, |it| BuildError::NoneKnown(it.clone())));
        }
        let spawn = spawn::choose(&contents.grid, contents.bounds, contents.origin);
        Ok(Self { contents: Arc::new(contents), spawn })
    }
}

/// It replaces whole sections, so whatever else a terrain draws goes after it.
impl Terrain for Build {
    fn generate(&self, chunk: &mut Chunk) {
        for (y, section) in self.contents.grid.chunk(chunk.position()) {
            chunk.set_section(y, section.unpack());
        }
        for (at, entity) in
            self.contents.block_entities.get(&chunk.position()).into_iter().flatten()
        {
            chunk.set_block_entity(*at, Arc::clone(entity));
        }
    }
}

impl fmt::Debug for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Build({} to {})", self.min(), self.max())
    }
}
