//! A private mine: a quarry around a pit of ore.

mod miner;
mod pit;
mod props;
mod quarry;
mod seam;

use std::collections::BTreeMap;
use std::sync::Arc;

use vestibule_api::glam::{IVec3, Vec3};
use vestibule_api::rand::Rng as _;
use vestibule_api::{
    BarColor, BossBar, Context, Input, Particles, Player, Scene, World, particle, sound, tr,
};

use self::miner::{Miner, Tool};
pub(crate) use self::pit::Pit;
pub(crate) use self::quarry::Site;
use self::seam::Seam;
use crate::{Config, Pickaxe};

pub(crate) struct Mine {
    config: Arc<Config>,
    site: Site,
    tier: usize,
    seam: Seam,
    miners: BTreeMap<Player, Miner>,
}

impl World for Mine {
    type Module = Pickaxe;

    fn scene(&self) -> Scene {
        self.site.scene(self.seam.pit().clone())
    }

    fn on_enter(&mut self, cx: &mut Context<Self>, player: &Player) {
        self.miners.insert(player.clone(), Miner::equip(cx, Arc::clone(&self.config), player));
        cx.screen(player).message(tr!("pickaxe.mine.welcome"));
        self.show_bar(cx);
    }

    fn on_input(&mut self, cx: &mut Context<Self>, player: &Player, input: Input) {
        match input {
            Input::Dig(at, _) => self.dig(cx, player, at),
            Input::UseItem | Input::UseBlock(_) => self.use_tool(cx, player),
            Input::Swing => {
                if let Some(miner) = self.miners.get_mut(player) {
                    miner.keep_busy(cx.ticks());
                }
            }
            _ => {}
        }
    }

    fn tick(&mut self, cx: &mut Context<Self>) {
        if self.seam.is_refilling() {
            self.seam.refill_layer(cx.stage());
            self.show_bar(cx);
        }
        self.miners.values_mut().for_each(|miner| miner.tick(cx));
        // A client can slip through a block in the moment before it comes back.
        let pit = self.seam.pit();
        for avatar in cx.stage().avatars_mut() {
            if avatar.position().y < pit.floor().into() {
                avatar.teleport(pit.rim());
            }
        }
    }

    fn on_leave(&mut self, _cx: &mut Context<Self>, player: &Player) {
        self.miners.remove(player);
    }
}

impl Mine {
    pub(crate) fn new(config: Arc<Config>, site: Site, level: u32, seed: u64) -> Self {
        let tier = config.mine.tier_at(level);
        let seam = Seam::new(Pit::new(&config.mine.tiers[tier], seed));
        Self { config, site, tier, seam, miners: BTreeMap::new() }
    }

    /// The owner's new level is durable.
    pub(crate) fn on_level_up(&mut self, cx: &mut Context<Self>, owner: &Player, level: u32) {
        let tier = self.config.mine.tier_at(level);
        if tier > self.tier {
            self.grow(cx, tier);
            let grown = tr!("pickaxe.mine.grown", tier = tier + 1);
            cx.screen(owner).message(grown).sound(sound!("ui.toast.challenge_complete"));
        }
        if let Some(miner) = self.miners.get(owner) {
            miner.show_pickaxe(cx);
            miner.show_progress(cx);
            let sparks = Particles::new(particle!("end_rod")).cloud(30, Vec3::splat(0.7));
            cx.screen(owner).particles(Vec3::Y, sparks.speed(0.08));
        }
    }

    /// Puts a player on the rim, where there is always ground.
    pub(crate) fn lift(&self, cx: &mut Context<Self>, player: &Player) {
        if let Some(avatar) = cx.stage().avatar_mut(player) {
            avatar.teleport(self.seam.pit().rim());
            avatar.turn(0.0);
            cx.screen(player).sound(sound!("entity.breeze.jump"));
        }
    }

    fn dig(&mut self, cx: &mut Context<Self>, player: &Player, at: IVec3) {
        if !self.seam.take(cx.stage(), at) {
            cx.screen(player).notice(tr!("pickaxe.mine.not-ore"));
            return;
        }
        if let Some(miner) = self.miners.get_mut(player) {
            miner.reward(cx, 1);
        }
        let is_spent = self.seam.percent_mined() >= *self.config.mine.refill_percent;
        if is_spent && !self.seam.is_refilling() {
            self.seam.start_refill(cx.rng().random());
            for player in self.miners.keys() {
                let mut screen = cx.screen(player);
                screen.notice(tr!("pickaxe.mine.refilled")).sound(sound!("block.beacon.activate"));
            }
        }
        self.show_bar(cx);
    }

    fn grow(&mut self, cx: &mut Context<Self>, tier: usize) {
        self.tier = tier;
        self.seam = Seam::new(Pit::new(&self.config.mine.tiers[tier], cx.rng().random()));
        cx.stage().set_scene(self.scene());
        self.show_bar(cx);
    }

    fn show_bar(&self, cx: &mut Context<Self>) {
        let (mined, refill) = (self.seam.percent_mined(), *self.config.mine.refill_percent);
        let title = tr!("pickaxe.mine.bar", tier = self.tier + 1, mined = mined, refill = refill);
        let bar = BossBar::new(title, 1.0 - mined as f32 / refill as f32, BarColor::Blue);
        for player in self.miners.keys() {
            cx.screen(player).bar("ore", bar.clone());
        }
    }

    fn use_tool(&self, cx: &mut Context<Self>, player: &Player) {
        match cx.stage().avatar(player).and_then(Tool::held_by) {
            Some(Tool::Pickaxe) => {
                let player = player.clone();
                cx.tell_module(move |pickaxe, cx| pickaxe.open_menu(cx, &player));
            }
            Some(Tool::Lift) => self.lift(cx, player),
            Some(Tool::Exit) => cx.dismiss(player),
            None => {}
        }
    }
}
