//! Sounds, particles and animations, for those near enough to notice.

use vestibule_api::Sound;
use vestibule_api::glam::DVec3;
use vestibule_module::{Cue, PlayerExt, SessionId};

use super::entities::{Peers, Tracker};
use super::{Out, Tick};
use crate::limits::{CUES_PER_TICK, PARTICLE_RANGE};

/// How far a sound at full volume carries, in blocks.
const AUDIBLE_RANGE: f64 = 16.0;

/// How far a sound carries, in blocks. It fades evenly on the way.
pub(super) fn audible_range(sound: &Sound) -> f64 {
    AUDIBLE_RANGE * f64::from(sound.volume.max(1.0))
}

pub(super) struct EffectReceiver<'a> {
    pub(super) session: SessionId,
    pub(super) position: DVec3,
    /// False as their loading screen goes up, which sounds wait for.
    pub(super) hears: bool,
    pub(super) entities: &'a mut Tracker,
    pub(super) peers: &'a Peers,
}

impl EffectReceiver<'_> {
    pub(super) fn play(self, now: Tick, cues: &[Cue], out: &mut Out<'_>) {
        let mut effects = 0..CUES_PER_TICK;
        let mut notices = |at: &DVec3, range: f64| {
            at.distance(self.position) <= range && effects.next().is_some()
        };
        // The seed chooses a recording, and is the same for all who hear it.
        for (seed, cue) in (now << 16..).zip(cues) {
            match cue {
                Cue::Sound(at, sound) => {
                    if self.hears && notices(at, audible_range(sound)) {
                        out.sound_at(*at, sound, seed);
                    }
                }
                Cue::Particles(at, particles) => {
                    if notices(at, PARTICLE_RANGE) {
                        out.particles(*at, particles);
                    }
                }
                Cue::Entity(key, animation) => self.entities.animate(*key, *animation, out),
                Cue::Avatar(player, animation) => {
                    if let Some(id) = self.peers.id_of(player.session(), self.session) {
                        out.animate_player(id, *animation);
                    }
                }
            }
        }
    }
}
