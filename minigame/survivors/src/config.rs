//! `survivors.toml`. Each of its tables is declared beside the rule that reads it.

use std::collections::BTreeMap;

use serde::Deserialize;
use vestibule_api::{ConfigError, Within};

use crate::drops::DropRules;
use crate::enemy::{BossRules, EnemyRules, GhostArmyRules, WaveRules};
use crate::equipment::{Passive, PassiveRules};
use crate::experience::ExperienceRules;
use crate::meta::{Track, TrackRules};
use crate::reward::RewardRules;
use crate::setup::{Difficulty, Pace};
use crate::survivor::PlayerRules;
use crate::time::{Minutes, Seconds};
use crate::weapon::WeaponRules;
use crate::world::{PointRules, Realm, StructureRules, WorldRules};

pub(crate) type Share = Within<f64, 0, 1>;
pub(crate) type Distance = Within<f64, 0, 64>;
pub(crate) type Factor = Within<f64, 0, 1000>;
pub(crate) type Amount = Within<f64, 0, 1_000_000>;
/// A multiple of some health.
pub(crate) type Health = Within<f64, 0, 1_000_000>;
pub(crate) type Count = Within<u32, 1, 1_000_000>;

/// The balance of the game.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "match")]
    pub(crate) run: RunRules,
    pub(crate) player: PlayerRules,
    /// The built-in file names every difficulty, passive, track and world, so these maps hold them all.
    pub(crate) difficulties: BTreeMap<Difficulty, Pace>,
    pub(crate) passives: BTreeMap<Passive, PassiveRules>,
    pub(crate) meta: BTreeMap<Track, TrackRules>,
    pub(crate) worlds: BTreeMap<Realm, WorldRules>,
    pub(crate) experience: ExperienceRules,
    pub(crate) rewards: RewardRules,
    pub(crate) waves: WaveRules,
    pub(crate) enemies: EnemyRules,
    pub(crate) bosses: BossRules,
    pub(crate) ghost_army: GhostArmyRules,
    pub(crate) drops: DropRules,
    pub(crate) weapons: WeaponRules,
    pub(crate) structures: StructureRules,
    pub(crate) points: PointRules,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct RunRules {
    pub(crate) setup_limit_minutes: Minutes,
    pub(crate) pause_limit_minutes: Minutes,
    pub(crate) countdown_seconds: Seconds,
    pub(crate) ending_seconds: Seconds,
}

impl Config {
    /// Refuses values that are each in range but contradict one another.
    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        let (waves, sentinel, scorpion) =
            (&self.waves, &self.enemies.sentinel, &self.bosses.scorpion);
        let (shrine, chests) = (&self.structures.shrine, &self.structures.loot_chest);
        let (catch_up, crossbow) = (&scorpion.catch_up, &self.weapons.crossbow);
        let hourglass = self.structures.hourglass.seconds.map(Seconds::ticks);
        let rules = [
            (*waves.ring.inner <= *waves.ring.outer, "waves.ring", "`inner` is beyond `outer`"),
            (
                *waves.ring.outer < *waves.straggler_distance,
                "waves",
                "`straggler-distance` must be beyond the ring's `outer`",
            ),
            (
                *catch_up.from < *catch_up.to,
                "bosses.scorpion.catch-up",
                "`to` must be beyond `from`",
            ),
            (
                *crossbow.aim_range <= *crossbow.range,
                "weapons.crossbow",
                "`aim-range` is beyond `range`",
            ),
            (hourglass.is_sorted(), "structures.hourglass", "`seconds` must go from least to most"),
            (
                waves.mix.first().is_some_and(|mix| *mix.from == 1)
                    && waves.mix.is_sorted_by_key(|mix| *mix.from),
                "waves",
                "`mix` must start at wave level 1, and go from least to most",
            ),
            (
                sentinel.lock_seconds.ticks() < sentinel.aim_seconds.ticks(),
                "enemies.sentinel",
                "`lock-seconds` must be less than `aim-seconds`",
            ),
            (
                *scorpion.elite_chance + *scorpion.nightmare_chance <= 1.0,
                "bosses.scorpion",
                "the chances add up to more than 1",
            ),
            (
                *shrine.keep_chance + *shrine.spend_chance <= 1.0,
                "structures.shrine",
                "the chances add up to more than 1",
            ),
            (
                *chests.rare.chance + *chests.legendary.chance <= 1.0,
                "structures.loot-chest",
                "the chances add up to more than 1",
            ),
            (
                *self.points.nearest <= *self.points.furthest,
                "points",
                "`nearest` is beyond `furthest`",
            ),
        ];
        let mut faults = Vec::from_iter(rules.into_iter().filter_map(broken));
        for (realm, world) in &self.worlds {
            let table = &*format!("worlds.{}", realm.key());
            let is_solid = world.ground.is_solid() && world.patches.is_solid();
            let rules = [
                (*world.fog_start < *world.fog_end, table, "`fog-end` must be beyond `fog-start`"),
                (is_solid, table, "`ground` and `patches` must be solid blocks"),
            ];
            faults.extend(rules.into_iter().filter_map(broken));
        }
        ConfigError::all(faults)
    }
}

fn broken((holds, table, cause): (bool, &str, &str)) -> Option<ConfigError> {
    (!holds).then(|| ConfigError::at_key("survivors.toml", table, format!("{table}: {cause}")))
}

#[cfg(test)]
mod tests {
    use crate::testing::builder;

    fn error(config: &str) -> String {
        builder(config).start().err().expect("it should be refused").to_string()
    }

    #[test]
    fn a_mistake_is_refused_with_its_cause() {
        assert!(error("[waves]\nmax-alive = 0").contains("line 2: 0 is not between 1 and"));
        assert!(error("[waves]\nmax-alvie = 9").contains("unknown field `max-alvie`"));
        assert!(error("passives.lukc.base = 1").contains("unknown variant `lukc`"));
        assert!(error("waves.ring.inner = 100").contains("`inner` is beyond `outer`"));
        assert!(error("waves.mix = []").contains("must start at wave level 1"));
        assert!(error("structures.shrine.keep-chance = 1").contains("more than 1"));
        assert!(error("worlds.third.fog-end = 16").contains("worlds.third: `fog-end`"));
        assert!(error("worlds.first.ground = 'water'").contains("must be solid"));
    }
}
