//! The time-stop shrine: for a while nothing moves but the player.

use serde::Deserialize;
use vestibule_api::{Context, Sound, TICKS_PER_SECOND, Title, sound, tr};

use crate::run::Run;
use crate::time::{Seconds, seconds_left};
use crate::world::CellChunks;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct TimeShrineRules {
    pub(crate) cell_chunks: CellChunks,
    seconds: Seconds,
}

impl Run {
    pub(super) fn stop_time(&mut self, cx: &mut Context<Self>) {
        self.field.frozen = self.config.structures.time_shrine.seconds.ticks();
        cx.screen(&self.player).sound(Sound::new(sound!("block.bell.resonate")).pitch(0.6));
    }

    /// Lets one tick of the stop pass.
    pub(in crate::run) fn thaw(&mut self, cx: &mut Context<Self>) {
        if self.field.frozen.is_multiple_of(TICKS_PER_SECOND) {
            let left = tr!("survivors.time-stop.left", seconds = seconds_left(self.field.frozen));
            let title =
                Title::new(tr!("survivors.time-stop.title")).subtitle(left).timing(0, 22, 3);
            cx.screen(&self.player).title(title).sound(sound!("block.note_block.hat"));
        }
        self.field.frozen -= 1;
    }
}
