//! The volatile, which runs up to the player and blows itself up.

use super::{AiContext, Attack, Attacker};
use crate::prelude::*;

#[derive(Debug, Deserialize, JsonSchema)]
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

impl Fuse {
    pub(super) fn tick(&mut self, ai: &mut AiContext<'_>, body: &mut Body, damage: f64) {
        let rules = &ai.enemies.volatile;
        match self {
            Self::Unlit
                if body.position().distance(ai.target.feet) <= *rules.range
                    && ai.fuses < *rules.most_at_once =>
            {
                ai.fuses += 1;
                // Nothing may push it out of the circle that it has marked.
                (body.intent, body.kind.immovable) = (Intent::Watch, true);
                let blast = Area::circle(body.place(), *rules.radius);
                *self = Self::Lit(Box::new(Telegraph::new(blast, rules.fuse_seconds.ticks())));
                ai.stage.sound(body.position(), sound!("entity.creeper.primed"));
            }
            Self::Lit(mark) => {
                if mark.advance(ai.stage, ai.ground) {
                    let (area, damage) = (mark.area(), damage * *rules.damage);
                    ai.landed.push(Attack { area, damage, attacker: Attacker::Volatile });
                    ai.stage.particles(body.centre(), particle!("explosion_emitter"));
                    ai.stage.sound(body.position(), sound!("entity.generic.explode"));
                    *self = Self::Spent;
                }
            }
            Self::Unlit | Self::Spent => {}
        }
    }

    pub(super) fn marked(&self) -> Option<Area> {
        if let Self::Lit(mark) = self { Some(mark.area()) } else { None }
    }
}
