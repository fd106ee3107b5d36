//! How far a player may go horizontally.

use super::Abilities;
use super::allowance::Allowance;
use crate::Tick;
use crate::limits::{LAG_TICKS, LONGEST_STEP};

/// A sprint covers 2.8 times the speed attribute in a tick.
const SPRINT: f64 = 3.0;
/// What jumps add to a sprint at most, under a low ceiling, whatever the attribute.
const JUMPING: f64 = 0.3;
/// What ice multiplies that by. Jumps at every other tick on blue ice reach 1.4 blocks a tick.
const SLIDING: f64 = 2.5;
/// A spectator's sprint with the scroll wheel turned all the way up.
const FLYING: f64 = 4.5;
/// The air takes 9% of a throw in each tick, so it carries 11 times its first step.
const CARRY: f64 = 12.0;

#[derive(Debug, Default)]
pub(super) struct Speed {
    allowance: Allowance,
    /// Blocks that throws have yet to carry them.
    thrown: f64,
    thrown_until: Tick,
    sliding_until: Tick,
}

impl Speed {
    pub(super) fn throw(&mut self, now: Tick, speed: f64) {
        self.thrown = self.thrown(now) + speed * CARRY;
        self.thrown_until = now + 2 * LAG_TICKS;
    }

    /// They are on ice or slime.
    pub(super) fn slide(&mut self, now: Tick) {
        self.sliding_until = now + LAG_TICKS;
    }

    pub(super) fn allows(&mut self, now: Tick, distance: f64, abilities: Abilities) -> bool {
        let on_foot = SPRINT * abilities.speed + JUMPING;
        let per_tick = match abilities.flies {
            true => FLYING,
            false if now < self.sliding_until => SLIDING * on_foot,
            false => on_foot,
        };
        let thrown = self.thrown(now);
        let carried = (distance - per_tick).clamp(0.0, thrown);
        let own = distance - carried;
        let allowed =
            own <= LONGEST_STEP.max(per_tick) && self.allowance.spend(now, own / per_tick);
        if allowed {
            self.thrown = thrown - carried;
        }
        allowed
    }

    fn thrown(&self, now: Tick) -> f64 {
        if now < self.thrown_until { self.thrown } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keeps_up(per_tick: f64, abilities: Abilities) -> bool {
        let mut speed = Speed::default();
        (0..2000).all(|now| speed.allows(now, per_tick, abilities))
    }

    #[test]
    fn sprint_jumping_passes_and_twice_that_does_not() {
        assert!(keeps_up(0.36, Abilities::default()));
        assert!(!keeps_up(0.72, Abilities::default()));
    }

    #[test]
    fn the_attribute_and_spectating_raise_the_limit() {
        assert!(keeps_up(0.9, Abilities { speed: 0.3, ..Abilities::default() }));
        assert!(keeps_up(4.3, Abilities { flies: true, ..Abilities::default() }));
    }

    #[test]
    fn moves_that_arrive_in_bursts_pass() {
        let mut speed = Speed::default();
        assert!((0..2000).all(|sent| speed.allows(sent / 80 * 80, 0.36, Abilities::default())));
    }

    #[test]
    fn one_leap_is_refused_unless_thrown_lately() {
        let (mut speed, abilities) = (Speed::default(), Abilities::default());
        assert!(!speed.allows(0, 15.0, abilities));
        speed.throw(0, 15.0);
        assert!((0..30).all(|now| speed.allows(now, 15.0 * 0.91_f64.powi(now as i32), abilities)));
        speed.throw(30, 15.0);
        assert!(!speed.allows(500, 15.0, abilities));
    }
}
