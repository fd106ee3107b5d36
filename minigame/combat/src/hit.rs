//! Damage to a mob, and how it is shown.

use vestibule_api::glam::{DVec2, DVec3, Vec3};
use vestibule_api::{
    Animation, Appearance, Color, Entity, Particles, Shape, Stage, Text, particle,
};

use crate::{Effects, Mob, figure};

const NUMBER_TICKS: u8 = 14;
const NUMBER_RISE: f64 = 1.2;

/// One instance of damage to a mob.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The health that it takes.
    pub damage: f64,
    /// Whether it is shown as a critical hit.
    pub critical: bool,
    /// Where it comes from.
    pub source: DVec2,
    /// How many blocks it sends the mob back.
    pub knockback: f64,
}

impl<K> Mob<K> {
    /// Deals a hit, with a flash, a number and knockback. Returns the health that it really took.
    pub fn take_hit(&mut self, stage: &mut Stage, effects: &mut Effects, hit: Hit) -> f64 {
        let taken = hit.damage.min(self.health);
        self.health -= taken;
        self.body.knock_back(hit.source, hit.knockback);
        stage.animate(self.entity(), Animation::Hurt);
        if hit.critical {
            let sparks = Particles::new(particle!("crit")).cloud(10, Vec3::splat(0.3)).speed(0.4);
            stage.particles(self.body.centre(), sparks);
        }
        let overhead = self.body.position() + DVec3::Y * self.body.kind.height;
        let number = Entity::new(damage_number(hit), overhead);
        effects.glide(stage, number, overhead + DVec3::Y * NUMBER_RISE, 0.0, NUMBER_TICKS);
        taken
    }
}

fn damage_number(hit: Hit) -> Appearance {
    let number = Text::plain(figure(hit.damage, 1));
    let (number, scale) =
        if hit.critical { (number.color(Color::GOLD).bold(), 2.4) } else { (number, 1.6) };
    Appearance::new(Shape::Text(number)).scaled(scale)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{crowd, on_stage};

    #[test]
    fn a_killing_hit_shows_its_number_and_leaves_nothing_behind() {
        on_stage(|stage| {
            let (mut crowd, mut effects) = (crowd(stage, &[DVec2::X]), Effects::default());
            let hit = Hit { damage: 6.67, critical: false, source: DVec2::ZERO, knockback: 1.0 };
            assert_eq!(crowd[0].take_hit(stage, &mut effects, hit), 6.67);
            assert!(crowd.remove_dead(stage, &mut effects).is_empty());
            assert_eq!(crowd[0].take_hit(stage, &mut effects, hit), 10.0 - 6.67);
            assert_eq!(crowd.remove_dead(stage, &mut effects).len(), 1);

            let number = Shape::Text("6.7".into());
            assert_eq!(stage.entities().filter(|(_, e)| e.appearance().shape == number).count(), 2);
            (0..20).for_each(|_| effects.advance(stage));
            assert_eq!(stage.entities().len(), 0);
        });
    }
}
