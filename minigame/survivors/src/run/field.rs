use std::sync::Arc;

use vestibule_api::glam::{DVec2, DVec3, Vec3Swizzles};
use vestibule_api::{Avatar, EntityId};
use vestibule_combat::{Crowd, Effects, Ground, Pickups, direction_of};

use super::landmark::{Encounter, Landmarks, Vigil};
use super::movement::Footing;
use crate::Config;
use crate::drops::Loot;
use crate::enemy::{Barrage, Enemy, GhostArmy, Quarry};
use crate::weapon::Arsenal;
use crate::world::{Land, MIDDLE, Realm, Trodden};

/// The weight of each tick in the player's velocity. Their moves do not arrive one a tick.
const SMOOTHING: f64 = 0.2;
/// In blocks a tick. Below it a player counts as standing still.
const STILL: f64 = 0.03;
/// A step this long is a teleport.
const LEAP: f64 = 4.0;

/// One world of a match, and all that stays behind when the player moves on.
pub(super) struct Field {
    /// Which world of the match it is, from 1.
    pub(super) number: u32,
    /// The ticks of play here.
    pub(super) age: u32,
    pub(super) land: Arc<Land>,
    /// The same land, for the many who walk on it.
    pub(super) trodden: Trodden,
    pub(super) landmarks: Landmarks,
    pub(super) enemies: Crowd<Enemy>,
    pub(super) ghosts: GhostArmy,
    /// The angel's death orbs, each known by the damage of its touch.
    pub(super) orbs: Crowd<f64>,
    pub(super) barrage: Barrage,
    pub(super) arsenal: Arsenal,
    pub(super) pickups: Pickups<Loot>,
    pub(super) effects: Effects,
    pub(super) sacrifices: u32,
    pub(super) encounter: Encounter,
    pub(super) vigil: Option<Vigil>,
    /// The ticks that are left of a magnet, and of stopped time.
    pub(super) magnetised: u32,
    pub(super) frozen: u32,
    /// The health that floats over the player.
    pub(super) nameplate: Option<EntityId>,
    pub(super) footing: Footing,
    pub(super) feet: DVec3,
    pub(super) facing: DVec2,
    pub(super) velocity: DVec2,
}

impl Field {
    pub(super) fn new(config: &Arc<Config>, number: u32, realm: Realm, seed: u64) -> Self {
        let land = Arc::new(Land::new(Arc::clone(config), realm, seed));
        Self {
            number,
            age: 0,
            trodden: Trodden::new(Arc::clone(&land)),
            land,
            landmarks: Landmarks::default(),
            enemies: Crowd::default(),
            ghosts: GhostArmy::default(),
            orbs: Crowd::default(),
            barrage: Barrage::default(),
            arsenal: Arsenal::default(),
            pickups: Pickups::default(),
            effects: Effects::default(),
            sacrifices: 0,
            encounter: Encounter::Sealed,
            vigil: None,
            magnetised: 0,
            frozen: 0,
            nameplate: None,
            footing: Footing::default(),
            feet: DVec3::ZERO,
            facing: DVec2::Y,
            velocity: DVec2::ZERO,
        }
    }

    /// Notes where the player is in this tick.
    pub(super) fn follow(&mut self, avatar: &mut Avatar) {
        self.footing.follow(avatar, || self.land.point(MIDDLE));
        let step = (avatar.position() - self.feet).xz();
        if self.age > 0 && step.length() < LEAP {
            self.velocity = self.velocity.lerp(step, SMOOTHING);
        }
        (self.feet, self.facing) = (avatar.position(), direction_of(avatar.yaw()));
    }

    pub(super) fn quarry(&self) -> Quarry {
        let moving = self.velocity.length() > STILL;
        let heading = if moving { self.velocity.normalize() } else { self.facing };
        Quarry { feet: self.feet, heading, velocity: self.velocity }
    }

    pub(super) fn has_boss(&self) -> bool {
        matches!(self.encounter, Encounter::Summoning { .. } | Encounter::Fighting)
    }

    pub(super) fn is_cleared(&self) -> bool {
        matches!(self.encounter, Encounter::Won { .. })
    }
}
