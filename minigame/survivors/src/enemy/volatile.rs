//! The volatile, which runs up to the player and blows itself up.

use serde::Deserialize;
use vestibule_api::glam::DVec3;
use vestibule_api::{Appearance, EntityKind, Shape, Stage, Within, entity, particle, sound};
use vestibule_combat::{Area, Body, Crowd, Intent, Telegraph};

use super::{Attack, Enemy, Foe, Hunt, Species, Strength, walker};
use crate::config::{Count, Distance, Factor};
use crate::time::Seconds;

const MODEL: EntityKind = entity!("creeper");
const SCALE: f32 = 1.2;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct VolatileRules {
    pub(super) cost: Count,
    range: Distance,
    fuse_seconds: Seconds,
    radius: Distance,
    damage: Factor,
    most_at_once: Within<usize, 1, 50>,
}

#[derive(Debug)]
pub(crate) enum Fuse {
    Unlit,
    Lit(Box<Telegraph>),
    Spent,
}

pub(super) fn spawn(stage: &mut Stage, crowd: &mut Crowd<Enemy>, strength: Strength, at: DVec3) {
    let look = Appearance::new(Shape::Mob(MODEL)).scaled(SCALE);
    let enemy = Enemy::new(Species::Volatile(Fuse::Unlit), &strength);
    crowd.spawn(stage, enemy, strength.body(walker(MODEL, SCALE), at), strength.health, look);
}

impl Fuse {
    pub(super) fn burn(&mut self, hunt: &mut Hunt<'_>, body: &mut Body, damage: f64) {
        let rules = &hunt.config.enemies.volatile;
        match self {
            Self::Unlit
                if body.position().distance(hunt.quarry.feet) <= *rules.range
                    && hunt.fuses < *rules.most_at_once =>
            {
                hunt.fuses += 1;
                // Nothing may push it out of the circle that it has marked.
                (body.intent, body.kind.immovable) = (Intent::Watch, true);
                let blast = Area::circle(body.place(), *rules.radius);
                *self = Self::Lit(Box::new(Telegraph::new(blast, rules.fuse_seconds.ticks())));
                hunt.stage.sound(body.position(), sound!("entity.creeper.primed"));
            }
            Self::Lit(mark) => {
                if mark.advance(hunt.stage, hunt.land) {
                    let (area, damage) = (mark.area(), damage * *rules.damage);
                    hunt.landed.push(Attack { area, damage, foe: Foe::Volatile });
                    hunt.stage.particles(body.centre(), particle!("explosion_emitter"));
                    hunt.stage.sound(body.position(), sound!("entity.generic.explode"));
                    *self = Self::Spent;
                }
            }
            Self::Unlit | Self::Spent => {}
        }
    }

    pub(super) fn marked(&self) -> Option<Area> {
        match self {
            Self::Lit(mark) => Some(mark.area()),
            Self::Unlit | Self::Spent => None,
        }
    }
}
