//! How high a player may be: under a ceiling that is set at each take-off, waits out the longest
//! jump, and then falls. It counts the client's moves and not our ticks, so lag cannot trip it.

use super::Abilities;
use super::allowance::Allowance;
use super::material::Medium;
use super::surroundings::Surroundings;
use crate::Tick;
use crate::limits::LAG_TICKS;

/// Moves for which a client may stand on a block that has gone, before it hears of that.
const HANG: f64 = 20.0;
const DRAG: f64 = 0.98;
/// The ceiling's height over the top of a jump. It leaves a fence out of reach.
const MARGIN: f64 = 0.1;
/// A block that has gone may be one that the client jumped onto, and from.
const LOST_FOOTHOLD: f64 = 1.5;

/// Upward speeds in blocks a tick, each somewhat over the game's: 0.2 on a ladder, 0.4 for a swimmer
/// who looks straight up, 1.8 out of a bubble column and 0.9 over a geyser.
const CLIMBING: f64 = 0.3;
const SWIMMING: f64 = 0.5;
const BUBBLES: f64 = 1.9;
pub(super) const GEYSER: f64 = 1.0;

#[derive(Debug, Default)]
pub(super) struct Flight {
    /// The height of their last move.
    y: f64,
    ceiling: f64,
    /// Moves until the ceiling starts to fall.
    hang: f64,
    sinking: f64,
    /// The top of the fall that a bounce would give back.
    peak: f64,
    /// The vertical speed of a throw that the client may not have heard of yet.
    thrown: f64,
    thrown_until: Tick,
    blocks_differ_until: Tick,
    climbing: Allowance,
}

impl Flight {
    /// A throw downwards counts too, since slime turns it round.
    pub(super) fn throw(&mut self, now: Tick, y: f64, upward: f64, abilities: Abilities) {
        self.thrown = upward.abs().max(self.thrown(now));
        self.thrown_until = now + LAG_TICKS;
        self.extend(now, y, abilities);
    }

    /// Sets a new ceiling in mid-air, which is never lower than the present one.
    pub(super) fn extend(&mut self, now: Tick, y: f64, abilities: Abilities) {
        let from = if self.ceiling.is_finite() { self.ceiling.max(y) } else { y };
        self.place(now, from, abilities);
        self.y = y;
        self.hang += LAG_TICKS as f64;
    }

    pub(super) fn place(&mut self, now: Tick, y: f64, abilities: Abilities) {
        (self.y, self.peak) = (y, y);
        self.take_off(now, y, abilities.jump, abilities);
    }

    pub(super) fn note_block_change(&mut self, now: Tick) {
        self.blocks_differ_until = now + LAG_TICKS;
    }

    /// Sets the ceiling for one who leaves `y` at this speed.
    pub(super) fn take_off(&mut self, now: Tick, y: f64, upward: f64, abilities: Abilities) {
        let Abilities { gravity, step, .. } = abilities;
        self.sinking = 0.0;
        if abilities.flies || gravity <= 0.0 {
            (self.ceiling, self.hang) = (f64::INFINITY, f64::INFINITY);
            return;
        }
        // A throw may catch them at the top of a jump.
        let thrown = self.thrown(now);
        self.ceiling = y + rise(upward, gravity).max(step) + rise(thrown, gravity) + MARGIN;
        self.hang = HANG + (upward + upward.max(thrown)) / gravity;
    }

    pub(super) fn allows(
        &mut self,
        now: Tick,
        y: f64,
        around: &Surroundings,
        abilities: Abilities,
    ) -> bool {
        let slack = if now < self.blocks_differ_until { LOST_FOOTHOLD } else { 0.0 };
        if y > self.ceiling + slack {
            return false;
        }
        let risen = y - std::mem::replace(&mut self.y, y);
        let (ceiling, hang) = (self.ceiling, self.hang);
        if ceiling.is_infinite() {
            return true;
        }
        self.peak = self.peak.max(y.min(ceiling - MARGIN));
        if !self.push_off(now, around, abilities) {
            self.fall(around.medium, abilities);
            return true;
        }
        if risen == 0.0 || risen > 0.0 && !around.is_springy {
            self.peak = y;
        } else if around.is_springy {
            self.bounce(now, abilities);
        }
        if risen <= 0.0 {
            return true;
        }
        // What they pass on the way up takes none of their speed.
        (self.ceiling, self.hang) = (self.ceiling.max(ceiling), self.hang.max(hang));
        self.allows_climb(now, risen.min(self.ceiling - ceiling), around.medium, abilities)
    }

    /// Takes off from whatever around them leads highest, if there is anything.
    fn push_off(&mut self, now: Tick, around: &Surroundings, abilities: Abilities) -> bool {
        let in_medium = match around.medium {
            Medium::Air | Medium::Sticky => None,
            Medium::Climbable => Some((self.y, CLIMBING)),
            Medium::Fluid => Some((self.y, SWIMMING)),
            Medium::Bubbles => Some((self.y, BUBBLES)),
        };
        let starts = around.floor.map(|floor| (floor, abilities.jump)).into_iter().chain(in_medium);
        let top = |(y, upward): &(f64, f64)| y + rise(*upward, abilities.gravity);
        let Some((y, upward)) = starts.max_by(|a, b| top(a).total_cmp(&top(b))) else {
            return false;
        };
        self.take_off(now, y, upward, abilities);
        self.ceiling = self.ceiling.max(self.y + MARGIN);
        true
    }

    fn fall(&mut self, medium: Medium, abilities: Abilities) {
        if medium == Medium::Sticky {
            (self.hang, self.sinking) = (self.hang.max(HANG), 0.0);
        } else if self.hang > 0.0 {
            self.hang -= 1.0;
        } else {
            self.sinking = (self.sinking + abilities.gravity / 2.0) * DRAG;
            self.ceiling -= self.sinking;
        }
    }

    fn bounce(&mut self, now: Tick, Abilities { gravity, .. }: Abilities) {
        self.ceiling = self.ceiling.max(self.peak + rise(self.thrown(now), gravity) + MARGIN);
        self.hang += (2.0 * (self.peak - self.y).max(0.0) / gravity).sqrt();
    }

    /// Height that only a ladder or water can explain takes time.
    fn allows_climb(
        &mut self,
        now: Tick,
        height: f64,
        medium: Medium,
        abilities: Abilities,
    ) -> bool {
        let per_tick = match medium {
            Medium::Climbable => CLIMBING,
            Medium::Fluid => SWIMMING,
            Medium::Air | Medium::Sticky | Medium::Bubbles => return true,
        };
        let boost = (abilities.jump / Abilities::default().jump).max(1.0);
        self.thrown(now) > 0.0 || self.climbing.spend(now, height / (per_tick * boost))
    }

    fn thrown(&self, now: Tick) -> f64 {
        if now < self.thrown_until { self.thrown } else { 0.0 }
    }
}

/// The most that this upward speed can gain, a tick at a time and with no drag.
fn rise(upward: f64, gravity: f64) -> f64 {
    if upward > 0.0 { (upward + gravity / 2.0).powi(2) / (2.0 * gravity) } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn air() -> Surroundings {
        Surroundings::default()
    }

    fn ground(y: f64) -> Surroundings {
        Surroundings { floor: Some(y), ..air() }
    }

    fn standing(abilities: Abilities) -> Flight {
        let mut flight = Flight::default();
        flight.place(0, 0.0, abilities);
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
            prop_assert!(arc(jump, gravity).all(|y| flight.allows(0, y, &air(), abilities)));
        }

        #[test]
        fn a_throw_passes_however_late_it_is_heard(upward in 0.0..4.0, lag in 0..LAG_TICKS) {
            let abilities = Abilities::default();
            let mut flight = standing(abilities);
            flight.throw(0, 0.0, upward, abilities);
            prop_assert!((0..lag).all(|now| flight.allows(now, 0.0, &ground(0.0), abilities)));
            prop_assert!(arc(upward, 0.08).all(|y| flight.allows(lag, y, &air(), abilities)));
        }
    }

    #[test]
    fn climbing_the_air_is_refused() {
        let abilities = Abilities::default();
        assert!(!standing(abilities).allows(0, 2.5, &air(), abilities));
        assert!(!standing(abilities).allows(0, 2.5, &ground(2.5), abilities));
    }

    #[test]
    fn hovering_is_refused_within_three_seconds() {
        let abilities = Abilities::default();
        let mut flight = standing(abilities);
        assert!(!(0..60).all(|now| flight.allows(now, 1.0, &air(), abilities)));
    }

    #[test]
    fn slime_gives_back_the_height_of_a_fall() {
        let abilities = Abilities::default();
        let mut flight = standing(abilities);
        let slime = Surroundings { is_springy: true, ..ground(-20.0) };
        assert!(flight.allows(0, -20.0, &slime, abilities));
        assert!(arc(1.6, 0.08).all(|y| flight.allows(0, y - 20.0, &air(), abilities)));
    }

    #[test]
    fn the_weightless_may_float() {
        let abilities = Abilities { gravity: 0.0, ..Abilities::default() };
        let mut flight = standing(abilities);
        assert!((0..500).all(|now| flight.allows(now, 30.0, &air(), abilities)));
    }
}
