//! What hosted worlds are made of.

mod appearance;
mod block_entity;
mod chunk;
mod dimension;
mod dyed;
mod inventory;
mod player;
mod scene;
mod skin;

pub use appearance::{Animation, Appearance, Shape, Stance};
pub use block_entity::{BannerLayer, BlockEntity, BlockEntityKind, Dye, HeadOwner, SignSide};
pub use chunk::{Chunk, ChunkExt, PackedChunk, Section};
pub use dimension::{Biome, BiomeId, Dimension, DimensionId, Sky};
pub use inventory::Inventory;
pub use player::{Attribute, Effect, GameMode};
pub use scene::{Doors, Look, Scene, Terrain};
pub use skin::{Skin, SkinExt};

/// How often a world ticks.
pub const TICKS_PER_SECOND: u32 = 20;
