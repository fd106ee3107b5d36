//! The ordinary enemies: how each looks, and what it costs a wave.

use super::volatile::Fuse;
use super::{Enemy, EnemyRules, Species, Strength};
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EnemyKind {
    Slime,
    Volatile,
    Artillery,
    Sentinel,
    /// Only the angel summons these. Unlike the ghost army, they can be killed.
    Ghost,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SlimeRules {
    cost: Count,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GhostRules {
    health: Health,
}

impl EnemyKind {
    pub(super) fn cost(self, rules: &EnemyRules) -> u32 {
        match self {
            Self::Slime => *rules.slime.cost,
            Self::Volatile => *rules.volatile.cost,
            Self::Artillery => *rules.artillery.cost,
            Self::Sentinel => *rules.sentinel.cost,
            Self::Ghost => u32::MAX,
        }
    }

    pub(super) fn spawn(
        self,
        stage: &mut Stage,
        crowd: &mut Crowd<Enemy>,
        rules: &EnemyRules,
        strength: Strength,
        at: DVec3,
    ) {
        let (species, (body_type, look)) = match self {
            // One that several were merged into is larger.
            Self::Slime => (Species::Slime, slime(if strength.shards > 1 { 3 } else { 2 })),
            Self::Volatile => (Species::Volatile(Fuse::Unlit), walker(entity!("creeper"), 1.2)),
            Self::Artillery => (Species::Artillery(<_>::default()), walker(entity!("blaze"), 1.3)),
            Self::Sentinel => (Species::Sentinel(<_>::default()), walker(entity!("guardian"), 1.6)),
            Self::Ghost => (Species::Ghost, ghost()),
        };
        let Strength { health, .. } = match self {
            Self::Artillery => strength.times(*rules.artillery.health, 1.0),
            Self::Ghost => strength.times(*rules.ghost.health, 1.0),
            _ => strength,
        };
        let body = strength.body(body_type, at);
        crowd.spawn(stage, Enemy::new(species, &strength), body, health, look);
    }
}

/// A walker that is as large as it looks.
pub(super) fn walker(model: EntityKind, scale: f32) -> (BodyType, Appearance) {
    let [width, height] = [model.width(), model.height()].map(|side| f64::from(side * scale));
    let body_type = BodyType { radius: width / 2.0, height, gait: Gait::Walk, immovable: false };
    (body_type, Appearance::new(Shape::Mob(model)).scaled(scale))
}

pub(super) fn ghost() -> (BodyType, Appearance) {
    let body_type = BodyType { radius: 0.5, height: 2.0, gait: Gait::Fly, immovable: false };
    (body_type, Appearance::new(Shape::Mob(entity!("vex"))).scaled(2.5))
}

fn slime(size: u8) -> (BodyType, Appearance) {
    let model = entity!("slime");
    let height = f64::from(model.width()) * f64::from(size);
    let body_type = BodyType { radius: height / 2.0, height, gait: Gait::Hop, immovable: false };
    (body_type, Appearance::new(Shape::Mob(model)).with(|slime| slime.slime_size = size))
}
