//! Jumps in mid-air, and the way back from the void.

use vestibule_api::glam::{DVec3, Vec3};
use vestibule_api::{Attribute, Avatar, Context, Particles, Sound, particle, sound};
use vestibule_combat::level;

use super::Run;

/// After this many rescues with no landing between them, the last foothold is given up.
const MOST_RESCUES: u32 = 3;

#[derive(Default)]
pub(super) struct Footing {
    last: Option<DVec3>,
    air_jumps: u32,
    rescues: u32,
}

impl Footing {
    /// Notes a landing, or rescues a player who has fallen out of the world.
    pub(super) fn follow(&mut self, avatar: &mut Avatar, spawn: impl FnOnce() -> DVec3) {
        if avatar.position().y < 0.0 {
            self.rescues = self.rescues.saturating_add(1);
            avatar
                .teleport(self.last.filter(|_| self.rescues <= MOST_RESCUES).unwrap_or_else(spawn));
        } else if avatar.is_on_ground() {
            self.air_jumps = 0;
            if self.last.replace(avatar.position()) != self.last {
                self.rescues = 0;
            }
        }
    }
}

impl Run {
    /// The client makes the jump from the ground by itself.
    pub(super) fn jump(&mut self, cx: &mut Context<Self>) {
        let (stage, footing) = (cx.stage(), &mut self.field.footing);
        let Some(avatar) = stage.avatar_mut(&self.player) else { return };
        if avatar.is_on_ground() || footing.air_jumps + 1 >= *self.config.player.jumps {
            return;
        }
        footing.air_jumps += 1;
        avatar.launch(level(self.field.velocity).with_y(avatar.attribute(Attribute::JumpStrength)));
        let feet = avatar.position();
        stage
            .particles(feet, Particles::new(particle!("cloud")).cloud(8, Vec3::new(0.3, 0.0, 0.3)));
        stage.sound(feet, Sound::new(sound!("entity.breeze.jump")).volume(0.6));
    }
}
