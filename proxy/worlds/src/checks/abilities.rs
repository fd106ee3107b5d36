use vestibule_api::{Attribute, Avatar, GameMode};

/// What decides how an avatar can move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Abilities {
    pub(super) speed: f64,
    pub(super) jump: f64,
    pub(super) gravity: f64,
    pub(super) step: f64,
    pub(super) flies: bool,
}

impl Abilities {
    pub(crate) fn of(avatar: &Avatar) -> Self {
        Self::new(|attribute| avatar.attribute(attribute), avatar.mode == GameMode::Spectator)
    }

    fn new(value: impl Fn(Attribute) -> f64, flies: bool) -> Self {
        Self {
            speed: value(Attribute::MovementSpeed).max(0.0),
            jump: value(Attribute::JumpStrength).max(0.0),
            gravity: value(Attribute::Gravity),
            step: value(Attribute::StepHeight).max(0.0),
            flies,
        }
    }

    /// The more permissive of each ability.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            speed: self.speed.max(other.speed),
            jump: self.jump.max(other.jump),
            gravity: self.gravity.min(other.gravity),
            step: self.step.max(other.step),
            flies: self.flies || other.flies,
        }
    }
}

impl Default for Abilities {
    fn default() -> Self {
        Self::new(Attribute::base, false)
    }
}
