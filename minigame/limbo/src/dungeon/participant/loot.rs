use super::rewards;
use crate::dungeon::{Cx, EnemyState, Hero, Scenario, Tier};
use crate::journey::{Journey, tally};
use crate::prelude::*;

const NEAR: Pull = Pull { radius: 2.5, drift_range: 0.0, drift_speed: 0.0 };

/// What drops for one player. Whatever they pick up is stored at once.
pub(crate) struct Loot {
    scenario: Arc<Scenario>,
    player: Player,
    pub(super) pickups: Pickups<LootKind>,
    /// Those picked up in this run, by the enemy that drops them.
    materials: BTreeMap<String, u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LootKind {
    Heart,
    Memory,
    /// Of the enemy with this index in `Content::enemies`.
    Material(usize),
}

impl Loot {
    pub(super) fn new(scenario: &Arc<Scenario>, player: &Player) -> Self {
        let (pickups, materials) = Default::default();
        Self { scenario: Arc::clone(scenario), player: player.clone(), pickups, materials }
    }

    pub(crate) fn reward(&mut self, cx: &mut Cx, kill: &EnemyState, at: DVec3, rng: &mut Rng) {
        let EnemyState { enemy, tier, .. } = kill;
        if !self.scenario.is_training() {
            rewards::record_kill(cx, &self.scenario.zone, &self.player, enemy);
        }
        let is_earned = *tier != Tier::Minion && !self.scenario.is_training();
        let index = self.scenario.content.enemies.keys().position(|id| *id == enemy.id);
        if let Some((material, index)) = enemy.material.zip(index).filter(|_| is_earned) {
            self.pickups.spawn(cx.stage(), LootKind::Material(index), 1, material.into(), at);
        } else if rng.random_bool(*self.scenario.config.hero.heart_chance) {
            self.pickups.spawn(cx.stage(), LootKind::Heart, 1, item!("red_dye").into(), at);
        }
    }

    /// Returns whether the zone had one left to give.
    pub(super) fn drop_memory(&mut self, stage: &mut Stage, at: DVec3) -> bool {
        let remains = self.player.record::<Journey>().next_memory(&self.scenario.zone).is_some();
        if remains {
            let page = Item::new(item!("paper")).glint(true);
            self.pickups.spawn(stage, LootKind::Memory, 1, page, at);
            let motes = Particles::new(particle!("end_rod")).cloud(30, Vec3::new(0.3, 1.0, 0.3));
            stage.particles(at + DVec3::Y, motes);
        }
        remains
    }

    /// Returns what reaches the player. Outside a fight, everything flies to them.
    pub(super) fn attract(&mut self, stage: &mut Stage, feet: DVec3, in_fight: bool) -> Vec<Found> {
        let pull = if in_fight { NEAR } else { Pull::IRRESISTIBLE };
        let arrived = self.pickups.attract(stage, &[Target { id: (), feet }], |(), _| pull);
        arrived.into_iter().map(|((), kind, count)| (kind, count)).collect()
    }

    /// `is_quiet` leaves out a memory's title, which would cover the colour as it spreads.
    pub(super) fn pick_up(&mut self, cx: &mut Cx, hero: &mut Hero, found: Found, is_quiet: bool) {
        cx.screen(&self.player).sound(Sound::new(sound!("entity.item.pickup")).volume(0.6));
        let heals = *self.scenario.config.hero.heart_heals;
        match found {
            (LootKind::Heart, count) => hero.heal(cx.stage(), heals * count as f64),
            (LootKind::Memory, _) => self.store_memory(cx, is_quiet),
            (LootKind::Material(index), count) => self.store_material(cx, index, count as u32),
        }
    }

    /// A sidebar line for each material picked up.
    pub(super) fn summary(&self) -> Vec<Text> {
        let name = |id| self.scenario.content.enemy(id).material_name();
        let line = |id, count: u32| tr!("limbo.hud.haul", material = name(id), count = count);
        self.materials.iter().map(|(id, count)| line(id, *count)).collect()
    }

    fn store_material(&mut self, cx: &mut Cx, index: usize, count: u32) {
        let Some(enemy) = self.scenario.content.enemies.values().nth(index) else { return };
        tally(&mut self.materials, &enemy.id, count);
        let add = |journey: &mut Journey| tally(&mut journey.materials, &enemy.id, count);
        let total = self.player.update(|ledger| add(ledger.record()));
        let found = tr!("limbo.dungeon.found", material = enemy.material_name(), total = total);
        cx.screen(&self.player).notice(found);
    }

    fn store_memory(&self, cx: &mut Cx, is_quiet: bool) {
        let zone = &self.scenario.zone;
        let Some(age) = self.player.record::<Journey>().next_memory(zone) else { return };
        self.player.update(|ledger| ledger.record::<Journey>().progress(zone).memories.insert(age));
        let mut screen = cx.screen(&self.player);
        screen.message(tr!("limbo.dungeon.memory", age = age, memory = zone.memory(age)));
        screen.sound(Sound::new(sound!("block.amethyst_block.chime")).volume(2.0).pitch(0.7));
        if !is_quiet {
            screen.title(Title::new("").subtitle(tr!("limbo.dungeon.remembered")));
        }
    }
}

/// A kind of loot, and how much of it.
type Found = (LootKind, u64);
