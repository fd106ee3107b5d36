//! The phases of a match, and the countdown before its first wave.

use super::{Config, Cx, Ending, Participant};
use crate::prelude::*;

/// A match waits for its players to arrive. It reveals rewards with an animation, and then pauses
/// while they are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Waiting,
    Countdown { ticks_left: u32 },
    Playing,
    Revealing { ticks_left: u32 },
    Paused { ticks_left: u32 },
    Over { ending: Ending, ticks_left: u32 },
}

impl Phase {
    pub(super) fn paused(config: &Config) -> Self {
        Self::Paused { ticks_left: config.run.pause_limit_minutes.ticks() }
    }

    /// How the match ends for a player who leaves now.
    pub(super) fn ending(self) -> Ending {
        if let Self::Over { ending, .. } = self { ending } else { Ending::Quit }
    }
}

pub(super) fn count_down(cx: &mut Cx, party: &[Participant], ticks_left: u32) -> Phase {
    let chime = Sound::new(sound!("block.note_block.pling"));
    for who in party {
        let mut screen = cx.screen(&who.player);
        if ticks_left == 0 {
            let title = Title::new(tr!("survivors.countdown.go")).timing(0, 15, 10);
            screen.title(title).sound(chime.pitch(2.0));
        } else if ticks_left.is_multiple_of(TICKS_PER_SECOND) {
            let number = tr!("survivors.countdown.number", seconds = seconds_left(ticks_left));
            let title = Title::new(number).subtitle(tr!("survivors.countdown.hint"));
            screen.title(title.timing(0, 25, 0)).sound(chime);
        }
    }
    if ticks_left == 0 { Phase::Playing } else { Phase::Countdown { ticks_left } }
}
