//! Reads what owners have built: Sponge schematics, Litematica's files, the game's structures, and
//! areas of a world folder. Each becomes a [`Build`], which is the terrain of a hosted world.
//!
//! Module authors use this through `vestibule-api`.

mod block_entity;
mod bounds;
mod build;
mod builder;
mod compression;
mod error;
mod files;
mod format;
mod grid;
mod limits;
mod nbt;
mod section;
mod source;
mod spawn;
mod state;
mod walk;
mod world;

pub use build::Build;
pub use compression::Compression;
pub use error::BuildError;
pub use source::BuildSource;
