//! The choice of three rewards, which pauses the match. Each step returns the phase that follows.

use super::{Config, Cx, Field, Phase, Request, Run};
use crate::equipment::Equipment;
use crate::participant::{Offer, Participant, RewardSource};
use crate::prelude::*;
use crate::reward::{Card, OPTIONS, Reward};

const BUTTON_WIDTH: u16 = 130;
/// How long the reveal shows each name.
const SPIN_TICKS: u32 = 3;

/// A button of the screen.
#[derive(Clone, Copy)]
pub(crate) enum RewardChoice {
    Take(Reward),
    Ban(Equipment),
    Reroll(RewardSource),
}

/// Opens the next screen that the player has earned, if there is one.
pub(super) fn open_next(cx: &mut Cx, field: &mut Field, who: &mut Participant) -> Option<Phase> {
    let (source, config) = (who.rewards.pending.pop_front()?, &field.config);
    who.rewards.offer = Some(Offer::deal(source, &who.survivor, config, &mut field.rng));
    cx.screen(&who.player).sound(sound!("entity.player.levelup"));
    let ticks = if config.rewards.reveal { config.rewards.reveal_seconds.ticks() } else { 0 };
    Some(reveal(cx, config, who, ticks))
}

/// One tick of the animation that comes before the dialog.
pub(super) fn reveal(cx: &mut Cx, config: &Config, who: &Participant, ticks_left: u32) -> Phase {
    if ticks_left == 0 {
        return show(cx, config, who);
    }
    if let Some(offer) = &who.rewards.offer
        && ticks_left.is_multiple_of(SPIN_TICKS)
    {
        let passing = offer.deck[(ticks_left / SPIN_TICKS) as usize % offer.deck.len()];
        let name = Card::of(passing, &who.survivor, config).name;
        let title = Title::new(offer.title()).subtitle(name).timing(0, SPIN_TICKS as u16 + 1, 0);
        cx.screen(&who.player).title(title).sound(sound!("block.note_block.hat"));
    }
    Phase::Revealing { ticks_left }
}

/// Shows the player's offer. If they have none, play goes on.
pub(super) fn show(cx: &mut Cx, config: &Config, who: &Participant) -> Phase {
    let Some(offer) = &who.rewards.offer else { return Phase::Playing };
    let mut dialog = Dialog::new(offer.title()).columns(OPTIONS as u8).without_escape();
    for &reward in offer.options() {
        let Card { icon, name, description } = Card::of(reward, &who.survivor, config);
        let take = button(name, RewardChoice::Take(reward));
        dialog = dialog.item(icon, description.clone()).button(take.tooltip(description));
    }
    let (bans, rerolls) = (who.survivor.perks.bans, who.survivor.perks.rerolls);
    let bannable = offer.options().iter().filter_map(|reward| reward.equipment());
    for equipment in bannable.filter(|_| bans > 0) {
        let label = tr!("survivors.reward.ban", name = equipment.name());
        let ban = button(label, RewardChoice::Ban(equipment));
        dialog = dialog.button(ban.tooltip(tr!("survivors.reward.ban-about", left = bans)));
    }
    if rerolls > 0 {
        let label = tr!("survivors.reward.reroll", left = rerolls);
        dialog = dialog.button(button(label, RewardChoice::Reroll(offer.source)));
    }
    cx.screen(&who.player).dialog(dialog);
    Phase::paused(config)
}

pub(super) fn choose(
    cx: &mut Cx,
    field: &mut Field,
    who: &mut Participant,
    choice: RewardChoice,
) -> Phase {
    let Participant { survivor, rewards, .. } = who;
    let sound = match choice {
        RewardChoice::Take(reward) => {
            reward.give(survivor, &field.config);
            // The offer may have replaced a menu, which then never reports that it closed.
            (rewards.offer, who.in_menu) = (None, false);
            who.refresh_hud(cx, field);
            sound!("block.enchantment_table.use")
        }
        RewardChoice::Ban(equipment) => {
            survivor.perks.bans -= 1;
            survivor.banned.insert(equipment);
            if let Some(offer) = &mut rewards.offer {
                offer.deck.retain(|reward| reward.equipment() != Some(equipment));
            }
            sound!("block.fire.extinguish")
        }
        RewardChoice::Reroll(source) => {
            survivor.perks.rerolls -= 1;
            rewards.offer = Some(Offer::deal(source, survivor, &field.config, &mut field.rng));
            sound!("item.book.page_turn")
        }
    };
    cx.screen(&who.player).sound(sound);
    show(cx, &field.config, who)
}

fn button(label: Text, choice: RewardChoice) -> Button<Run> {
    let request = Request::Reward(choice);
    Button::new(label, |run: &mut Run, cx, call| run.handle(cx, &call.player, request))
        .width(BUTTON_WIDTH)
}
