//! How high a player may be: under a ceiling that is set at each take-off, waits out the longest
//! jump, and then falls. It counts the client's moves and not our ticks, so lag cannot trip it.

use super::{Abilities, Surface};
use crate::Tick;
use crate::limits::LAG_TICKS;

/// Moves for which a client may stand on a block that has gone, before it hears of that.
const HANG: f64 = 20.0;
const DRAG: f64 = 0.98;

#[derive(Debug, Default)]
pub(super) struct Flight {
    ceiling: f64,
    /// Moves until the ceiling starts to fall.
    hang: f64,
    sinking: f64,
    /// The highest point since they last stood on something that does not bounce.
    peak: f64,
    /// The upward speed of a throw that the client may not have heard of yet.
    thrown: f64,
    thrown_until: Tick,
}

impl Flight {
    pub(super) fn throw(&mut self, now: Tick, y: f64, upward: f64, abilities: Abilities) {
        self.thrown = upward.max(self.thrown(now));
        self.thrown_until = now + LAG_TICKS;
        self.extend(now, y, abilities);
    }

    /// Sets a new ceiling in mid-air, which is never lower than the present one.
    pub(super) fn extend(&mut self, now: Tick, y: f64, abilities: Abilities) {
        let from = if self.ceiling.is_finite() { self.ceiling.max(y) } else { y };
        self.take_off(now, from, abilities);
        self.hang += LAG_TICKS as f64;
    }

    pub(super) fn take_off(&mut self, now: Tick, y: f64, abilities: Abilities) {
        (self.peak, self.sinking) = (y, 0.0);
        if abilities.flies || abilities.gravity <= 0.0 {
            (self.ceiling, self.hang) = (f64::INFINITY, f64::INFINITY);
            return;
        }
        let upward = abilities.jump.max(self.thrown(now));
        let rise = |speed: f64| speed * speed / (2.0 * abilities.gravity) + speed;
        // A throw may catch them at the top of a jump.
        self.ceiling = y + abilities.step + rise(abilities.jump) + rise(self.thrown(now));
        self.hang = HANG + (abilities.jump + upward) / abilities.gravity;
    }

    pub(super) fn allows(&mut self, now: Tick, y: f64, on: Surface, abilities: Abilities) -> bool {
        if y > self.ceiling {
            return false;
        }
        self.peak = self.peak.max(y);
        match on {
            Surface::Air if self.hang > 0.0 => self.hang -= 1.0,
            Surface::Air => {
                self.sinking = (self.sinking + abilities.gravity / 2.0) * DRAG;
                self.ceiling -= self.sinking;
            }
            Surface::Ground | Surface::Ice => self.take_off(now, y, abilities),
            Surface::Springy => {
                let bounce = (2.0 * (self.peak - y) / abilities.gravity).sqrt();
                self.take_off(now, self.peak, abilities);
                self.hang += bounce.max(0.0);
            }
        }
        true
    }

    fn thrown(&self, now: Tick) -> f64 {
        if now < self.thrown_until { self.thrown } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn standing(abilities: Abilities) -> Flight {
        let mut flight = Flight::default();
        flight.take_off(0, 0.0, abilities);
        flight
    }

    /// The heights of a client that leaves y = 0 at this speed, and never lands.
    fn arc(mut upward: f64, gravity: f64) -> impl Iterator<Item = f64> {
        (0..400).scan(0.0, move |y, _| {
            *y += upward;
            upward = (upward - gravity) * DRAG;
            Some(*y)
        })
    }

    proptest! {
        #[test]
        fn any_honest_jump_and_fall_passes(jump in 0.0..3.0, gravity in 0.005..1.0) {
            let abilities = Abilities { jump, gravity, ..Abilities::default() };
            let mut flight = standing(abilities);
            prop_assert!(arc(jump, gravity).all(|y| flight.allows(0, y, Surface::Air, abilities)));
        }

        #[test]
        fn a_throw_passes_however_late_it_is_heard(upward in 0.0..4.0, lag in 0..LAG_TICKS) {
            let abilities = Abilities::default();
            let mut flight = standing(abilities);
            flight.throw(0, 0.0, upward, abilities);
            prop_assert!((0..lag).all(|now| flight.allows(now, 0.0, Surface::Ground, abilities)));
            prop_assert!(arc(upward, 0.08).all(|y| flight.allows(lag, y, Surface::Air, abilities)));
        }
    }

    #[test]
    fn climbing_the_air_is_refused() {
        let abilities = Abilities::default();
        assert!(!standing(abilities).allows(0, 2.5, Surface::Air, abilities));
        assert!(!standing(abilities).allows(0, 2.5, Surface::Ground, abilities));
    }

    #[test]
    fn hovering_is_refused_within_three_seconds() {
        let abilities = Abilities::default();
        let mut flight = standing(abilities);
        assert!(!(0..60).all(|now| flight.allows(now, 1.0, Surface::Air, abilities)));
    }

    #[test]
    fn slime_gives_back_the_height_of_a_fall() {
        let abilities = Abilities::default();
        let mut flight = standing(abilities);
        assert!(flight.allows(0, -20.0, Surface::Springy, abilities));
        assert!(arc(1.6, 0.08).all(|y| flight.allows(0, y - 20.0, Surface::Air, abilities)));
    }

    #[test]
    fn the_weightless_may_float() {
        let abilities = Abilities { gravity: 0.0, ..Abilities::default() };
        let mut flight = standing(abilities);
        assert!((0..500).all(|now| flight.allows(now, 30.0, Surface::Air, abilities)));
    }
}
