//! The shrine: a cheaper chest that may give nothing, and usually stays for another try.

use serde::Deserialize;
use vestibule_api::rand::Rng as _;
use vestibule_api::{Context, Outcome, sound, tr};

use super::chest::Price;
use crate::config::Share;
use crate::run::Run;
use crate::run::reward_screen::Occasion;
use crate::world::{CellChunks, Site};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct ShrineRules {
    pub(crate) cell_chunks: CellChunks,
    pub(in crate::run) price: Price,
    pub(crate) keep_chance: Share,
    pub(crate) spend_chance: Share,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Answer {
    Gift,
    LastGift,
    Silence,
}

impl ShrineRules {
    fn answer(&self, roll: f64) -> Answer {
        match roll - *self.keep_chance {
            ..0.0 => Answer::Gift,
            rest if rest < *self.spend_chance => Answer::LastGift,
            _ => Answer::Silence,
        }
    }
}

impl Run {
    pub(super) fn pray(&mut self, cx: &mut Context<Self>, site: Site) -> Outcome {
        self.pay(self.config.structures.shrine.price.at(self.survivor.purchases))?;
        let answer = self.config.structures.shrine.answer(self.rng.random());
        let mut screen = cx.screen(&self.player);
        if answer == Answer::Silence {
            screen.notice(tr!("survivors.landmark.silence")).sound(sound!("block.fire.extinguish"));
            return Ok(());
        }
        self.owed.push_back(Occasion::Shrine);
        if answer == Answer::LastGift {
            screen
                .message(tr!("survivors.landmark.crumbles"))
                .sound(sound!("block.beacon.deactivate"));
            self.field.landmarks.spend(cx.stage(), site);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Answer::{Gift, LastGift, Silence};
    use crate::testing::defaults;

    #[test]
    fn six_in_ten_give_one_gives_its_last_and_three_give_nothing() {
        let answers = [0.0, 0.599, 0.601, 0.699, 0.701, 0.999];
        let answers = answers.map(|roll| defaults().structures.shrine.answer(roll));
        assert_eq!(answers, [Gift, Gift, LastGift, LastGift, Silence, Silence]);
    }
}
