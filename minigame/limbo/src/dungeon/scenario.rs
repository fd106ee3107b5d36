use crate::config::Config;
use crate::content::{Content, RotationPeriod, Zone};
use crate::level::{Level, Room};
use crate::prelude::*;
use crate::terrain::{LevelTerrain, Palettes};

/// In chunks. The fog hides whatever is further.
const VIEW_DISTANCE: u8 = 5;

/// What is fixed when a dungeon opens: the rules, the zone, and the level with its blocks.
pub(crate) struct Scenario {
    pub(crate) config: Arc<Config>,
    pub(crate) content: Arc<Content>,
    pub(crate) zone: Arc<Zone>,
    /// The level's number, from 1.
    pub(crate) number: u32,
    /// Whether the leader had cleared the zone before.
    pub(crate) restored: bool,
    pub(crate) rotation: Option<RotationPeriod>,
    pub(crate) level: Arc<Level>,
    pub(crate) terrain: LevelTerrain,
}

impl Scenario {
    pub(crate) fn room(&self, index: usize) -> &Room {
        &self.level.rooms[index]
    }

    pub(crate) fn scene(self: &Arc<Self>, in_colour: bool) -> Scene {
        let (this, zone, spawn) = (Arc::clone(self), &self.zone, self.room(0).floor_centre());
        let terrain = move |chunk: &mut Chunk| {
            let restored = in_colour.then_some(&this.zone.blocks);
            this.terrain.draw(chunk, Palettes { grey: &this.config.grey.blocks, restored });
        };
        let biome = if in_colour { zone.restored_biome } else { zone.grey_biome };
        Scene::new(zone.dimension, biome, terrain, spawn).view_distance(VIEW_DISTANCE)
    }

    /// A cleared tutorial, where nothing is won or lost.
    pub(super) fn is_training(&self) -> bool {
        self.restored && !self.zone.lessons.is_empty()
    }

    pub(super) fn caption(&self) -> Text {
        match self.is_training() {
            true => tr!("limbo.dungeon.training"),
            false => tr!("limbo.dungeon.level", level = self.number),
        }
    }

    pub(super) fn enemy_health_factor(&self) -> f64 {
        let rules = &self.config.levels;
        let deeper = if self.is_training() { 0 } else { self.number.min(*rules.hardest) - 1 };
        *self.zone.strength * (1.0 + *rules.growth * f64::from(deeper))
    }

    pub(super) fn enemy_damage_factor(&self) -> f64 {
        1.0 + (self.enemy_health_factor() - 1.0) * *self.config.levels.damage_share
    }
}
