//! The health and shields that float over the player's head.

use vestibule_api::glam::DVec3;
use vestibule_api::{Appearance, Entity, Shape, Stage, Text, tr};
use vestibule_combat::figure;

use super::changed;
use crate::run::Run;

/// Above the name tag that spectators see.
const OVERHEAD: DVec3 = DVec3::new(0.0, 2.5, 0.0);

#[derive(Clone, PartialEq)]
pub(super) struct Nameplate {
    health: f64,
    max: f64,
    shields: f64,
}

impl Nameplate {
    pub(super) fn refresh(shown: &mut Option<Self>, run: &mut Run, stage: &mut Stage) {
        let Some(at) = stage.avatar(&run.player).map(|avatar| avatar.position() + OVERHEAD) else {
            return;
        };
        let id = *run.field.nameplate.get_or_insert_with(|| {
            *shown = None;
            let look = Appearance::new(Shape::Text(Text::default())).with(|look| look.glide = 2);
            stage.spawn(Entity::new(look, at))
        });
        let Some(entity) = stage.entity_mut(id) else { return };
        entity.position = at;
        let (vitals, max) = (run.survivor.vitals, run.survivor.stats.max_health);
        let now = Self { health: vitals.health(), max, shields: vitals.shields().ceil() };
        if let Some(nameplate) = changed(shown, &now) {
            entity.appearance_mut().shape = Shape::Text(nameplate.draw());
        }
    }

    fn draw(&self) -> Text {
        let [health, max, shields] = [self.health, self.max, self.shields].map(|n| figure(n, 1));
        let health = tr!("survivors.nameplate.health", health = health, max = max);
        if self.shields > 0.0 {
            health + " " + tr!("survivors.nameplate.shields", shields = shields)
        } else {
            health
        }
    }
}
