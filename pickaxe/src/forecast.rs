//! A model player who mines under the real rules, to tell how long each milestone takes.

use std::time::Duration;

use crate::mine::{Pit, Seam};
use crate::prelude::*;
use crate::rules::{Amount, Config, Currency, Enchant, Piece, Progress, Setting, Stat, Swing};

/// The client's pause after a block that did not break at once.
const PAUSE_TICKS: f64 = 5.0;
/// What it takes to aim at the next block, however fast the pickaxe.
const AIM_TICKS: f64 = 4.0;
/// The share of their time that they dig. The rest goes on walking and menus.
const DIGGING_SHARE: f64 = 0.8;
const SHOPPING_SECONDS: u64 = 15;
const ROUND_LEVELS: [u32; 4] = [50, 100, 200, 350];

/// Something that a player reaches by mining.
#[non_exhaustive]
pub struct Milestone {
    /// How long they had mined.
    pub after: Duration,
    /// Their pickaxe's level then.
    pub level: u32,
    /// What sort of milestone it is.
    pub kind: MilestoneKind,
    /// What they reached.
    pub what: Text,
}

/// The sorts of [`Milestone`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MilestoneKind {
    /// They could pay for something for the first time.
    FirstPurchase,
    /// A level opened something new.
    Unlock,
    /// A round level, the cap, or a full set of armour.
    Feat,
}

impl MilestoneKind {
    /// The longest stretch of the first `span` of mining that has no milestone of this sort.
    pub fn longest_wait(self, milestones: &[Milestone], span: Duration) -> Duration {
        let times = milestones.iter().filter(|it| it.kind == self).map(|it| it.after.min(span));
        let times: Vec<_> = [Duration::ZERO].into_iter().chain(times).chain([span]).collect();
        times.array_windows().map(|[from, to]| to.saturating_sub(*from)).max().unwrap_or(span)
    }
}

pub(crate) fn milestones(config: &Config, limit: Duration, seed: u64) -> Vec<Milestone> {
    let mut model = Model::new(config, seed);
    while !model.is_done(limit) {
        model.work_through_a_mine(limit);
    }
    model.milestones
}

struct Model<'a> {
    config: &'a Config,
    progress: Progress,
    wallet: [u64; Currency::ALL.len()],
    rng: Rng,
    seconds: f64,
    milestones: Vec<Milestone>,
}

impl<'a> Model<'a> {
    fn new(config: &'a Config, seed: u64) -> Self {
        let progress =
            Progress { settings: [(Setting::AutoSell, true)].into(), ..Progress::default() };
        let rng = Rng::seed_from_u64(seed);
        Self { config, progress, wallet: [0; _], rng, seconds: 0.0, milestones: Vec::new() }
    }

    fn is_done(&self, limit: Duration) -> bool {
        self.seconds >= limit.as_secs_f64()
            || self.progress.level >= *self.config.progression.max_level
    }

    /// Digs until the mine refills or grows.
    fn work_through_a_mine(&mut self, limit: Duration) {
        let mines = &self.config.mine;
        let tier = mines.tier_at(self.progress.level);
        let pit = Pit::new(&mines.tiers[tier], self.rng.random());
        let places = pit.within(pit.min, pit.max);
        let mut seam = Seam::new(pit);
        for at in places {
            let is_over = seam.percent_mined() >= *mines.refill_percent || self.is_done(limit);
            if is_over || mines.tier_at(self.progress.level) != tier {
                return;
            }
            self.dig(&mut seam, at);
        }
    }

    fn dig(&mut self, seam: &mut Seam, at: IVec3) {
        let Some(ore) = seam.ore_at(at) else { return };
        let swing = Swing::roll(self.config, &self.progress, |_| true, &mut self.rng);
        let haul = seam.strike(at, &swing).haul;
        let reward = swing.reward(self.config, &mut self.progress, haul, &mut self.rng);
        for (balance, earned) in self.wallet.iter_mut().zip([reward.money, reward.tokens]) {
            *balance = balance.saturating_add(earned);
        }
        let before = self.seconds as u64;
        self.seconds +=
            self.ticks_for(ore.block, &swing) / f64::from(TICKS_PER_SECOND) / DIGGING_SHARE;
        self.level_up();
        for second in before + 1..=self.seconds as u64 {
            self.progress.abilities.pass_second();
            self.config.use_ability(&mut self.progress).ok();
            if second.is_multiple_of(SHOPPING_SECONDS) {
                self.shop();
                self.equip();
            }
        }
    }

    fn ticks_for(&self, block: Block, swing: &Swing) -> f64 {
        let material = self.config.material(&self.progress).pickaxe_speed().map_or(1.0, f64::from);
        let tool = material + swing.value_of(Enchant::Efficiency).unwrap_or(0.0);
        let speed = if block.is_mined_by_pickaxe() { tool } else { 1.0 };
        let effort = block.hardness().map_or(0.0, f64::from) * 30.0;
        match effort / speed / swing.stats.multiplier(Stat::MiningSpeed) {
            ..=1.0 => AIM_TICKS,
            ticks => ticks.ceil() + PAUSE_TICKS,
        }
    }

    fn level_up(&mut self) {
        let previous = self.progress.level;
        let reached = previous + 1..=self.config.progression.advance(&mut self.progress);
        if reached.is_empty() {
            return;
        }
        for unlock in self.config.unlocks().into_iter().filter(|it| reached.contains(&it.level)) {
            self.note(MilestoneKind::Unlock, unlock.what);
        }
        let cap = *self.config.progression.max_level;
        for level in reached.filter(|level| ROUND_LEVELS.contains(level) || *level == cap) {
            self.note(MilestoneKind::Feat, tr!("pickaxe.level-up.title", level = level));
        }
    }

    fn shop(&mut self) {
        let (config, level) = (self.config, self.progress.level);
        if let Some(set) = config.armour.iter().rfind(|set| *set.level <= level) {
            for piece in Piece::ALL {
                let is_new = !self.progress.armour.owns(set, piece);
                if is_new && self.spend(Currency::Money, *set.piece_price, set.name_of(piece)) {
                    self.progress.armour.put_on(set, piece);
                    if piece == Piece::Boots {
                        let what = tr!("pickaxe.forecast.set", set = set.name());
                        self.note(MilestoneKind::Feat, what);
                    }
                }
            }
        }
        loop {
            let offers = config.enchants.keys().filter_map(|&enchant| {
                let offer = config.offer(&self.progress, enchant, Amount::Levels(1), |_| 0).ok()?;
                (offer.cost <= self.wallet[offer.currency as usize]).then_some((enchant, offer))
            });
            let Some((enchant, offer)) = offers.min_by_key(|(_, offer)| offer.cost) else { return };
            self.spend(offer.currency, offer.cost, config.name_of(enchant));
            offer.grant(&mut self.progress, enchant);
        }
    }

    fn spend(&mut self, currency: Currency, cost: u64, name: Text) -> bool {
        let Some(left) = self.wallet[currency as usize].checked_sub(cost) else { return false };
        self.wallet[currency as usize] = left;
        if self.milestones.iter().all(|it| it.kind != MilestoneKind::FirstPurchase) {
            self.note(MilestoneKind::FirstPurchase, tr!("pickaxe.forecast.purchase", name = name));
        }
        true
    }

    /// Tries everything that costs no money, and lets the rules refuse what they must.
    fn equip(&mut self) {
        let (config, progress) = (self.config, &mut self.progress);
        let level = progress.level;
        progress.skin = config.skins.iter().rfind(|it| *it.level <= level).map(|it| it.id.clone());
        let newest = config.pets.kinds.iter().rfind(|pet| *pet.level <= level);
        progress.pets.active = newest.map(|pet| pet.id.clone());

        let mut skills = Vec::from_iter(config.skill_tree.skills());
        skills.sort_by_key(|skill| *skill.cost);
        while skills.iter().any(|skill| config.skill_tree.learn(progress, &skill.id).is_ok()) {}

        while progress.crystals.unset(0).is_ok() {}
        for (crystal, _) in Vec::from_iter(progress.crystals.loose()) {
            config.crystals.fuse(&mut progress.crystals, &crystal, u64::MAX).ok();
        }
        let mut loose = Vec::from_iter(progress.crystals.loose());
        loose.sort_by_key(|(crystal, _)| crystal.tier);
        for (crystal, _) in loose.iter().rev() {
            while config.crystals.set(progress, crystal).is_ok() {}
        }
    }

    fn note(&mut self, kind: MilestoneKind, what: Text) {
        let after = Duration::from_secs_f64(self.seconds);
        self.milestones.push(Milestone { after, level: self.progress.level, kind, what });
    }
}
