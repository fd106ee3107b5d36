//! Chests: those that are bought, and the free ones of towers, walls and copses.

use serde::Deserialize;
use vestibule_api::glam::DVec2;
use vestibule_api::{Context, Outcome, Text, sound, tr};

use crate::config::Amount;
use crate::drops::Loot;
use crate::reward::{Card, Draw, Rarity, Reward};
use crate::run::Run;
use crate::run::reward_screen::Occasion;
use crate::world::{CellChunks, Site, Tier};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct ChestRules {
    pub(crate) cell_chunks: CellChunks,
    pub(in crate::run) price: Price,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(in crate::run) struct Price {
    base: Amount,
    per_purchase: Amount,
}

impl Price {
    pub(in crate::run) fn at(&self, purchases: u32) -> u64 {
        (*self.base + *self.per_purchase * f64::from(purchases)) as u64
    }
}

impl Run {
    pub(super) fn buy_chest(&mut self, cx: &mut Context<Self>, site: Site) -> Outcome {
        self.pay(self.config.structures.chest.price.at(self.survivor.purchases))?;
        self.field.landmarks.spend(cx.stage(), site);
        self.owed.push_back(Occasion::Chest);
        cx.screen(&self.player).sound(sound!("block.chest.open"));
        Ok(())
    }

    pub(in crate::run) fn open_loot_chest(
        &mut self,
        cx: &mut Context<Self>,
        tier: Tier,
        place: DVec2,
    ) {
        let rules = &self.config.structures.loot_chest;
        let (draw, shards) = (Draw { luck: rules.luck(tier), ..Draw::CHEST }, *rules.shards);
        let reward = draw.deal(&self.survivor, &self.config, &mut self.rng)[0];
        self.bestow(cx, reward);
        self.drop_loot(cx.stage(), Loot::Shard, shards, place);
    }

    /// Gives a reward that was not chosen, and says what it does.
    fn bestow(&mut self, cx: &mut Context<Self>, reward: Reward) {
        let Card { description, .. } = Card::of(reward, &self.survivor, &self.config);
        self.survivor.take(reward, &self.config);
        let news = tr!("survivors.loot.found", reward = description);
        cx.screen(&self.player).message(news).sound(sound!("block.vault.open_shutter"));
    }
}

pub(super) fn tier_name(tier: Tier) -> Text {
    match tier {
        Tier::Rare => Rarity::Rare.name(),
        Tier::Legendary => Rarity::Legendary.name(),
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::defaults;

    #[test]
    fn every_purchase_raises_the_price_of_chests_and_shrines() {
        let rules = &defaults().structures;
        assert_eq!([0, 1, 2, 3].map(|bought| rules.chest.price.at(bought)), [50, 75, 100, 125]);
        assert_eq!([0, 1, 2, 3].map(|bought| rules.shrine.price.at(bought)), [25, 37, 50, 62]);
    }
}
