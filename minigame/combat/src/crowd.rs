use derive_more::{Deref, DerefMut};
use vestibule_api::glam::{DVec2, Vec3Swizzles};
use vestibule_api::{Appearance, Entity, EntityId, Stage, Stance};

use crate::neighbours::{self, Neighbours};
use crate::{Area, Body, Effects, Ground, Target, horizontal};

/// A mob turns once its way is ten degrees from where it faces: every turn costs a packet for its
/// head, and the client smooths it over. This is the tangent.
const TURN_SLACK: f64 = 0.176;

/// Mobs that each chase the nearest [`Target`] and keep apart. `K` is the game's data for a mob.
///
/// It derefs to a slice. An index is valid until mobs are removed; to identify a mob for longer,
/// keep its [entity](Mob::entity).
#[derive(Deref, DerefMut)]
pub struct Crowd<K> {
    #[deref(forward)]
    #[deref_mut(forward)]
    mobs: Vec<Mob<K>>,
    neighbours: Neighbours,
}

/// One of a [`Crowd`].
#[derive(Debug)]
pub struct Mob<K> {
    /// The game's data for it.
    pub kind: K,
    /// Its place and movement.
    pub body: Body,
    pub(crate) health: f64,
    max_health: f64,
    entity: EntityId,
    facing: DVec2,
    /// The ticks until its touch can hurt again.
    rest: u32,
}

impl<K> Crowd<K> {
    /// Adds a mob and puts it on the stage, looking hostile.
    pub fn spawn(
        &mut self,
        stage: &mut Stage,
        kind: K,
        mut body: Body,
        health: f64,
        look: Appearance,
    ) {
        // Those who arrive together should not hop in step.
        body.hop_phase = (self.mobs.len() * 5) as u8;
        let look = look.with(|look| look.stance = Stance::Hostile);
        let entity = stage.spawn(Entity::new(look, body.position()));
        let (max_health, facing) = (health, DVec2::Y);
        self.mobs.push(Mob { kind, body, health, max_health, entity, facing, rest: 0 });
    }

    /// Moves every mob by one tick. With no targets, nothing moves.
    pub fn advance<I>(&mut self, stage: &mut Stage, ground: &impl Ground, targets: &[Target<I>]) {
        for Mob { body, .. } in &mut self.mobs {
            let Some(target) = Target::nearest(targets, body.place) else { return };
            body.target = target.feet;
        }
        self.keep_apart();
        for mob in &mut self.mobs {
            mob.rest = mob.rest.saturating_sub(1);
            let way = mob.body.advance(ground);
            if let Some(entity) = stage.entity_mut(mob.entity) {
                entity.position = mob.body.position();
                if mob.facing.perp_dot(way).abs() > mob.facing.dot(way) * TURN_SLACK {
                    mob.facing = way;
                    entity.face(horizontal(way));
                }
            }
        }
    }

    /// Each target that a mob touches, with that mob, which then touches nobody for `rest` ticks.
    /// At most one mob touches each target.
    pub fn touch<I: Copy>(&mut self, targets: &[Target<I>], rest: u32) -> Vec<(I, &Mob<K>)> {
        let mut touches = Vec::new();
        for &Target { id, feet } in targets {
            if let Some(index) = self.iter().position(|mob| mob.rest == 0 && mob.body.touches(feet))
            {
                self.mobs[index].rest = rest;
                touches.push((id, index));
            }
        }
        touches.into_iter().map(|(id, index)| (id, &self.mobs[index])).collect()
    }

    /// Those in `area`, with their indices.
    pub fn within(&self, area: Area) -> impl Iterator<Item = (usize, &Mob<K>)> {
        let mobs = self.mobs.iter().enumerate();
        mobs.filter(move |(_, mob)| area.covers(mob.body.place(), mob.body.kind.radius))
    }

    /// The index of the nearest mob within `range` of `place`, leaving out those in `except`.
    pub fn nearest(&self, place: DVec2, range: f64, except: &[usize]) -> Option<usize> {
        self.within(Area::circle(place, range))
            .filter(|(index, _)| !except.contains(index))
            .map(|(index, mob)| (index, mob.body.place().distance_squared(place)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }

    /// Takes out those with no health left, and shows them fall.
    pub fn remove_dead(&mut self, stage: &mut Stage, effects: &mut Effects) -> Vec<Mob<K>> {
        let dead = self.mobs.extract_if(.., |mob| !mob.is_alive());
        dead.inspect(|mob| effects.corpse(stage, mob.entity)).collect()
    }

    /// Takes those that are `chosen` off the stage at once, and returns them.
    pub fn remove(&mut self, stage: &mut Stage, chosen: impl Fn(&Mob<K>) -> bool) -> Vec<Mob<K>> {
        let removed = self.mobs.extract_if(.., |mob| chosen(mob));
        removed.inspect(|mob| drop(stage.remove(mob.entity))).collect()
    }

    /// Takes every mob off the stage.
    pub fn clear(&mut self, stage: &mut Stage) {
        self.remove(stage, |_| true);
    }

    fn keep_apart(&mut self) {
        if self.mobs.len() < 2 {
            return;
        }
        self.neighbours.clear();
        for index in 0..self.mobs.len() {
            let (earlier, later) = self.mobs.split_at_mut(index);
            let body = &mut later[0].body;
            self.neighbours.add(body.place, |other| separate(body, &mut earlier[other].body));
        }
    }
}

/// Whoever is further from their target gives way. Were both to move, those behind would crush
/// those in front.
#[inline]
fn separate(one: &mut Body, other: &mut Body) {
    let wanted = (one.kind.radius + other.kind.radius).min(neighbours::RANGE);
    if one.place.distance_squared(other.place) >= wanted * wanted {
        return;
    }
    let rank = |body: &Body| (!body.kind.immovable, body.place.distance_squared(body.target.xz()));
    let (front, back) = if rank(one) < rank(other) { (one, other) } else { (other, one) };
    back.give_way(front.place, wanted);
}

impl<K> Default for Crowd<K> {
    fn default() -> Self {
        Self { mobs: Vec::new(), neighbours: Neighbours::new() }
    }
}

impl<K> Mob<K> {
    /// Its entity on the stage.
    pub fn entity(&self) -> EntityId {
        self.entity
    }

    /// Shows whether it is about to attack.
    pub fn wind_up(&self, stage: &mut Stage, is_winding_up: bool) {
        let stance = if is_winding_up { Stance::WindingUp } else { Stance::Hostile };
        let changed = stage.entity_mut(self.entity).filter(|it| it.appearance().stance != stance);
        if let Some(entity) = changed {
            entity.appearance_mut().stance = stance;
        }
    }

    /// The health that it has left.
    pub fn health(&self) -> f64 {
        self.health
    }

    /// The health that it started with.
    pub fn max_health(&self) -> f64 {
        self.max_health
    }

    /// Restores health to one that lives, up to what it started with.
    pub fn heal(&mut self, health: f64) {
        if self.is_alive() {
            self.health = (self.health + health).min(self.max_health);
        }
    }

    /// Whether it has health left.
    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }
}

#[cfg(test)]
mod tests {
    use vestibule_api::glam::DVec3;

    use super::*;
    use crate::testing::{Flat, ORIGIN, crowd, on_stage};
    use crate::{Intent, direction_of};

    #[test]
    fn a_crowd_surrounds_its_target_without_piling_up() {
        on_stage(|stage| {
            let mut crowd = crowd(stage, &[DVec2::new(12.0, 16.0); 40]);
            (0..300).for_each(|_| crowd.advance(stage, &Flat, &[ORIGIN]));
            let mut gaps = Vec::new();
            for (index, mob) in crowd.iter().enumerate() {
                let place = mob.body.place();
                let neighbour = crowd.nearest(place, 5.0, &[index]).unwrap();
                gaps.push(crowd[neighbour].body.place().distance(place));
                assert!(place.length() < 6.0, "{place}");
                assert_eq!(stage.entity(mob.entity()).unwrap().position, mob.body.position());
            }
            // They are a block wide, and jostle.
            gaps.sort_by(f64::total_cmp);
            assert!(gaps[0] > 0.6 && gaps[20] > 0.8, "{gaps:.2?}");
        });
    }

    #[test]
    fn a_mob_faces_its_target_and_turns_in_steps() {
        on_stage(|stage| {
            let (mut crowd, mut yaws) = (crowd(stage, &[DVec2::ZERO]), Vec::new());
            crowd[0].body.intent = Intent::Watch;
            for degrees in -170..170 {
                let feet = horizontal(direction_of(degrees as f32) * 9.0);
                crowd.advance(stage, &Flat, &[Target { id: (), feet }]);
                yaws.push(stage.entity(crowd[0].entity()).unwrap().yaw);
                assert!((yaws[yaws.len() - 1] - degrees as f32).abs() <= 10.0);
            }
            yaws.dedup();
            assert_eq!(yaws.len(), 34);
        });
    }

    #[test]
    fn each_mob_chases_the_nearest_target_and_its_touch_names_them() {
        on_stage(|stage| {
            let mut crowd = crowd(stage, &[DVec2::X * 4.0, DVec2::X * -4.0]);
            let targets = [("west", -9.0), ("far", 50.0), ("east", 9.0)]
                .map(|(id, x)| Target { id, feet: DVec3::X * x });
            (0..40).for_each(|_| crowd.advance(stage, &Flat, &targets));
            let (east, west) = (crowd[0].entity(), crowd[1].entity());
            let touches = crowd.touch(&targets, 20).into_iter().map(|(id, mob)| (id, mob.entity()));
            assert_eq!(touches.collect::<Vec<_>>(), [("west", west), ("east", east)]);
        });
    }

    #[test]
    fn a_mob_rests_between_touches() {
        on_stage(|stage| {
            let mut crowd = crowd(stage, &[DVec2::X]);
            let touches = (0..60).filter(|_| {
                crowd.advance(stage, &Flat, &[ORIGIN]);
                !crowd.touch(&[ORIGIN], 20).is_empty()
            });
            assert_eq!(touches.collect::<Vec<_>>(), [0, 20, 40]);
        });
    }
}
