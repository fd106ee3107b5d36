//! When enemies come, how many, and where.

use std::f64::consts::TAU;

use serde::Deserialize;
use vestibule_api::glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use vestibule_api::rand::Rng as _;
use vestibule_api::{Rng, Stage, Within};
use vestibule_combat::{Crowd, Ground};

use super::strength::Linear;
use super::{Enemy, EnemyRules, Strength, slime};
use crate::config::{Count, Share};
use crate::time::Seconds;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct WaveRules {
    interval_seconds: Seconds,
    seconds_per_level: Seconds,
    budget: Linear,
    pub(crate) ring: Ring,
    cone: Cone,
    max_alive: Within<u32, 1, 5000>,
    pub(crate) straggler_distance: Within<f64, 1, 1000>,
    threat: ThreatLevels,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ring {
    pub(crate) inner: Within<f64, 1, 500>,
    pub(crate) outer: Within<f64, 1, 500>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Cone {
    share: Share,
    degrees: Within<f64, 0, 360>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct ThreatLevels {
    medium: Count,
    hard: Count,
    very_hard: Count,
    extreme: Count,
}

/// The player, as those who hunt them see them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quarry {
    pub(crate) feet: DVec3,
    /// The way that they are moving, or if they are not, facing.
    pub(crate) heading: DVec2,
}

impl WaveRules {
    /// The wave level after `ticks` of play.
    pub(crate) fn level(&self, ticks: u32) -> u32 {
        (ticks / self.seconds_per_level.ticks()).max(1)
    }

    pub(crate) fn is_due(&self, ticks: u32) -> bool {
        ticks.is_multiple_of(self.interval_seconds.ticks())
    }

    /// How dangerous a wave level is, as the locales name it.
    pub(crate) fn threat(&self, level: u32) -> &'static str {
        let ThreatLevels { medium, hard, very_hard, extreme } = self.threat;
        [(extreme, "extreme"), (very_hard, "very-hard"), (hard, "hard"), (medium, "medium")]
            .into_iter()
            .find_map(|(from, threat)| (level >= *from).then_some(threat))
            .unwrap_or("easy")
    }

    /// Spends the budget of a wave at `level`, on enemies that appear where `entrance` says.
    pub(crate) fn send(
        &self,
        stage: &mut Stage,
        crowd: &mut Crowd<Enemy>,
        enemies: &EnemyRules,
        level: u32,
        strength: Strength,
        mut entrance: impl FnMut() -> DVec3,
    ) {
        let wanted = self.budget(level) / *enemies.slime.cost;
        for many in self.share_out(wanted, crowd.len()) {
            slime::spawn(stage, crowd, strength.standing_for(many), entrance());
        }
    }

    /// Bosses are left to catch up by themselves.
    pub(crate) fn recall_stragglers(
        &self,
        crowd: &mut Crowd<Enemy>,
        feet: DVec3,
        mut entrance: impl FnMut() -> DVec3,
    ) {
        for mob in crowd.iter_mut().filter(|mob| !mob.kind.is_boss()) {
            if mob.body.place().distance(feet.xz()) > *self.straggler_distance {
                mob.body.relocate(entrance());
            }
        }
    }

    /// A place in the ring, most often ahead, so that running away does not shake the waves off.
    pub(crate) fn entrance(&self, ground: &impl Ground, quarry: Quarry, rng: &mut Rng) -> DVec3 {
        let ahead = rng.random_bool(*self.cone.share);
        let span = if ahead { self.cone.degrees.to_radians() } else { TAU };
        let direction =
            DVec2::from_angle((rng.random::<f64>() - 0.5) * span).rotate(quarry.heading);
        let distance = self.ring.inner.lerp(*self.ring.outer, rng.random());
        ground.point(quarry.feet.xz() + direction * distance)
    }

    fn budget(&self, level: u32) -> u32 {
        self.budget.at(level).round() as u32
    }

    /// How many of the `wanted` enemies each one that there is room for stands for.
    fn share_out(&self, wanted: u32, alive: usize) -> impl Iterator<Item = u32> + use<> {
        let count = wanted.min(self.max_alive.saturating_sub(alive as u32));
        (0..count).map(move |index| wanted / count + u32::from(index < wanted % count))
    }
}

#[cfg(test)]
mod tests {
    use vestibule_api::glam::IVec2;

    use super::*;
    use crate::testing::{defaults, rng};

    #[test]
    fn the_level_follows_the_clock_alone() {
        let levels = [0, 71, 72, 360].map(|seconds| defaults().waves.level(seconds * 20));
        assert_eq!(levels, [1, 1, 2, 10]);
    }

    #[test]
    fn the_budget_grows_and_takes_halves_up() {
        assert_eq!([1, 10, 20].map(|level| defaults().waves.budget(level)), [7, 20, 35]);
    }

    #[test]
    fn the_threat_has_five_steps() {
        let threats = [5, 6, 10, 11, 20, 21, 35, 36].map(|level| defaults().waves.threat(level));
        let expected = "easy medium medium hard hard very-hard very-hard extreme";
        assert_eq!(threats.join(" "), expected);
    }

    #[test]
    fn surplus_budget_goes_to_those_that_fit() {
        let shares = |alive| defaults().waves.share_out(7, alive).collect::<Vec<_>>();
        assert_eq!(shares(0), [1; 7]);
        assert_eq!(shares(197), [3, 2, 2]);
        assert!(shares(200).is_empty() && shares(201).is_empty());
    }

    #[test]
    fn enemies_appear_in_the_ring_and_mostly_ahead() {
        struct Flat;
        impl Ground for Flat {
            fn floor(&self, _: IVec2) -> i32 {
                0
            }
        }
        let (quarry, mut rng) = (Quarry { feet: DVec3::ZERO, heading: DVec2::X }, rng());
        let places: Vec<_> =
            (0..4000).map(|_| defaults().waves.entrance(&Flat, quarry, &mut rng)).collect();
        assert!(places.iter().all(|place| (40.0..=90.0).contains(&place.length())));
        // Four fifths are sent to the cone, and a quarter of the others land in it by chance.
        let ahead = places.iter().filter(|place| place.x >= place.z.abs()).count();
        assert!((3320..3480).contains(&ahead), "{ahead}");
    }
}
