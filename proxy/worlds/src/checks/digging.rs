//! How long a block takes to dig, by the game's rules.

use vestibule_api::glam::IVec3;
use vestibule_api::{Attribute, Avatar, Block, Effect, ItemKind};

use super::allowance::Allowance;
use crate::Tick;
use crate::limits::LAG_TICKS;

/// The progress at which a client is believed when it says that it has finished.
const NEARLY: f32 = 0.7;

/// The Haste effect and the digging multiplier that a client is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Haste {
    pub(crate) level: u8,
    pub(crate) multiplier: f64,
}

impl Haste {
    /// Each level takes a tick off a swing of six, and a swing of one tick is never drawn.
    const HIGHEST_LEVEL: u8 = 4;
    /// The client's own limit on the attribute.
    const HIGHEST_MULTIPLIER: f64 = 1024.0;

    /// Levels that would stop the arm go into the multiplier, for the same speed.
    pub(crate) fn of(avatar: &Avatar) -> Self {
        let wanted = avatar.effects.get(&Effect::Haste).copied().unwrap_or(0);
        let level = wanted.min(Self::HIGHEST_LEVEL);
        let speed = |level: u8| 1.0 + 0.2 * f64::from(level);
        let multiplier =
            avatar.attribute(Attribute::BlockBreakSpeed) * (speed(wanted) / speed(level));
        Self { level, multiplier: multiplier.min(Self::HIGHEST_MULTIPLIER) }
    }
}

impl Default for Haste {
    fn default() -> Self {
        Self { level: 0, multiplier: Attribute::BlockBreakSpeed.base() }
    }
}

/// What decides how fast a player digs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digger {
    held: Option<ItemKind>,
    efficiency: f32,
    haste: u8,
    multiplier: f32,
    on_ground: bool,
}

impl Digger {
    pub(crate) fn of(avatar: &Avatar) -> Self {
        let held = avatar.inventory.hotbar.get(avatar.held_slot()).and_then(Option::as_ref);
        let haste = Haste::of(avatar);
        Self {
            held: held.map(|item| item.kind),
            efficiency: avatar.attribute(Attribute::MiningEfficiency) as f32,
            haste: haste.level,
            multiplier: haste.multiplier as f32,
            on_ground: avatar.is_on_ground(),
        }
    }

    /// The share of `block` dug in a tick, if it can be dug. Any material counts as good enough.
    pub(crate) fn rate(self, block: Block) -> Option<f32> {
        let hardness = block.hardness().filter(|_| !block.is_air() && !block.is_fluid())?;
        let tool = self.held.and_then(|item| item.digging_speed(block));
        let mut speed = tool.map_or(1.0, |speed| speed + self.efficiency);
        speed *= 1.0 + 0.2 * f32::from(self.haste);
        speed *= self.multiplier;
        if !self.on_ground {
            speed /= 5.0;
        }
        let cost = if tool.is_some() || !block.needs_tool() { 30.0 } else { 100.0 };
        Some(speed / hardness / cost).filter(|rate| *rate > 0.0)
    }
}

/// One player's progress. Methods that take a rate return whether the block breaks now.
#[derive(Debug, Default)]
pub(crate) struct Digging {
    /// It outlives a break and an abort: a client that goes on at the same block, with the button
    /// still down, sends no new start.
    target: Option<Dig>,
    /// A dig that the client finished too early.
    pending: Option<Dig>,
    /// A client breaks at most one block a tick.
    breaks: Allowance,
    /// Since the target's start. A client swings in each of its own ticks of digging.
    swings: u64,
    /// Digging time before this tick has been counted for other blocks.
    free_since: Tick,
    /// The rate at the target, from a start until the button is let go.
    rate: Option<f32>,
}

/// What others see of a dig.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cracks {
    pub(crate) at: IVec3,
    pub(crate) tenths: u8,
}

#[derive(Clone, Copy, Debug)]
struct Dig {
    at: IVec3,
    since: Tick,
}

impl Dig {
    fn progress(self, now: Tick, rate: f32) -> f32 {
        rate * (now - self.since + 1) as f32
    }
}

impl Digging {
    pub(crate) fn start(&mut self, now: Tick, at: IVec3, rate: f32) -> bool {
        if rate >= 1.0 {
            return self.breaks.spend(now, 1.0);
        }
        (self.target, self.swings, self.rate) = (Some(Dig { at, since: now }), 0, Some(rate));
        false
    }

    pub(crate) fn swing(&mut self) {
        self.swings += 1;
    }

    pub(crate) fn abort(&mut self, now: Tick) {
        if let Some(target) = &mut self.target {
            target.since = now;
        }
        (self.swings, self.rate) = (0, None);
    }

    pub(crate) fn finish(&mut self, now: Tick, at: IVec3, rate: f32) -> bool {
        let Some(dig) = self.target.filter(|dig| dig.at == at) else { return false };
        let needed = ((NEARLY / rate).ceil() as u64).saturating_sub(1);
        // After a stall, whole digs arrive at once. They took time that nothing else has used.
        let earliest = self.free_since.max(now.saturating_sub(LAG_TICKS));
        let began = if self.swings > needed { dig.since.min(earliest) } else { dig.since };
        self.abort(now);
        if now - began < needed {
            self.pending.get_or_insert(dig);
            return false;
        }
        self.free_since = now.min(self.free_since.max(began) + needed + 1);
        self.pending.take_if(|pending| pending.at == at);
        self.breaks.spend(now, 1.0)
    }

    pub(crate) fn cracks(&self, now: Tick) -> Option<Cracks> {
        let (dig, rate) = self.target.zip(self.rate)?;
        Some(Cracks { at: dig.at, tenths: (dig.progress(now, rate).min(1.0) * 10.0) as u8 })
    }

    /// The block that will break when its time is up.
    pub(crate) fn pending(&self) -> Option<IVec3> {
        self.pending.map(|dig| dig.at)
    }

    /// Goes on with the pending block, or gives it up if there is no rate for it any more.
    pub(crate) fn continue_pending(&mut self, now: Tick, rate: Option<f32>) -> bool {
        let done =
            self.pending.take_if(|dig| rate.is_none_or(|rate| dig.progress(now, rate) >= 1.0));
        if done.is_some_and(|done| self.target.is_some_and(|target| target.at == done.at)) {
            self.abort(now);
        }
        let breaks = done.is_some() && rate.is_some();
        if breaks {
            self.free_since = now;
        }
        breaks
    }
}

#[cfg(test)]
mod tests {
    use vestibule_api::{block, item};

    use super::*;

    const HAND: Digger =
        Digger { held: None, efficiency: 0.0, haste: 0, multiplier: 1.0, on_ground: true };
    const DIAMOND: Digger = Digger { held: Some(item!("diamond_pickaxe")), ..HAND };
    const AT: IVec3 = IVec3::ONE;

    fn ticks(digger: Digger, block: Block) -> Option<u32> {
        digger.rate(block).map(|rate| (1.0 / rate - 1e-3).ceil() as u32)
    }

    #[test]
    fn times_are_the_games() {
        let stone = block!("stone");
        assert_eq!(ticks(HAND, stone), Some(150));
        assert_eq!(ticks(DIAMOND, stone), Some(6));
        assert_eq!(ticks(DIAMOND, block!("dirt")), Some(15));
        assert_eq!(ticks(DIAMOND, block!("obsidian")), Some(188));
        assert_eq!(ticks(Digger { on_ground: false, ..DIAMOND }, stone), Some(29));
        assert_eq!(ticks(Digger { efficiency: 26.0, ..HAND }, stone), Some(150));
        assert_eq!(ticks(Digger { efficiency: 26.0, ..DIAMOND }, stone), Some(2));
        assert_eq!(ticks(Digger { efficiency: 26.0, haste: 2, ..DIAMOND }, stone), Some(1));
    }

    #[test]
    fn each_tool_is_fast_on_its_own_blocks() {
        let with = |item| Digger { held: Some(item), ..HAND };
        assert_eq!(ticks(HAND, block!("snow_block")), Some(20));
        assert_eq!(ticks(with(item!("iron_shovel")), block!("snow_block")), Some(1));
        assert_eq!(ticks(with(item!("iron_shovel")), block!("oak_log")), Some(60));
        assert_eq!(ticks(with(item!("stone_axe")), block!("oak_log")), Some(15));
        assert_eq!(ticks(with(item!("wooden_hoe")), block!("hay_block")), Some(8));
        assert_eq!(ticks(with(item!("iron_ingot")), block!("stone")), Some(150));
    }

    #[test]
    fn some_blocks_cannot_be_dug() {
        for block in [block!("bedrock"), block!("water"), Block::AIR] {
            assert_eq!(DIAMOND.rate(block), None);
        }
    }

    #[test]
    fn a_stop_at_seven_tenths_breaks_but_only_once() {
        let mut digging = Digging::default();
        assert!(!digging.start(100, AT, 0.125));
        assert!(!digging.finish(105, IVec3::ZERO, 0.125));
        assert!(digging.finish(105, AT, 0.125));
        assert!(!digging.finish(105, AT, 0.125));
    }

    #[test]
    fn an_early_stop_breaks_when_the_time_is_up() {
        let mut digging = Digging::default();
        digging.start(100, AT, 0.125);
        assert!(!digging.finish(101, AT, 0.125));
        assert_eq!(digging.pending(), Some(AT));
        let broke: Vec<_> =
            (102..120).filter(|now| digging.continue_pending(*now, Some(0.125))).collect();
        assert_eq!(broke, [107]);
    }

    #[test]
    fn an_abort_loses_the_progress_and_keeps_the_target() {
        let mut digging = Digging::default();
        digging.start(0, AT, 0.125);
        digging.abort(50);
        assert!(!digging.finish(51, AT, 0.125));
        assert!(digging.finish(60, AT, 0.125));
    }

    /// A whole dig of eight ticks that arrives in one.
    fn bunched(digging: &mut Digging, now: Tick) -> bool {
        digging.start(now, AT, 0.125);
        (0..8).for_each(|_| digging.swing());
        digging.finish(now, AT, 0.125)
    }

    #[test]
    fn digs_that_a_stall_has_bunched_all_break() {
        let mut digging = Digging::default();
        assert!((1..20).all(|stall| (0..5).all(|_| bunched(&mut digging, 40 * stall))));
    }

    #[test]
    fn bunching_digs_gains_no_time() {
        let mut digging = Digging::default();
        let broken = (1000..1600).filter(|now| bunched(&mut digging, *now)).count() as u64;
        assert!(broken <= (600 + LAG_TICKS) / 5, "{broken}");
    }

    #[test]
    fn instant_breaks_come_one_a_tick() {
        let mut digging = Digging::default();
        assert!((0..500).all(|now| digging.start(now, AT, 1.0)));
        assert!(!(0..500).all(|_| digging.start(500, AT, 1.0)));
    }
}
