//! The game's blocks, items, entities, sounds and particles, by name.
//!
//! Code names them through macros such as `block!("stone")`, so that a typo fails the build.
//! Configuration names them as strings, which are checked when the file is read.

mod block;
mod entity;
mod item;
mod lookup;
mod network;
mod particle;
mod sound;

#[rustfmt::skip]
mod generated {
    pub(super) mod blocks;
    pub(super) mod entities;
    pub(super) mod items;
    pub(super) mod particles;
    pub(super) mod sounds;
}

#[cfg(test)]
mod tests;

pub use block::Block;
pub use entity::EntityKind;
pub use item::ItemKind;
pub use lookup::UnknownName;
pub use particle::{ParticleKind, ParticlePayload};
pub use sound::SoundKind;
