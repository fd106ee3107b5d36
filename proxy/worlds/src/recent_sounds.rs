//! What a player has just heard in a world, for when a change of world or scene cuts it off.

use vestibule_api::Sound;
use vestibule_api::glam::DVec3;
use vestibule_module::Cue;

use super::Tick;
use super::effects::audible_range;
use crate::limits::{REPLAY_TICKS, REPLAYED_SOUNDS};

#[derive(Default)]
pub(super) struct RecentSounds {
    /// Where they were after the last tick.
    position: Option<DVec3>,
    /// The last different sounds, as loud as they were from there.
    recent: Vec<(Sound, Tick)>,
}

impl RecentSounds {
    pub(super) fn move_to(&mut self, position: DVec3) {
        self.position = Some(position);
    }

    /// In the tick of an `arrival`, a sound may be meant for either place.
    pub(super) fn listen(&mut self, now: Tick, cues: &[Cue], arrival: Option<DVec3>) {
        for cue in cues {
            let Cue::Sound(at, mut sound) = *cue else { continue };
            let distances = self.position.into_iter().chain(arrival).map(|ear| ear.distance(at));
            let share = 1.0 - distances.fold(f64::INFINITY, f64::min) / audible_range(&sound);
            if share > 0.0 {
                sound.volume = sound.volume.min(1.0) * share as f32;
                self.recent.retain(|(earlier, _)| earlier.kind != sound.kind);
                if self.recent.len() == REPLAYED_SOUNDS {
                    self.recent.remove(0);
                }
                self.recent.push((sound, now));
            }
        }
    }

    pub(super) fn take_recent(&mut self, now: Tick) -> Vec<Sound> {
        let recent = self.recent.drain(..).filter(|(_, began)| now - began <= REPLAY_TICKS);
        recent.map(|(sound, _)| sound).collect()
    }
}
