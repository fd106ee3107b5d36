//! A ghost, which flies straight through the terrain. The angel's can be killed; the army's cannot.

use serde::Deserialize;
use vestibule_api::glam::DVec3;
use vestibule_api::{Appearance, Shape, Stage, entity};
use vestibule_combat::{BodyType, Crowd, Gait};

use super::{Enemy, Species, Strength};
use crate::config::Health;

pub(super) const BUILD: BodyType =
    BodyType { radius: 0.5, height: 2.0, gait: Gait::Fly, immovable: false };

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GhostRules {
    health: Health,
}

impl GhostRules {
    pub(super) fn spawn(
        &self,
        stage: &mut Stage,
        crowd: &mut Crowd<Enemy>,
        strength: Strength,
        at: DVec3,
    ) {
        let (enemy, body) = (Enemy::new(Species::Ghost, &strength), strength.body(BUILD, at));
        crowd.spawn(stage, enemy, body, strength.times(*self.health, 1.0).health, look());
    }
}

pub(super) fn look() -> Appearance {
    Appearance::new(Shape::Mob(entity!("vex"))).scaled(2.5)
}
