//! How high a player may be: under a ceiling that is set at each take-off, waits out the longest
//! jump, and then falls. It counts the client's moves and not our ticks, so lag cannot trip it.

use super::{Footing, Physique};
use crate::limits::LAG_TICKS;
use crate::worlds::Tick;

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
    pub(super) fn throw(&mut self, now: Tick, y: f64, upward: f64, physique: Physique) {
        self.thrown = upward.max(self.thrown(now));
        self.thrown_until = now + LAG_TICKS;
        self.extend(now, y, physique);
    }

    /// Starts again in mid-air, taking nothing away.
    pub(super) fn extend(&mut self, now: Tick, y: f64, physique: Physique) {
        let from = if self.ceiling.is_finite() { self.ceiling.max(y) } else { y };
        self.take_off(now, from, physique);
        self.hang += LAG_TICKS as f64;
    }

    pub(super) fn take_off(&mut self, now: Tick, y: f64, physique: Physique) {
        (self.peak, self.sinking) = (y, 0.0);
        if physique.flies || physique.gravity <= 0.0 {
            (self.ceiling, self.hang) = (f64::INFINITY, f64::INFINITY);
            return;
        }
        let upward = physique.jump.max(self.thrown(now));
        let rise = |speed: f64| speed * speed / (2.0 * physique.gravity) + speed;
        // A throw may catch them at the top of a jump.
        self.ceiling = y + physique.step + rise(physique.jump) + rise(self.thrown(now));
        self.hang = HANG + (physique.jump + upward) / physique.gravity;
    }

    pub(super) fn allows(&mut self, now: Tick, y: f64, on: Footing, physique: Physique) -> bool {
        if y > self.ceiling {
            return false;
        }
        self.peak = self.peak.max(y);
        match on {
            Footing::Air if self.hang > 0.0 => self.hang -= 1.0,
            Footing::Air => {
                self.sinking = (self.sinking + physique.gravity / 2.0) * DRAG;
                self.ceiling -= self.sinking;
            }
            Footing::Ground | Footing::Ice => self.take_off(now, y, physique),
            Footing::Springy => {
                let bounce = (2.0 * (self.peak - y) / physique.gravity).sqrt();
                self.take_off(now, self.peak, physique);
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

    fn standing(physique: Physique) -> Flight {
        let mut flight = Flight::default();
        flight.take_off(0, 0.0, physique);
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
            let physique = Physique { jump, gravity, ..Physique::default() };
            let mut flight = standing(physique);
            prop_assert!(arc(jump, gravity).all(|y| flight.allows(0, y, Footing::Air, physique)));
        }

        #[test]
        fn a_throw_passes_however_late_it_is_heard(upward in 0.0..4.0, lag in 0..LAG_TICKS) {
            let physique = Physique::default();
            let mut flight = standing(physique);
            flight.throw(0, 0.0, upward, physique);
            prop_assert!((0..lag).all(|now| flight.allows(now, 0.0, Footing::Ground, physique)));
            prop_assert!(arc(upward, 0.08).all(|y| flight.allows(lag, y, Footing::Air, physique)));
        }
    }

    #[test]
    fn climbing_the_air_is_refused() {
        let physique = Physique::default();
        assert!(!standing(physique).allows(0, 2.5, Footing::Air, physique));
        assert!(!standing(physique).allows(0, 2.5, Footing::Ground, physique));
    }

    #[test]
    fn hovering_is_refused_within_three_seconds() {
        let physique = Physique::default();
        let mut flight = standing(physique);
        assert!(!(0..60).all(|now| flight.allows(now, 1.0, Footing::Air, physique)));
    }

    #[test]
    fn slime_gives_back_the_height_of_a_fall() {
        let physique = Physique::default();
        let mut flight = standing(physique);
        assert!(flight.allows(0, -20.0, Footing::Springy, physique));
        assert!(arc(1.6, 0.08).all(|y| flight.allows(0, y - 20.0, Footing::Air, physique)));
    }

    #[test]
    fn the_weightless_may_float() {
        let physique = Physique { gravity: 0.0, ..Physique::default() };
        let mut flight = standing(physique);
        assert!((0..500).all(|now| flight.allows(now, 30.0, Footing::Air, physique)));
    }
}
