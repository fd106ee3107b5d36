//! Invulnerable ghosts that attack players who stay too long in one world.

use super::PlayerMotion;
use super::kind::ghost;
use crate::prelude::*;

/// In blocks a tick. Caps the exponential speed-up.
const MAX_SPEED: f64 = 1000.0;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct GhostArmyRules {
    pub(crate) delay_seconds: Seconds,
    spawn_interval_seconds: Seconds,
    max_alive: Within<usize, 1, 500>,
    blocks_per_second: Distance,
    speed_up: SpeedUp,
}

#[derive(Debug, Deserialize, JsonSchema)]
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
    /// Lets one tick pass, `age` ticks after the army arrived.
    pub(crate) fn advance(
        &mut self,
        stage: &mut Stage,
        ground: &impl Ground,
        rules: &GhostArmyRules,
        age: u32,
        targets: &[Target<&PlayerMotion>],
        entrance: impl FnOnce() -> DVec3,
    ) {
        if age.is_multiple_of(rules.spawn_interval_seconds.ticks())
            && self.ghosts.len() < *rules.max_alive
        {
            let (body_type, mut look) = ghost();
            look.glowing = true;
            self.ghosts.spawn(stage, (), Body::new(body_type, entrance(), 0.0, 0.0), 1.0, look);
        }
        let speed = rules.speed(age);
        for ghost in self.ghosts.iter_mut() {
            (ghost.body.acceleration, ghost.body.top_speed) = (2.0 * speed, speed);
        }
        self.ghosts.advance(stage, ground, targets);
    }

    pub(crate) fn touches(&self, feet: DVec3) -> bool {
        self.bodies().any(|body| body.touches(feet))
    }

    pub(crate) fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.ghosts.iter().map(|ghost| &ghost.body)
    }

    pub(crate) fn clear(&mut self, stage: &mut Stage) {
        self.ghosts.clear(stage);
    }
}

impl GhostArmyRules {
    fn speed(&self, age: u32) -> f64 {
        let speed_ups = age / self.speed_up.interval_seconds.ticks();
        let growth = self.speed_up.multiplier.powf(speed_ups.into()).min(f64::MAX);
        (per_tick(*self.blocks_per_second) * growth).min(MAX_SPEED)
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
        assert_eq!(rules.speed(u32::MAX), MAX_SPEED);
    }
}
