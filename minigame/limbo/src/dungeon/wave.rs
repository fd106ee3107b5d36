//! The colour that spreads from a zone's boss.
//!
//! The front moves a ring at a time, and sends only the blocks in that ring. Fog and sky belong
//! to whole chunks, so those are sent again, once, when the player's own room has turned.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use vestibule_api::glam::{DVec2, DVec3, IVec2, IVec3, Vec3, Vec3Swizzles};
use vestibule_api::{
    BiomeId, Block, Context, Look, Particles, Scene, Sound, Stage, particle, sound,
};
use vestibule_combat::{Area, horizontal};

use super::{Dungeon, Trip};
use crate::Config;
use crate::level::middle;
use crate::scenery::above;

/// In blocks a tick: slow enough to watch nearby, and quicker where the fog hides it.
const FIRST_SPEED: f64 = 0.25;
const ACCELERATION: f64 = 0.008;
const SKY_TURNS_AT: f64 = 20.0;
/// From the middle of a chunk to its corner.
const CHUNK_REACH: f64 = 11.4;

pub(super) struct Wave {
    origin: DVec2,
    radius: f64,
    speed: f64,
    restored: Scene,
    /// The chunks that the front has yet to reach, the nearest last.
    ahead: Vec<IVec2>,
    /// The blocks that will change in the others, by their distance.
    rings: BTreeMap<u32, Vec<(IVec3, Block)>>,
}

impl Wave {
    pub(super) fn new(trip: &Trip, config: &Arc<Config>, origin: DVec2) -> Self {
        let mut ahead: Vec<_> = trip.scenery.chunks().collect();
        ahead.sort_by_key(|chunk| Reverse(distance(origin, *chunk) as u32));
        let (restored, rings) = (trip.scene(config, true), BTreeMap::new());
        Self { origin, radius: 0.0, speed: FIRST_SPEED, restored, ahead, rings }
    }

    /// Returns whether any grey is left.
    fn advance(&mut self, stage: &mut Stage) -> bool {
        self.speed += ACCELERATION;
        self.radius += self.speed;
        let (origin, reach) = (self.origin, self.radius + CHUNK_REACH);
        while let Some(chunk) = self.ahead.pop_if(|chunk| distance(origin, *chunk) <= reach) {
            self.survey(stage.scene(), chunk);
        }
        while let Some(ring) =
            self.rings.first_entry().filter(|r| f64::from(*r.key()) < self.radius)
        {
            ring.remove().into_iter().for_each(|(at, block)| stage.set_block(at, block));
        }
        !self.ahead.is_empty() || !self.rings.is_empty()
    }

    fn survey(&mut self, grey: &Scene, position: IVec2) {
        let (grey, restored) = (grey.generate(position), self.restored.generate(position));
        for column in grey.columns().map(IVec2::from) {
            let blocks =
                (0..=grey.max().y).map(|y| above(column, y)).map(|at| (at, restored.get(at)));
            let mut changes = blocks.filter(|(at, block)| grey.get(*at) != *block).peekable();
            if changes.peek().is_some() {
                let ring = middle(column).distance(self.origin) as u32;
                self.rings.entry(ring).or_default().extend(changes);
            }
        }
    }
}

fn distance(origin: DVec2, chunk: IVec2) -> f64 {
    origin.distance((chunk * 16 + 8).as_dvec2())
}

impl Dungeon {
    pub(super) fn spread_colour(&mut self, cx: &mut Context<Self>) {
        let Some(wave) = &mut self.wave else { return };
        let goes_on = wave.advance(cx.stage());
        if wave.radius < SKY_TURNS_AT && cx.ticks().is_multiple_of(3) {
            let dust = Particles::new(particle!("dust")).color(self.trip.zone.color).size(2.0);
            let dust = dust.cloud(2, Vec3::new(0.3, 0.8, 0.3));
            for place in Area::circle(wave.origin, wave.radius).outline(3.0) {
                cx.stage().particles(horizontal(place).with_y(self.hero.feet.y) + DVec3::Y, dust);
            }
            let chime = Sound::new(sound!("block.note_block.chime")).volume(0.5);
            cx.screen(&self.player).sound(chime.pitch(0.5 + (wave.radius / SKY_TURNS_AT) as f32));
        }
        let has_passed = wave.radius > SKY_TURNS_AT.max(self.hero.feet.xz().distance(wave.origin));
        if !self.in_colour && (has_passed || !goes_on) {
            self.in_colour = true;
            self.reopen_memories();
            cx.screen(&self.player).sound(self.trip.zone.look.sound);
            if let Some(avatar) = cx.stage().avatar_mut(&self.player) {
                avatar.set_look(Some(Arc::new(Sky(self.trip.zone.restored_biome))));
            }
        }
        self.wave.take_if(|_| !goes_on);
    }
}

/// Leaves the blocks as they are.
struct Sky(BiomeId);

impl Look for Sky {
    fn block(&self, _: IVec3, actual: Block) -> Block {
        actual
    }

    fn biome(&self, _: i32, _: i32, _: BiomeId) -> BiomeId {
        self.0
    }
}
