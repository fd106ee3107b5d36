//! Particles.

use glam::Vec3;

use crate::{Block, Color, ItemKind, ParticleKind};

/// A puff of particles. A kind that takes a colour, block or item has a neutral one until set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particles {
    /// Which kind.
    pub kind: ParticleKind,
    /// How many.
    pub count: u16,
    /// How far they scatter along each axis, in blocks.
    pub spread: Vec3,
    /// How fast they leave.
    pub speed: f32,
    /// For kinds that take a colour, such as `dust`.
    pub color: Color,
    /// For `dust`, from 0.01 to 4.
    pub size: f32,
    /// For kinds that take a block.
    pub block: Option<Block>,
    /// For kinds that take an item.
    pub item: Option<ItemKind>,
}

impl Particles {
    /// One still particle.
    pub const fn new(kind: ParticleKind) -> Self {
        Self {
            kind,
            count: 1,
            spread: Vec3::ZERO,
            speed: 0.0,
            color: Color::WHITE,
            size: 1.0,
            block: None,
            item: None,
        }
    }

    /// Makes it `count` particles, scattered by `spread` blocks.
    #[must_use]
    pub const fn cloud(self, count: u16, spread: Vec3) -> Self {
        Self { count, spread, ..self }
    }

    /// Sets how fast they leave.
    #[must_use]
    pub const fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Sets the colour.
    #[must_use]
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the size of dust.
    #[must_use]
    pub const fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets the block that they are bits of.
    #[must_use]
    pub const fn block(self, block: Block) -> Self {
        Self { block: Some(block), ..self }
    }

    /// Sets the item that they are bits of.
    #[must_use]
    pub const fn item(self, item: ItemKind) -> Self {
        Self { item: Some(item), ..self }
    }
}

impl From<ParticleKind> for Particles {
    fn from(kind: ParticleKind) -> Self {
        Self::new(kind)
    }
}
