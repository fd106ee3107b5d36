//! The seconds between arriving and the first wave.

use vestibule_api::{Call, Context, Sound, TICKS_PER_SECOND, Title, sound, tr};

use super::{Phase, Run};
use crate::time::seconds_left;

impl Run {
    pub(super) fn begin_countdown(&mut self, cx: &mut Context<Self>) {
        self.count_down(cx, self.config.run.countdown_seconds.ticks());
        self.announce_goal(cx);
        let started = Call::new(&self.player)
            .with("mode", self.choices.mode.key())
            .with("difficulty", self.choices.difficulty.key())
            .with("weapon", self.choices.weapon.key());
        cx.publish("match-started", started);
    }

    pub(super) fn count_down(&mut self, cx: &mut Context<Self>, ticks_left: u32) {
        let mut screen = cx.screen(&self.player);
        let chime = Sound::new(sound!("block.note_block.pling"));
        if ticks_left == 0 {
            self.phase = Phase::Playing;
            screen.title(Title::new(tr!("survivors.countdown.go")).timing(0, 15, 10));
            screen.sound(chime.pitch(2.0));
            return;
        }
        self.phase = Phase::Countdown { ticks_left };
        if ticks_left.is_multiple_of(TICKS_PER_SECOND) {
            let number = tr!("survivors.countdown.number", seconds = seconds_left(ticks_left));
            let title = Title::new(number).subtitle(tr!("survivors.countdown.hint"));
            screen.title(title.timing(0, 25, 0)).sound(chime);
        }
    }

    pub(super) fn announce_goal(&self, cx: &mut Context<Self>) {
        let goal = tr!("survivors.countdown.goal", sacrifices = self.sacrifices_required());
        cx.screen(&self.player).message(goal);
    }
}
