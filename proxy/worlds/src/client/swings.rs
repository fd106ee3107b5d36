//! Tells left clicks from the other swings that a client reports with the same packet.

use vestibule_wire::FromClientPlay as Packet;

use crate::Tick;
use crate::limits::LAG_TICKS;

#[derive(Default)]
pub(super) struct Swings {
    /// Animations of its own arm that the client has yet to answer with a swing.
    echoes: usize,
    echoes_until: Tick,
    /// Whether it has just dropped or used something, and may swing for that.
    follows_other_action: bool,
}

impl Swings {
    pub(super) fn expect_echoes(&mut self, now: Tick, count: usize) {
        if count > 0 {
            (self.echoes, self.echoes_until) = (self.expected_echoes(now) + count, now + LAG_TICKS);
        }
    }

    /// A client swings at once for a right click that it expects to do something. In each of its
    /// ticks the left clicks come before the right ones, so none is taken for that swing.
    pub(super) fn note(&mut self, packet: &Packet) {
        match packet {
            Packet::Interact { main_hand, .. }
            | Packet::UseBlock { main_hand, .. }
            | Packet::UseItem { main_hand, .. } => self.follows_other_action = *main_hand,
            Packet::TickEnd | Packet::Move(_) | Packet::Attack { .. } | Packet::Dig { .. } => {
                self.follows_other_action = false;
            }
            _ => {}
        }
    }

    pub(super) fn note_drop(&mut self) {
        self.follows_other_action = true;
    }

    /// Takes a swing. A click that crosses an animation on the wire is taken for the echo, and the
    /// echo then for the click, so none is lost.
    pub(super) fn is_click(&mut self, now: Tick) -> bool {
        if std::mem::take(&mut self.follows_other_action) {
            return false;
        }
        let expected = self.expected_echoes(now);
        self.echoes = expected.saturating_sub(1);
        expected == 0
    }

    fn expected_echoes(&self, now: Tick) -> usize {
        if now < self.echoes_until { self.echoes } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_animation_excuses_one_swing_for_a_while() {
        let mut swings = Swings::default();
        swings.expect_echoes(0, 2);
        assert_eq!([1, 2, 3].map(|now| swings.is_click(now)), [false, false, true]);
        swings.expect_echoes(10, 1);
        assert!(swings.is_click(10 + LAG_TICKS));
    }

    #[test]
    fn the_swing_of_a_drop_is_no_click_and_no_echo() {
        let mut swings = Swings::default();
        swings.expect_echoes(0, 1);
        swings.note_drop();
        assert_eq!([1, 1, 1].map(|now| swings.is_click(now)), [false, false, true]);
    }
}
