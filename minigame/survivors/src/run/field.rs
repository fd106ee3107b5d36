use std::sync::Arc;

use vestibule_api::Avatar;
use vestibule_api::glam::{DVec2, DVec3, Vec3Swizzles};
use vestibule_combat::{Crowd, Effects, Pickups, direction_of};

use super::hourglass::Vigil;
use super::landmarks::Landmarks;
use super::portal::Encounter;
use crate::Config;
use crate::drops::Loot;
use crate::enemy::{Enemy, GhostArmy, Quarry};
use crate::weapon::Arsenal;
use crate::world::Land;

/// The weight of each tick in the player's velocity. Their moves do not arrive one a tick.
const SMOOTHING: f64 = 0.2;
/// In blocks a tick. Below it a player counts as standing still.
const STILL: f64 = 0.03;

/// One world of a match, and all that stays behind when the player moves on.
pub(super) struct Field {
    /// Which world of the match it is, from 1.
    pub(super) number: u32,
    /// The ticks of play here.
    pub(super) age: u32,
    pub(super) land: Arc<Land>,
    pub(super) landmarks: Landmarks,
    pub(super) enemies: Crowd<Enemy>,
    pub(super) ghosts: GhostArmy,
    pub(super) arsenal: Arsenal,
    pub(super) pickups: Pickups<Loot>,
    pub(super) effects: Effects,
    pub(super) sacrifices: u32,
    pub(super) encounter: Encounter,
    pub(super) vigil: Option<Vigil>,
    pub(super) feet: DVec3,
    pub(super) facing: DVec2,
    velocity: DVec2,
}

impl Field {
    pub(super) fn new(config: &Arc<Config>, number: u32, seed: u64) -> Self {
        Self {
            number,
            age: 0,
            land: Arc::new(Land::new(Arc::clone(config), seed)),
            landmarks: Landmarks::default(),
            enemies: Crowd::default(),
            ghosts: GhostArmy::default(),
            arsenal: Arsenal::default(),
            pickups: Pickups::default(),
            effects: Effects::default(),
            sacrifices: 0,
            encounter: Encounter::Sealed,
            vigil: None,
            feet: DVec3::ZERO,
            facing: DVec2::Y,
            velocity: DVec2::ZERO,
        }
    }

    /// Notes where the player is in this tick.
    pub(super) fn follow(&mut self, avatar: &Avatar) {
        if self.age > 0 {
            self.velocity = self.velocity.lerp((avatar.position() - self.feet).xz(), SMOOTHING);
        }
        (self.feet, self.facing) = (avatar.position(), direction_of(avatar.yaw()));
    }

    pub(super) fn quarry(&self) -> Quarry {
        let moving = self.velocity.length() > STILL;
        let heading = if moving { self.velocity.normalize() } else { self.facing };
        Quarry { feet: self.feet, heading }
    }

    pub(super) fn is_cleared(&self) -> bool {
        matches!(self.encounter, Encounter::Won { .. })
    }
}
