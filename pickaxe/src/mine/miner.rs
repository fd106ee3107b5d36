//! One player in a mine: what they hold, earn and are shown.

use super::effects::Burst;
use super::follow_up::FollowUp;
use super::{Mine, hud, outfit};
use crate::display::Streak;
use crate::feedback;
use crate::prelude::*;
use crate::rules::{Config, Haul, Progress, Swing};

const AURA_TICKS: u64 = 5;

pub(super) struct Miner {
    config: Arc<Config>,
    player: Player,
    streak: Streak,
    /// The ticks since the last second of their abilities began.
    ticks: u32,
    /// Of their last swing on which an added enchant fired.
    pub(super) follow_up: Option<FollowUp>,
}

impl Miner {
    pub(super) fn admit(
        cx: &mut Context<Mine>,
        config: Arc<Config>,
        player: &Player,
        may_dig: bool,
    ) -> Self {
        if let Some(avatar) = cx.stage().avatar_mut(player).filter(|_| may_dig) {
            avatar.mode = GameMode::Survival;
        }
        let miner = Self {
            config,
            player: player.clone(),
            streak: Streak::default(),
            ticks: 0,
            follow_up: None,
        };
        miner.refresh(cx);
        miner
    }

    pub(super) fn reward(&mut self, cx: &mut Context<Mine>, swing: &Swing, haul: Haul) {
        let reward = swing.pay(&self.config, &self.player, haul, cx.rng());
        feedback::swing(cx, &self.config, &self.player, swing, &reward);
        self.streak.add(reward.experience, reward.money, cx.ticks());
        self.streak.keep_busy(cx.ticks());
        self.show_progress(cx);
    }

    /// A block that takes long to dig does not end the streak.
    pub(super) fn keep_busy(&mut self, now: u64) {
        self.streak.keep_busy(now);
    }

    pub(super) fn use_ability(&mut self, cx: &mut Context<Mine>) {
        if self.config.abilities.is_empty() {
            return;
        }
        match self.player.update(|ledger| self.config.use_ability(ledger.record())) {
            Ok(_) => {
                cx.screen(&self.player).sound(sound!("entity.illusioner.cast_spell"));
                self.ticks = 0;
                self.show_stats(cx);
            }
            Err(refusal) => drop(cx.screen(&self.player).notice(refusal)),
        }
    }

    pub(super) fn tick(&mut self, cx: &mut Context<Mine>) {
        if self.streak.end_if_idle(&self.config, cx.ticks()) {
            self.refresh(cx);
        }
        self.ticks = (self.ticks + 1) % TICKS_PER_SECOND;
        if self.ticks == 0 {
            self.pass_second(cx);
        }
        if cx.ticks().is_multiple_of(AURA_TICKS)
            && let Some(ability) = self.config.active_ability(&self.player.record())
            && let Some(avatar) = cx.stage().avatar(&self.player)
        {
            Burst::aura(avatar.position(), ability.color).show(cx, &self.config);
        }
    }

    pub(super) fn leave(self) {
        if self.player.record::<Progress>().abilities.active.is_some() {
            self.player.update(|ledger| ledger.record::<Progress>().abilities.active = None);
        }
    }

    /// Shows everything as the record has it now, the item in their hand included.
    pub(super) fn refresh(&self, cx: &mut Context<Mine>) {
        if let Some(avatar) = cx.stage().avatar_mut(&self.player) {
            outfit::equip(avatar, &self.config, &self.player.record());
        }
        self.show_stats(cx);
        self.show_progress(cx);
    }

    fn pass_second(&self, cx: &mut Context<Mine>) {
        if self.player.record::<Progress>().abilities.is_counting()
            && self.player.update(|ledger| ledger.record::<Progress>().abilities.pass_second())
        {
            cx.screen(&self.player).sound(Sound::new(sound!("block.note_block.chime")).pitch(1.5));
        }
        self.show_stats(cx);
    }

    fn show_stats(&self, cx: &mut Context<Mine>) {
        let progress = self.player.record::<Progress>();
        self.apply_stats(cx, &Swing::certain(&self.config, &progress));
        let mut screen = cx.screen(&self.player);
        match hud::ability_bar(&self.config, &progress) {
            Some(bar) => screen.bar("ability", bar),
            None => screen.hide_bar("ability"),
        };
        if self.config.display.sidebar {
            screen.sidebar(hud::sidebar(&self.config, &self.player));
        }
    }

    pub(super) fn apply_stats(&self, cx: &mut Context<Mine>, swing: &Swing) {
        if let Some(avatar) = cx.stage().avatar_mut(&self.player) {
            outfit::apply_stats(avatar, swing);
        }
    }

    fn show_progress(&self, cx: &mut Context<Mine>) {
        let progress = self.player.record::<Progress>();
        cx.screen(&self.player).action_bar(self.streak.action_bar(&self.config, &progress));
        if let Some(avatar) = cx.stage().avatar_mut(&self.player) {
            avatar.level = progress.level;
            avatar.experience = f32::from(self.config.progression.percent(&progress)) / 100.0;
        }
    }
}
