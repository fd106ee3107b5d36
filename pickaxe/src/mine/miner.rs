//! One player in a mine: what they hold, earn and are shown.

use std::sync::Arc;

use vestibule_api::{Avatar, Context, GameMode, Item, Player, item, tr};

use super::Mine;
use crate::progress::Progress;
use crate::{Config, display};

/// What the hotbar holds, by slot.
#[derive(Clone, Copy)]
pub(super) enum Tool {
    Pickaxe = 0,
    Lift = 7,
    Exit = 8,
}

impl Tool {
    pub(super) fn held_by(avatar: &Avatar) -> Option<Self> {
        let tools = [Self::Pickaxe, Self::Lift, Self::Exit];
        tools.into_iter().find(|&tool| tool as usize == avatar.held_slot())
    }

    fn give(self, avatar: &mut Avatar, item: Item) {
        avatar.inventory.hotbar[self as usize] = Some(item);
    }
}

pub(super) struct Miner {
    config: Arc<Config>,
    player: Player,
    streak: Option<Streak>,
}

/// The mining since a player last rested, which the pickaxe's lore does not show yet.
#[derive(Default)]
struct Streak {
    experience: u64,
    last_busy: u64,
}

impl Miner {
    pub(super) fn equip(cx: &mut Context<Mine>, config: Arc<Config>, player: &Player) -> Self {
        if let Some(avatar) = cx.stage().avatar_mut(player) {
            avatar.mode = GameMode::Survival;
            Tool::Lift.give(avatar, Item::new(item!("feather")).name(tr!("pickaxe.mine.lift")));
            Tool::Exit.give(avatar, Item::new(item!("compass")).name(tr!("pickaxe.mine.exit")));
        }
        let miner = Self { config, player: player.clone(), streak: None };
        miner.show_pickaxe(cx);
        miner.show_progress(cx);
        miner
    }

    /// The one path by which mined blocks pay.
    pub(super) fn reward(&mut self, cx: &mut Context<Mine>, blocks: u64) {
        let rules = self.config.progression;
        let gained = self.player.update(|ledger| rules.earn(ledger.record(), blocks));
        let streak = self.streak.get_or_insert_default();
        streak.experience = streak.experience.saturating_add(gained);
        streak.last_busy = cx.ticks();
        self.show_progress(cx);
        if rules.is_level_due(&self.player.record()) {
            let player = self.player.clone();
            cx.tell_module(move |pickaxe, cx| pickaxe.level_up_if_due(cx, &player));
        }
    }

    /// A slow block is no rest: a rewritten item would make the client start it again.
    pub(super) fn keep_busy(&mut self, now: u64) {
        if let Some(streak) = &mut self.streak {
            streak.last_busy = now;
        }
    }

    pub(super) fn tick(&mut self, cx: &mut Context<Mine>) {
        let delay = self.config.display.idle_refresh_ticks();
        if self.streak.take_if(|streak| cx.ticks() - streak.last_busy >= delay).is_some() {
            self.show_pickaxe(cx);
            self.show_progress(cx);
        }
    }

    pub(super) fn show_pickaxe(&self, cx: &mut Context<Mine>) {
        let pickaxe = display::item(&self.config, &self.player.record());
        if let Some(avatar) = cx.stage().avatar_mut(&self.player) {
            Tool::Pickaxe.give(avatar, pickaxe.lore("").lore(tr!("pickaxe.item.hint")));
        }
    }

    pub(super) fn show_progress(&self, cx: &mut Context<Mine>) {
        let progress = self.player.record::<Progress>();
        let gained = self.streak.as_ref().map_or(0, |streak| streak.experience);
        cx.screen(&self.player).action_bar(display::action_bar(&self.config, &progress, gained));
        if let Some(avatar) = cx.stage().avatar_mut(&self.player) {
            avatar.level = progress.level;
            avatar.experience = f32::from(self.config.progression.percent(&progress)) / 100.0;
        }
    }
}
