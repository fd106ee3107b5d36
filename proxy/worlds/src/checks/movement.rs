use vestibule_api::Block;
use vestibule_api::glam::{DVec3, IVec3, Vec3Swizzles};

use super::Abilities;
use super::flight::{Flight, GEYSER};
use super::material::Medium;
use super::speed::Speed;
use super::surroundings::{Surroundings, is_over_geyser};
use super::walls::is_passable;
use crate::Tick;
use crate::limits::{LAG_TICKS, WORLD_EDGE};

/// Whether a position is made of numbers, and lies within the world.
pub(crate) fn is_in_bounds(position: DVec3) -> bool {
    position.abs().cmple(DVec3::splat(WORLD_EDGE)).all()
}

/// The result of checking a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Refused,
    Allowed,
    /// Allowed, and they could be put back there: something holds them, and there is room to stand.
    Safe,
}

/// Judges one player's moves.
#[derive(Debug, Default)]
pub(crate) struct Movement {
    speed: Speed,
    flight: Flight,
    abilities: Abilities,
    /// The best of the abilities that they had lately, since a client hears of a change late.
    credited: Abilities,
    credited_until: Tick,
}

impl Movement {
    /// They were teleported.
    pub(crate) fn place(&mut self, now: Tick, position: DVec3) {
        self.flight.place(now, position.y, self.credited);
    }

    /// A block near them has changed, which the client hears of late.
    pub(crate) fn note_block_change(&mut self, now: Tick) {
        self.flight.note_block_change(now);
    }

    pub(crate) fn throw(&mut self, now: Tick, from: DVec3, velocity: DVec3) {
        self.speed.throw(now, velocity.xz().length());
        self.flight.throw(now, from.y, velocity.y, self.credited);
    }

    /// Notes the abilities that they have in this tick.
    pub(crate) fn set_abilities(&mut self, now: Tick, position: DVec3, abilities: Abilities) {
        if abilities != self.abilities {
            (self.abilities, self.credited_until) = (abilities, now + LAG_TICKS);
        }
        let lately = now < self.credited_until;
        let credited = if lately { self.credited.or(abilities) } else { abilities };
        if credited != self.credited {
            self.credited = credited;
            self.flight.extend(now, position.y, credited);
        }
    }

    /// `block` is asked only about places nearby.
    pub(crate) fn judge(
        &mut self,
        now: Tick,
        from: DVec3,
        to: DVec3,
        mut block: impl FnMut(IVec3) -> Block,
    ) -> Verdict {
        if !is_in_bounds(to) || !self.speed.allows(now, from.xz().distance(to.xz()), self.credited)
        {
            return Verdict::Refused;
        }
        let (abilities, around) = (self.credited, Surroundings::of(from, to, &mut block));
        if !self.flight.allows(now, to.y, &around, abilities) {
            if !is_over_geyser(to, &mut block) {
                return Verdict::Refused;
            }
            self.flight.take_off(now, to.y, GEYSER, abilities);
        }
        if !(abilities.flies || around.is_clear || is_passable(from, to, block)) {
            return Verdict::Refused;
        }
        if around.is_slippery {
            self.speed.slide(now);
        }
        let is_held = abilities.flies || around.floor.is_some() || around.medium > Medium::Sticky;
        if is_held && !around.is_cramped { Verdict::Safe } else { Verdict::Allowed }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: DVec3 = DVec3::new(0.5, 4.0, 0.5);

    fn placed() -> Movement {
        let mut movement = Movement::default();
        movement.place(0, START);
        movement
    }

    #[test]
    fn what_is_no_position_is_refused_before_any_block_is_read() {
        for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -3.1e7] {
            for to in [START.with_x(bad), START.with_y(bad), START.with_z(bad)] {
                assert_eq!(placed().judge(0, START, to, |_| unreachable!()), Verdict::Refused);
            }
        }
    }

    #[test]
    fn a_hop_passes_and_flying_on_from_it_does_not() {
        let (mut movement, hop) = (placed(), START + DVec3::Y);
        assert_eq!(movement.judge(0, START, hop, |_| Block::AIR), Verdict::Allowed);
        assert_eq!(movement.judge(1, hop, hop + 5.0 * DVec3::Y, |_| Block::AIR), Verdict::Refused);
    }

    #[test]
    fn a_lost_power_is_credited_until_the_client_must_have_heard() {
        let (mut movement, high) = (placed(), START + 6.0 * DVec3::Y);
        movement.set_abilities(0, START, Abilities { jump: 1.0, ..Abilities::default() });
        let mut leaps_at = |now| {
            movement.set_abilities(now, START, Abilities::default());
            movement.place(now, START);
            movement.judge(now, START, high, |_| Block::AIR) != Verdict::Refused
        };
        assert!(leaps_at(100));
        assert!(!leaps_at(100 + LAG_TICKS));
    }
}
