//! The hearts, the hotbar, the bars and the sidebar.

use super::hand::Hand;
use crate::config::Config;
use crate::dungeon::{Dungeon, Hero};
use crate::prelude::*;

/// Between updates of the texts and the hotbar.
pub(crate) const HUD_TICKS: u64 = 4;

/// The part of the HUD that is the same for all.
pub(crate) struct Status {
    pub(crate) bar: Option<BossBar>,
    pub(crate) hint: Option<Text>,
    /// The fights won, and how many there are.
    pub(crate) rooms: (usize, usize),
}

impl Status {
    pub(super) fn show(&self, screen: &mut Screen<'_, Dungeon>, top: Sidebar, loot: Vec<Text>) {
        let top = top.line(tr!("limbo.hud.rooms", won = self.rooms.0, rooms = self.rooms.1));
        let sidebar = loot.into_iter().fold(top, Sidebar::line);
        screen.sidebar(sidebar.line("").line(tr!("limbo.hud.leave")));
        match self.bar.clone() {
            Some(bar) => screen.bar("fight", bar),
            None => screen.hide_bar("fight"),
        };
        match self.hint.clone() {
            Some(hint) => screen.action_bar(hint),
            None => screen.hide_action_bar(),
        };
    }
}

pub(super) fn show_body(avatar: &mut Avatar, hero: &Hero, hand: &Hand, config: &Config) {
    hero.vitals.show(avatar);
    let speed = Attribute::MovementSpeed.base() * hero.afflictions.speed_factor(&config.effects);
    avatar.attributes.insert(Attribute::MovementSpeed, speed);
    match hero.afflictions.blinded {
        0 => avatar.effects.remove(&Effect::Blindness),
        _ => avatar.effects.insert(Effect::Blindness, 1),
    };
    avatar.experience = 1.0 - hand.strike_cooldown as f32 / config.strike.seconds.ticks() as f32;
}

/// A card on cooldown turns grey, and its count shows the seconds left.
pub(super) fn show_hotbar(avatar: &mut Avatar, hero: &Hero, hand: &Hand, config: &Config) {
    let damage = figure(*config.strike.damage * hero.damage_factor, 1);
    let blade = Item::new(item!("iron_sword")).name(tr!("limbo.blade.name"));
    let cards = hand.cards.iter().zip(hand.cooldowns).map(|((card, rank), cooldown)| {
        // Whatever its picture, it is paper: the client must not try to eat, wear or throw it.
        let mut face = card.face(*rank, &config.cards);
        face.kind = item!("paper");
        let picture = if cooldown == 0 { card.item } else { item!("gray_dye") };
        face.model(picture).glint(cooldown == 0).count(cooldown.div_ceil(TICKS_PER_SECOND))
    });
    let mut items = [blade.lore(tr!("limbo.blade.lore", damage = damage))].into_iter().chain(cards);
    avatar.inventory.hotbar = std::array::from_fn(|_| items.next());
}
