//! The tables of the structures that stand on a plinth, and of vases.

use super::CellChunks;
use crate::prelude::*;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct VaseRules {
    pub(super) cell_chunks: CellChunks,
    pub(crate) health: Within<f64, 1, 1_000_000>,
    pub(crate) shards: Within<u64, 0, 1_000_000>,
    pub(crate) magnet_chance: Share,
    pub(crate) chicken_chance: Share,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct ChestRules {
    pub(super) cell_chunks: CellChunks,
    pub(crate) price: Price,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Price {
    base: Amount,
    per_purchase: Amount,
}

impl Price {
    pub(crate) fn at(&self, purchases: u32) -> u64 {
        (*self.base + *self.per_purchase * f64::from(purchases)) as u64
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct ShrineRules {
    pub(super) cell_chunks: CellChunks,
    pub(crate) price: Price,
    pub(crate) keep_chance: Share,
    pub(crate) spend_chance: Share,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShrineOutcome {
    Reward,
    LastReward,
    Nothing,
}

impl ShrineRules {
    pub(crate) fn outcome(&self, roll: f64) -> ShrineOutcome {
        match roll - *self.keep_chance {
            ..0.0 => ShrineOutcome::Reward,
            rest if rest < *self.spend_chance => ShrineOutcome::LastReward,
            _ => ShrineOutcome::Nothing,
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct TimeShrineRules {
    pub(super) cell_chunks: CellChunks,
    pub(crate) seconds: Seconds,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct AltarRules {
    pub(super) cell_chunks: CellChunks,
    pub(crate) stages: [Share; 3],
    pub(crate) shards_per_health: Factor,
    pub(crate) least_health: Share,
}

impl AltarRules {
    pub(crate) fn label(&self, stage: usize) -> Text {
        let (share, stages) = (percent(self.share(stage)), self.stages.len());
        tr!("survivors.altar.label", share = share, stage = stage + 1, stages = stages)
    }

    pub(crate) fn share(&self, stage: usize) -> f64 {
        self.stages.get(stage).map_or(1.0, |share| **share)
    }
}

#[cfg(test)]
mod tests {
    use super::ShrineOutcome::{LastReward, Nothing, Reward};
    use crate::testing::defaults;

    #[test]
    fn every_purchase_raises_the_price_of_chests_and_shrines() {
        let rules = &defaults().structures;
        assert_eq!([0, 1, 2, 3].map(|bought| rules.chest.price.at(bought)), [50, 75, 100, 125]);
        assert_eq!([0, 1, 2, 3].map(|bought| rules.shrine.price.at(bought)), [25, 37, 50, 62]);
    }

    #[test]
    fn six_in_ten_give_one_gives_its_last_and_three_give_nothing() {
        let outcomes = [0.0, 0.599, 0.601, 0.699, 0.701, 0.999];
        let outcomes = outcomes.map(|roll| defaults().structures.shrine.outcome(roll));
        assert_eq!(outcomes, [Reward, Reward, LastReward, LastReward, Nothing, Nothing]);
    }
}
