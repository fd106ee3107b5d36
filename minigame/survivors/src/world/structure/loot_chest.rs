//! The free chests that some towers, walls and copses hide.

use super::Structure;
use crate::prelude::*;
use crate::world::Site;
use crate::world::grid::hash;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct LootChestRules {
    pub(crate) rare: TierRules,
    pub(crate) legendary: TierRules,
    pub(crate) shards: Within<u64, 0, 1_000_000>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TierRules {
    pub(crate) chance: Share,
    luck: Within<f64, 0, 100>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tier {
    Rare,
    Legendary,
}

impl LootChestRules {
    /// The chest that `host` hides, if any. It stands at the host's centre, or on top of a tower.
    pub(crate) fn hidden_in(&self, host: Site) -> Option<Site> {
        let roll = hash(host.seed, IVec2::ONE) as f64 / u64::MAX as f64;
        let tier = if roll < *self.legendary.chance { Tier::Legendary } else { Tier::Rare };
        let hides = matches!(host.structure, Structure::Tower | Structure::Wall | Structure::Tree);
        (hides && roll < *self.legendary.chance + *self.rare.chance)
            .then_some(Site { structure: Structure::LootChest(tier), ..host })
    }

    /// What it adds to the player's luck, for its own roll.
    pub(crate) fn luck(&self, tier: Tier) -> f64 {
        match tier {
            Tier::Rare => *self.rare.luck,
            Tier::Legendary => *self.legendary.luck,
        }
    }
}
