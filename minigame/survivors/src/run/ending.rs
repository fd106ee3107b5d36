//! How a match ends, and its summary.

use vestibule_api::{Call, Context, Text, Title, sound, tr};

use super::{Phase, Run};
use crate::time::clock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Death,
    Victory,
    /// By command, by disconnecting, or by staying paused.
    Quit,
}

impl Run {
    /// Stops play, and leaves the player a moment to see why.
    pub(super) fn end(&mut self, cx: &mut Context<Self>, ending: Ending) {
        self.phase = Phase::Over { ending, ticks_left: self.config.run.ending_seconds.ticks() };
        let sound = match ending {
            Ending::Victory => sound!("ui.toast.challenge_complete"),
            Ending::Death | Ending::Quit => sound!("entity.player.death"),
        };
        cx.screen(&self.player).title(Title::new(ending.headline())).sound(sound);
    }

    pub(super) fn abandon(&mut self, cx: &mut Context<Self>) {
        let minutes = self.config.run.pause_limit_minutes.get();
        let why = tr!("survivors.ending.paused-too-long", minutes = minutes);
        cx.screen(&self.player).close().message(why);
        self.phase = Phase::Over { ending: Ending::Quit, ticks_left: 1 };
    }

    /// Every way out of a match passes here, once.
    pub(super) fn sum_up(&self, cx: &mut Context<Self>) {
        let ending = match self.phase {
            Phase::Over { ending, .. } => ending,
            _ => Ending::Quit,
        };
        let (kills, level) = (self.survivor.kills, self.survivor.experience.level);
        cx.screen(&self.player).message(tr!(
            "survivors.ending.summary",
            outcome = ending.headline(),
            kills = kills,
            level = level,
            time = clock(self.seconds()),
        ));
        let ended = Call::new(&self.player)
            .with("outcome", ending.key())
            .with("mode", self.choices.mode.key())
            .with("difficulty", self.choices.difficulty.key())
            .with("kills", kills)
            .with("level", level)
            .with("wave", self.wave_level())
            .with("seconds", self.seconds());
        cx.publish("match-ended", ended);
    }
}

impl Ending {
    fn key(self) -> &'static str {
        match self {
            Self::Death => "death",
            Self::Victory => "victory",
            Self::Quit => "quit",
        }
    }

    fn headline(self) -> Text {
        tr!(format!("survivors.ending.{}", self.key()))
    }
}
