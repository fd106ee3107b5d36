//! What is settled before a player sets out: the zone, the level, and how it looks.

use std::sync::Arc;
use std::time::SystemTime;

use vestibule_api::rand::SeedableRng;
use vestibule_api::rand::seq::SliceRandom;
use vestibule_api::{Chunk, Rng, Scene, Text, tr};

use crate::Config;
use crate::config::LevelRules;
use crate::content::Zone;
use crate::journey::Progress;
use crate::level::Level;
use crate::scenery::{Paint, Scenery};

/// In chunks. The fog hides whatever is further.
const VIEW_DISTANCE: u8 = 5;

#[derive(Clone)]
pub(crate) struct Trip {
    pub(crate) zone: Arc<Zone>,
    /// From 1.
    pub(crate) number: u32,
    /// Whether the player had cleared the zone before.
    pub(crate) restored: bool,
    pub(crate) rotated: Option<Rotated>,
    pub(crate) scenery: Arc<Scenery>,
}

impl Trip {
    pub(crate) fn new(zone: &Arc<Zone>, number: u32, restored: bool, seed: u64) -> Self {
        let scenery = Scenery::new(Level::new(zone, number, seed), &zone.landscape);
        Self { zone: Arc::clone(zone), number, restored, rotated: None, scenery: Arc::new(scenery) }
    }

    pub(crate) fn level(&self) -> &Level {
        &self.scenery.level
    }

    pub(crate) fn scene(&self, config: &Arc<Config>, in_colour: bool) -> Scene {
        let (trip, config) = (self.clone(), Arc::clone(config));
        let terrain = move |chunk: &mut Chunk| {
            let restored = in_colour.then_some(&trip.zone.blocks);
            trip.scenery.draw(chunk, Paint { grey: &config.grey.blocks, restored });
        };
        let spawn = self.level().rooms[0].heart();
        Scene::new(self.zone.dimension, self.zone.biome(in_colour), terrain, spawn)
            .view_distance(VIEW_DISTANCE)
    }

    /// Where nothing is won or lost.
    pub(super) fn is_training(&self) -> bool {
        self.restored && !self.zone.lessons.is_empty()
    }

    pub(super) fn caption(&self) -> Text {
        match self.is_training() {
            true => tr!("limbo.dungeon.training"),
            false => tr!("limbo.dungeon.level", level = self.number),
        }
    }

    /// What enemies' health is multiplied by.
    pub(super) fn toughness(&self, rules: &LevelRules) -> f64 {
        let deeper = if self.is_training() { 0 } else { self.number.min(*rules.hardest) - 1 };
        *self.zone.strength * (1.0 + *rules.growth * f64::from(deeper))
    }

    /// What their damage is multiplied by.
    pub(super) fn ferocity(&self, rules: &LevelRules) -> f64 {
        1.0 + (self.toughness(rules) - 1.0) * *rules.damage_share
    }
}

/// What a rotating zone holds for now.
#[derive(Clone)]
pub(crate) struct Rotated {
    /// Since 1970.
    pub(crate) hour: u64,
    /// The hour in which this period began.
    began: u64,
    pub(crate) hours_left: u64,
    /// In the order of the rooms, and round again if there are more rooms.
    pub(crate) bosses: Vec<String>,
    pub(crate) reward: Option<String>,
}

impl Rotated {
    pub(crate) fn at(zone: &Zone, now: SystemTime) -> Option<Self> {
        let rotation = zone.rotation.as_ref()?;
        let hour = now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs() / 3600;
        let (period, hours) = rotation.period(hour);
        let mut bosses: Vec<_> = rotation.bosses.iter().map(|boss| boss.to_string()).collect();
        bosses.shuffle(&mut Rng::seed_from_u64(period));
        bosses.truncate(zone.plan.fights().max(1));
        let nth = (period as usize).checked_rem(zone.rewards.len());
        let reward = nth.map(|nth| zone.rewards[nth].to_string());
        Some(Self { hour, began: hours.start, hours_left: hours.end - hour, bosses, reward })
    }

    /// Whether this period's reward is still to be won.
    pub(crate) fn is_unclaimed(&self, progress: &Progress) -> bool {
        progress.rewarded_hour.is_none_or(|hour| hour < self.began)
    }
}
