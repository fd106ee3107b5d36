//! The game's blocks, items, entities, sounds and particles, by name: those of the newest release
//! that is built in. A client that lacks one is shown a stand-in.
//!
//! Code names them through macros such as `block!("stone")`, so that a typo fails the build.
//! Configuration names them as strings, which are checked when the file is read.

mod block;
mod collision;
mod entity;
mod item;
mod lookup;
mod particle;
mod sound;

#[rustfmt::skip]
mod generated {
    pub(super) mod blocks;
    pub(super) mod collision;
    pub(super) mod entities;
    pub(super) mod items;
    pub(super) mod particles;
    pub(super) mod sounds;
}

#[cfg(test)]
mod tests;

pub use block::{Block, BlockExt, COVERED, Cover};
pub use entity::EntityKind;
pub use item::ItemKind;
pub use lookup::UnknownName;
pub use particle::ParticleKind;
pub use sound::SoundKind;
