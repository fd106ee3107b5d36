//! The choice of three rewards, during which the match is paused.

use vestibule_api::{Button, Context, Dialog, sound, tr};

use super::{Phase, Run};
use crate::reward::{self, Card, Rarity, Reward};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occasion {
    LevelUp(u32),
    Hourglass(Rarity),
}

impl Run {
    pub(super) fn open_reward_screen(&mut self, cx: &mut Context<Self>, occasion: Occasion) {
        let (title, least) = match occasion {
            Occasion::LevelUp(level) => {
                (tr!("survivors.reward.level-up", level = level), Rarity::Common)
            }
            Occasion::Hourglass(rarity) => (tr!("survivors.reward.hourglass"), rarity),
        };
        let mut dialog = Dialog::new(title).columns(3).without_escape();
        for reward in reward::offer(&self.survivor, least, &self.config, &mut self.rng) {
            let Card { icon, name, description } = Card::of(reward, &self.survivor, &self.config);
            let button = Button::new(name, move |run: &mut Self, cx, _| {
                run.choose(cx, reward);
                Ok(())
            });
            dialog = dialog
                .item(icon, description.clone())
                .button(button.tooltip(description).width(130));
        }
        self.phase = Phase::Paused { ticks_left: self.config.run.pause_limit_minutes.ticks() };
        cx.screen(&self.player).dialog(dialog).sound(sound!("entity.player.levelup"));
    }

    fn choose(&mut self, cx: &mut Context<Self>, reward: Reward) {
        self.survivor.take(reward, &self.config);
        self.phase = Phase::Playing;
        cx.screen(&self.player).sound(sound!("block.enchantment_table.use"));
        self.refresh_hud(cx);
    }
}
