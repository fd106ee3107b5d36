use std::collections::VecDeque;

use vestibule_api::glam::{DVec3, Quat, Vec3};
use vestibule_api::{
    Animation, Appearance, Block, Entity, EntityId, Particles, Shape, Stage, particle,
};

/// More than this cannot be read on a screen, and would only cost bandwidth.
const CAPACITY: usize = 40;
/// A client must have shown a display in its first pose before it can glide from there.
const GLIDE_DELAY: u8 = 2;
const CORPSE_TICKS: u8 = 10;
const BEAM_THICKNESS: f32 = 0.08;

/// Entities that are seen for a moment and then go. When there are too many, the oldest go early.
#[derive(Default)]
pub struct Effects {
    shown: VecDeque<Effect>,
}

struct Effect {
    entity: EntityId,
    age: u8,
    life: u8,
    motion: Motion,
}

enum Motion {
    Stay,
    Glide { to: DVec3, turn: f32 },
    Corpse,
}

impl Effects {
    /// Shows a display that glides to `to` over `ticks`, turning by under 180 degrees.
    pub fn glide(
        &mut self,
        stage: &mut Stage,
        mut display: Entity,
        to: DVec3,
        turn: f32,
        ticks: u8,
    ) {
        display.appearance_mut().glide = ticks;
        let entity = stage.spawn(display);
        self.add(stage, entity, ticks.saturating_add(GLIDE_DELAY), Motion::Glide { to, turn });
    }

    /// Shows a thin, bright line of `block` for `ticks`.
    pub fn beam(&mut self, stage: &mut Stage, from: DVec3, to: DVec3, block: Block, ticks: u8) {
        let line = (to - from).as_vec3();
        let look = Appearance::new(Shape::Block(block)).with(|beam| {
            beam.scale = Vec3::new(BEAM_THICKNESS, BEAM_THICKNESS, line.length());
            beam.rotation = Quat::from_rotation_arc(Vec3::Z, line.normalize_or(Vec3::Z));
            beam.bright = true;
        });
        let entity = stage.spawn(Entity::new(look, from));
        self.add(stage, entity, ticks, Motion::Stay);
    }

    /// Lets one tick pass.
    pub fn advance(&mut self, stage: &mut Stage) {
        self.shown.retain_mut(|effect| effect.advance(stage));
    }

    pub(crate) fn corpse(&mut self, stage: &mut Stage, mob: EntityId) {
        stage.animate(mob, Animation::Death);
        self.add(stage, mob, CORPSE_TICKS, Motion::Corpse);
    }

    fn add(&mut self, stage: &mut Stage, entity: EntityId, life: u8, motion: Motion) {
        if self.shown.len() >= CAPACITY
            && let Some(oldest) = self.shown.pop_front()
        {
            stage.remove(oldest.entity);
        }
        self.shown.push_back(Effect { entity, age: 0, life, motion });
    }
}

impl Effect {
    /// Returns whether it goes on.
    fn advance(&mut self, stage: &mut Stage) -> bool {
        self.age += 1;
        if self.age >= self.life {
            if let (Some(corpse), Motion::Corpse) = (stage.remove(self.entity), &self.motion) {
                let smoke = Particles::new(particle!("poof")).cloud(5, Vec3::splat(0.3));
                stage.particles(corpse.position + DVec3::Y * 0.4, smoke);
            }
            return false;
        }
        if let (GLIDE_DELAY, Motion::Glide { to, turn }) = (self.age, &self.motion)
            && let Some(entity) = stage.entity_mut(self.entity)
        {
            entity.position = *to;
            entity.yaw += turn;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use vestibule_api::block;

    use super::*;
    use crate::testing::on_stage;

    #[test]
    fn effects_are_capped() {
        on_stage(|stage| {
            let mut effects = Effects::default();
            (0..500).for_each(|_| effects.beam(stage, DVec3::ZERO, DVec3::X, block!("stone"), 5));
            assert_eq!(stage.entities().len(), CAPACITY);
        });
    }
}
