use vestibule_api::glam::DVec3;
use vestibule_api::{Color, Particles, Stage, particle};

use crate::{Area, Ground};

/// Dust lasts about half a second.
const REDRAW_TICKS: u32 = 5;
const SPACING: f64 = 1.5;

/// The mark that an attack leaves on the ground before it lands: yellow, then orange, then red.
#[derive(Clone, Debug)]
pub struct Telegraph {
    area: Area,
    age: u32,
    warning: u32,
}

impl Telegraph {
    /// Marks `area` for `warning` ticks.
    pub fn new(area: Area, warning: u32) -> Self {
        Self { area, age: 0, warning }
    }

    /// Lets one tick pass, and returns whether the attack is due.
    pub fn advance(&mut self, stage: &mut Stage, ground: &impl Ground) -> bool {
        if self.age.is_multiple_of(REDRAW_TICKS) {
            let dust = Particles::new(particle!("dust")).color(self.color()).size(2.0);
            for place in self.area.outline(SPACING) {
                stage.particles(ground.point(place) + DVec3::Y * 0.2, dust);
            }
        }
        self.age += 1;
        self.age >= self.warning
    }

    /// The ground that it marks.
    pub fn area(&self) -> Area {
        self.area
    }

    /// The ticks that it has been showing.
    pub fn age(&self) -> u32 {
        self.age
    }

    /// How much of the warning has passed, from 0 to 1.
    pub fn progress(&self) -> f64 {
        (f64::from(self.age) / f64::from(self.warning.max(1))).min(1.0)
    }

    fn color(&self) -> Color {
        match self.age * 3 / self.warning.max(1) {
            0 => Color::YELLOW,
            1 => Color::GOLD,
            _ => Color::hex(0xff2020),
        }
    }
}

#[cfg(test)]
mod tests {
    use vestibule_api::glam::DVec2;

    use super::*;
    use crate::testing::{Flat, on_stage};

    #[test]
    fn the_mark_reddens_until_the_attack_is_due() {
        on_stage(|stage| {
            let mut telegraph = Telegraph::new(Area::circle(DVec2::ZERO, 3.0), 30);
            assert_eq!(telegraph.color(), Color::YELLOW);
            assert_eq!((1..).find(|_| telegraph.advance(stage, &Flat)), Some(30));
            assert_eq!(telegraph.color(), Color::hex(0xff2020));
        });
    }
}
