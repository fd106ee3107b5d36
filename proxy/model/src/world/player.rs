//! The game's settings for a player.

use strum::{IntoStaticStr, VariantArray};

/// What a player may do in a hosted world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameMode {
    /// Walk and click.
    Adventure,
    /// Dig as well.
    Survival,
    /// Fly through everything, unseen.
    Spectator,
}

/// A number that governs a player's body. It converts into the game's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Attribute {
    /// Half hearts on the screen.
    MaxHealth,
    /// Walking speed.
    MovementSpeed,
    /// Upward speed at the start of a jump.
    JumpStrength,
    /// Downward acceleration.
    Gravity,
    /// The highest ledge that needs no jump.
    StepHeight,
    /// Added to the speed of a tool that suits the block.
    MiningEfficiency,
    /// Multiplies all digging speed.
    BlockBreakSpeed,
    /// How far away a block can be dug or used.
    #[strum(serialize = "block_interaction_range")]
    BlockReach,
    /// How far away an entity can be clicked.
    #[strum(serialize = "entity_interaction_range")]
    EntityReach,
}

impl Attribute {
    /// Every attribute.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// A new player's value.
    pub const fn base(self) -> f64 {
        match self {
            Self::MaxHealth => 20.0,
            Self::MovementSpeed => 0.1,
            Self::JumpStrength => 0.42,
            Self::Gravity => 0.08,
            Self::StepHeight => 0.6,
            Self::MiningEfficiency => 0.0,
            Self::BlockBreakSpeed => 1.0,
            Self::BlockReach => 4.5,
            Self::EntityReach => 3.0,
        }
    }
}

/// A potion effect. It converts into the game's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Effect {
    /// Digs a fifth faster for each level. The arm swings no faster than at level 4.
    Haste,
    /// Sees in the dark.
    NightVision,
    /// Sees only what is near.
    Blindness,
}
