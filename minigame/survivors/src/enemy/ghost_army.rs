//! What comes for a player who stays too long in one world. No weapon touches it.

use serde::Deserialize;
use vestibule_api::glam::DVec3;
use vestibule_api::{Stage, Within};
use vestibule_combat::{Body, Crowd, Ground, Target};

use super::ghost::{self, BUILD};
use crate::config::Distance;
use crate::time::{Seconds, per_tick};

/// In blocks a tick: across the whole ring at once. It keeps the growth finite.
const UTMOST_SPEED: f64 = 1000.0;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct GhostArmyRules {
    pub(crate) delay_seconds: Seconds,
    spawn_interval_seconds: Seconds,
    max_alive: Within<usize, 1, 500>,
    blocks_per_second: Distance,
    speed_up: SpeedUp,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct SpeedUp {
    interval_seconds: Seconds,
    multiplier: Within<f64, 1, 10>,
}

#[derive(Default)]
pub(crate) struct GhostArmy {
    ghosts: Crowd<()>,
}

impl GhostArmy {
    /// Lets one tick pass, `marching` ticks after the army came.
    pub(crate) fn advance(
        &mut self,
        stage: &mut Stage,
        ground: &impl Ground,
        rules: &GhostArmyRules,
        marching: u32,
        quarry: DVec3,
        entrance: impl FnOnce() -> DVec3,
    ) {
        if marching.is_multiple_of(rules.spawn_interval_seconds.ticks())
            && self.ghosts.len() < *rules.max_alive
        {
            let look = ghost::look().with(|ghost| ghost.glowing = true);
            self.ghosts.spawn(stage, (), Body::new(BUILD, entrance(), 0.0, 0.0), 1.0, look);
        }
        let speed = rules.speed(marching);
        for ghost in self.ghosts.iter_mut() {
            (ghost.body.acceleration, ghost.body.top_speed) = (2.0 * speed, speed);
        }
        self.ghosts.advance(stage, ground, &[Target { id: (), feet: quarry }]);
    }

    pub(crate) fn touches(&self, feet: DVec3) -> bool {
        self.bodies().any(|body| body.touches(feet))
    }

    pub(crate) fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.ghosts.iter().map(|ghost| &ghost.body)
    }

    pub(crate) fn disband(&mut self, stage: &mut Stage) {
        self.ghosts.clear(stage);
    }
}

impl GhostArmyRules {
    fn speed(&self, marching: u32) -> f64 {
        let speed_ups = marching / self.speed_up.interval_seconds.ticks();
        let growth = self.speed_up.multiplier.powf(speed_ups.into()).min(f64::MAX);
        (per_tick(*self.blocks_per_second) * growth).min(UTMOST_SPEED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_near, defaults};

    #[test]
    fn it_gains_a_fifth_every_thirty_seconds() {
        let rules = &defaults().ghost_army;
        let speeds = [0, 29, 30, 60].map(|seconds| rules.speed(seconds * 20) * 20.0);
        assert_near(speeds, [5.2, 5.2, 6.24, 7.488]);
        assert_eq!(rules.speed(u32::MAX), UTMOST_SPEED);
    }
}
