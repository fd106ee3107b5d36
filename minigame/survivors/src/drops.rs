//! What the dead leave behind, and how it comes to the player.

use serde::Deserialize;
use vestibule_api::glam::DVec2;
use vestibule_api::rand::Rng as _;
use vestibule_api::{Item, Rng, Sound, Stage, item, sound};
use vestibule_combat::{Ground, Mob, Pickups, Pull};

use crate::config::{Amount, Distance, Share};
use crate::enemy::Enemy;
use crate::time::per_tick;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct DropRules {
    pickup_radius: Distance,
    shard_drift: Drift,
    pub(crate) chicken: Chicken,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Drift {
    range: Distance,
    blocks_per_second: Distance,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chicken {
    chance: Share,
    pub(crate) healing: Amount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loot {
    Shard,
    Emerald,
    Chicken,
}

impl DropRules {
    pub(crate) fn scatter(
        &self,
        stage: &mut Stage,
        pickups: &mut Pickups<Loot>,
        ground: &impl Ground,
        dead: &Mob<Enemy>,
        rng: &mut Rng,
    ) {
        let chicken = rng.random_bool(*self.chicken.chance);
        let loot = [
            (Loot::Shard, dead.kind.shards),
            (Loot::Emerald, dead.kind.emeralds),
            (Loot::Chicken, chicken.into()),
        ];
        for (loot, value) in loot.into_iter().filter(|&(_, value)| value > 0) {
            let aside = DVec2::new(rng.random(), rng.random()) - 0.5;
            let at = ground.point(dead.body.place() + aside);
            pickups.scatter(stage, loot, value, loot.item(), at);
        }
    }

    pub(crate) fn pull(&self, loot: Loot) -> Pull {
        let still = Pull { radius: *self.pickup_radius, drift_range: 0.0, drift_speed: 0.0 };
        match loot {
            Loot::Emerald => Pull::IRRESISTIBLE,
            Loot::Chicken => still,
            Loot::Shard => Pull {
                drift_range: *self.shard_drift.range,
                drift_speed: per_tick(*self.shard_drift.blocks_per_second),
                ..still
            },
        }
    }
}

impl Loot {
    pub(crate) fn sound(self) -> Sound {
        match self {
            Self::Shard => Sound::new(sound!("entity.experience_orb.pickup")).volume(0.4),
            Self::Emerald => Sound::new(sound!("entity.item.pickup")).volume(0.2).pitch(1.6),
            Self::Chicken => Sound::new(sound!("entity.generic.eat")),
        }
    }

    fn item(self) -> Item {
        Item::new(match self {
            Self::Shard => item!("amethyst_shard"),
            Self::Emerald => item!("emerald"),
            Self::Chicken => item!("cooked_chicken"),
        })
    }
}
