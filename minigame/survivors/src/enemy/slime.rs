//! The shadow slime, which hops at the player.

use serde::Deserialize;
use vestibule_api::glam::DVec3;
use vestibule_api::{Appearance, EntityKind, Shape, Stage, entity};
use vestibule_combat::{BodyType, Crowd, Gait};

use super::{Enemy, Species, Strength};
use crate::config::Count;

const MODEL: EntityKind = entity!("slime");

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SlimeRules {
    pub(super) cost: Count,
}

/// One that stands for several is larger.
pub(super) fn spawn(stage: &mut Stage, crowd: &mut Crowd<Enemy>, strength: Strength, at: DVec3) {
    let size = if strength.shards > 1 { 3 } else { 2 };
    let side = f64::from(MODEL.width()) * f64::from(size);
    let build = BodyType { radius: side / 2.0, height: side, gait: Gait::Hop, immovable: false };
    let look = Appearance::new(Shape::Mob(MODEL)).with(|slime| slime.slime_size = size);
    let enemy = Enemy::new(Species::Slime, &strength);
    crowd.spawn(stage, enemy, strength.body(build, at), strength.health, look);
}
