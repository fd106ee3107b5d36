//! The choice of three rewards, during which the match is paused.

use vestibule_api::{Button, Context, Dialog, Outcome, Sound, Text, Title, sound, tr};

use super::{Phase, Run};
use crate::equipment::Equipment;
use crate::reward::{Card, Draw, OPTIONS, Rarity, Reward};

const BUTTON_WIDTH: u16 = 130;
/// How long the reveal shows each name.
const SPIN_TICKS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occasion {
    LevelUp(u32),
    Hourglass(Rarity),
    Chest,
    Shrine,
}

pub(super) struct Offer {
    occasion: Occasion,
    /// The first few are on offer. The next moves up when one is banned.
    deck: Vec<Reward>,
}

impl Run {
    pub(super) fn offer_rewards(&mut self, cx: &mut Context<Self>, occasion: Occasion) {
        self.deal(occasion);
        cx.screen(&self.player).sound(sound!("entity.player.levelup"));
        let rules = &self.config.rewards;
        self.reveal(cx, if rules.reveal { rules.reveal_seconds.ticks() } else { 0 });
    }

    pub(super) fn reveal(&mut self, cx: &mut Context<Self>, ticks_left: u32) {
        if ticks_left == 0 {
            return self.show_offer(cx);
        }
        self.phase = Phase::Revealing { ticks_left };
        if let Some(Offer { occasion, deck }) = &self.offer
            && ticks_left.is_multiple_of(SPIN_TICKS)
        {
            let passing = deck[(ticks_left / SPIN_TICKS) as usize % deck.len()];
            let name = Card::of(passing, &self.survivor, &self.config).name;
            let title =
                Title::new(occasion.title()).subtitle(name).timing(0, SPIN_TICKS as u16 + 1, 0);
            cx.screen(&self.player).title(title).sound(Sound::new(sound!("block.note_block.hat")));
        }
    }

    pub(crate) fn skip_reveal(&mut self, cx: &mut Context<Self>) -> Outcome {
        if !matches!(self.phase, Phase::Revealing { .. }) {
            return Err(tr!("survivors.reward.nothing-to-skip").into());
        }
        self.show_offer(cx);
        Ok(())
    }

    pub(super) fn show_offer(&mut self, cx: &mut Context<Self>) {
        let Some(offer) = &self.offer else { return };
        let mut dialog =
            Dialog::new(offer.occasion.title()).columns(OPTIONS as u8).without_escape();
        for &reward in offer.options() {
            let Card { icon, name, description } = Card::of(reward, &self.survivor, &self.config);
            let choose = button(name, move |run, cx| run.choose(cx, reward));
            dialog = dialog.item(icon, description.clone()).button(choose.tooltip(description));
        }
        let (bans, rerolls) = (self.survivor.perks.bans, self.survivor.perks.rerolls);
        let bannable = offer.options().iter().filter_map(|reward| reward.equipment());
        for equipment in bannable.filter(|_| bans > 0) {
            let label = tr!("survivors.reward.ban", name = equipment.name());
            let ban = button(label, move |run, cx| run.ban(cx, equipment));
            dialog = dialog.button(ban.tooltip(tr!("survivors.reward.ban-about", left = bans)));
        }
        if rerolls > 0 {
            let (label, occasion) =
                (tr!("survivors.reward.reroll", left = rerolls), offer.occasion);
            dialog = dialog.button(button(label, move |run, cx| run.reroll(cx, occasion)));
        }
        self.pause();
        cx.screen(&self.player).dialog(dialog);
    }

    fn deal(&mut self, occasion: Occasion) {
        let deck = occasion.draw().deal(&self.survivor, &self.config, &mut self.rng);
        self.offer = Some(Offer { occasion, deck });
    }

    fn choose(&mut self, cx: &mut Context<Self>, reward: Reward) {
        self.survivor.take(reward, &self.config);
        // The offer may have taken the place of another dialog, which then never reports its end.
        (self.offer, self.phase, self.covered) = (None, Phase::Playing, false);
        cx.screen(&self.player).sound(sound!("block.enchantment_table.use"));
        self.refresh_hud(cx);
    }

    fn ban(&mut self, cx: &mut Context<Self>, equipment: Equipment) {
        self.survivor.perks.bans -= 1;
        self.survivor.banned.insert(equipment);
        if let Some(offer) = &mut self.offer {
            offer.deck.retain(|reward| reward.equipment() != Some(equipment));
        }
        cx.screen(&self.player).sound(sound!("block.fire.extinguish"));
        self.show_offer(cx);
    }

    fn reroll(&mut self, cx: &mut Context<Self>, occasion: Occasion) {
        self.survivor.perks.rerolls -= 1;
        self.deal(occasion);
        cx.screen(&self.player).sound(sound!("item.book.page_turn"));
        self.show_offer(cx);
    }
}

fn button(
    label: Text,
    press: impl FnOnce(&mut Run, &mut Context<Run>) + Send + 'static,
) -> Button<Run> {
    let button = Button::new(label, |run, cx, _| {
        press(run, cx);
        Ok(())
    });
    button.width(BUTTON_WIDTH)
}

impl Offer {
    pub(super) fn options(&self) -> &[Reward] {
        &self.deck[..self.deck.len().min(OPTIONS)]
    }
}

impl Occasion {
    fn title(self) -> Text {
        match self {
            Self::LevelUp(level) => tr!("survivors.reward.level-up", level = level),
            Self::Hourglass(_) => tr!("survivors.reward.hourglass"),
            Self::Chest => tr!("survivors.reward.chest"),
            Self::Shrine => tr!("survivors.reward.shrine"),
        }
    }

    fn draw(self) -> Draw {
        match self {
            Self::LevelUp(_) => Draw::USUAL,
            Self::Hourglass(least) => Draw { least, ..Draw::USUAL },
            Self::Chest | Self::Shrine => Draw::CHEST,
        }
    }
}
