//! The ground around a pit: two flights of stairs down its sides, a yard, and cliffs cut in
//! benches up to a wooded plateau.

use super::pit::{Pit, pick};
use super::props;
use crate::prelude::*;

const STAIR_WIDTH: i32 = 2;
/// From the pit to the foot of the cliffs, at the least.
const YARD_WIDTH: f64 = 8.0;
const BENCHES: i32 = 3;
const BENCH_WIDTH: f64 = 3.0;
/// Too high to jump, even from a barrel.
const BENCH_HEIGHT: i32 = 4;
const PLATEAU: i32 = Pit::TOP + BENCHES * BENCH_HEIGHT;

/// The bands of rock in the cliffs, from the yard up.
const STRATA: [Block; 7] = [
    block!("tuff"),
    block!("stone"),
    block!("andesite"),
    block!("granite"),
    block!("dripstone_block"),
    block!("stone"),
    block!("calcite"),
];
const YARD: &[(Block, u32)] =
    &[(block!("packed_mud"), 6), (block!("coarse_dirt"), 3), (block!("gravel"), 1)];
const LEDGE: &[(Block, u32)] =
    &[(block!("moss_block"), 3), (block!("grass_block"), 4), (block!("mossy_cobblestone"), 1)];
const PLANTS: &[(Block, u32)] = &[
    (Block::AIR, 30),
    (block!("short_grass"), 7),
    (block!("fern"), 3),
    (block!("azalea"), 1),
    (block!("oxeye_daisy"), 1),
];

/// The dimension and biome that every mine stands in.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    dimension: DimensionId,
    biome: BiomeId,
}

impl Site {
    pub(crate) fn declare(setup: &mut Setup<'_, impl Module>) -> Self {
        // Bright enough to tell ores apart in a tunnel, and dim enough for the lamps to matter.
        let dimension = Dimension::new("mine", 64, Sky::Day).ambient_light(0.3);
        let biome = Biome::new("quarry", Color::hex(0x7fb2ff), Color::hex(0xdce8f5));
        Self { dimension: setup.dimension(dimension), biome: setup.biome(biome) }
    }

    pub(super) fn scene(self, pit: Pit) -> Scene {
        // From one side of the yard, the plateau on the other must be in sight.
        let view_distance = (pit.max.x - pit.min.x) / 16 + 4;
        Scene::new(self.dimension, self.biome, Quarry { pit }, Pit::SPAWN)
            .view_distance(view_distance as u8)
    }
}

struct Quarry {
    pit: Pit,
}

impl Terrain for Quarry {
    fn generate(&self, chunk: &mut Chunk) {
        chunk.fill(chunk.min(), chunk.max().with_y(Pit::TOP), block!("stone"));
        for (x, z) in chunk.columns() {
            self.column(chunk, IVec3::new(x, Pit::TOP, z));
        }
        props::furnish(chunk, &self.pit);
        for root in props::tree_sites(chunk) {
            if self.bench(root) == BENCHES {
                props::spruce(chunk, root.with_y(PLATEAU + 1));
            }
        }
    }
}

/// Each of these draws the column whose block at the level of the yard is `top`.
impl Quarry {
    fn column(&self, chunk: &mut Chunk, top: IVec3) {
        match self.pit.distance(top.x, top.z) {
            IVec2::ZERO => self.ore(chunk, top),
            IVec2 { x: ..=STAIR_WIDTH, y: 0 } => self.stairs(chunk, top),
            IVec2 { x, y } if x <= STAIR_WIDTH + 1 && y <= 1 => self.lining(chunk, top),
            _ => match self.bench(top) {
                0 => chunk.set(top, pick(YARD, 0, top)),
                bench => cliff(chunk, top, bench),
            },
        }
    }

    fn ore(&self, chunk: &mut Chunk, top: IVec3) {
        chunk.set(top.with_y(self.pit.floor()), block!("bedrock"));
        for at in (self.pit.min.y..=Pit::TOP).map(|y| top.with_y(y)) {
            chunk.set(at, self.pit.ore_at(at).block);
        }
    }

    /// The east flight climbs to the north and the west one to the south.
    fn stairs(&self, chunk: &mut Chunk, top: IVec3) {
        let (steps_down, uphill) = if top.x > 0 {
            (top.z - self.pit.min.z, "north")
        } else {
            (self.pit.max.z - top.z, "south")
        };
        let tread = top.with_y((Pit::TOP - steps_down).max(self.pit.floor()));
        chunk.fill(tread, top, Block::AIR);
        chunk.fill(top.with_y(self.pit.floor()), tread, block!("stone_bricks"));
        if tread.y > self.pit.floor() {
            chunk.set(tread, props::with_state(block!("stone_brick_stairs"), "facing", uphill));
        }
    }

    /// Masonry between timber props, so that nobody takes the wall for ore.
    fn lining(&self, chunk: &mut Chunk, top: IVec3) {
        let is_prop = (top.x + top.z).rem_euclid(4) == 0;
        for y in self.pit.floor()..Pit::TOP {
            let block = match (is_prop, (Pit::TOP - y) % 5) {
                (true, 3) => block!("ochre_froglight"),
                (true, _) => block!("stripped_spruce_log"),
                (false, _) => block!("deepslate_bricks"),
            };
            chunk.set(top.with_y(y), block);
        }
        chunk.set(top, block!("spruce_planks"));
    }

    /// 0 in the yard, up to [`BENCHES`] on the plateau.
    fn bench(&self, at: IVec3) -> i32 {
        let distance = self.pit.distance(at.x, at.z).as_dvec2().length();
        let beyond_yard = distance - YARD_WIDTH - 2.5 * wave(at);
        ((beyond_yard / BENCH_WIDTH).ceil() as i32).clamp(0, BENCHES)
    }
}

fn cliff(chunk: &mut Chunk, foot: IVec3, bench: i32) {
    let crest = foot + IVec3::Y * bench * BENCH_HEIGHT;
    let fold = (3.0 * wave(foot)) as i32;
    for y in foot.y..crest.y {
        chunk.set(foot.with_y(y), STRATA[((y - foot.y + fold) / 2) as usize % STRATA.len()]);
    }
    let soil = if bench == BENCHES { block!("grass_block") } else { pick(LEDGE, 0, crest) };
    chunk.set(crest, soil);
    if soil != block!("mossy_cobblestone") {
        chunk.set(crest + IVec3::Y, pick(PLANTS, 0, crest + IVec3::Y));
    }
}

/// A gentle wave over the ground, from 0 to 1.
fn wave(at: IVec3) -> f64 {
    let (x, z) = (f64::from(at.x), f64::from(at.z));
    0.5 + 0.25 * ((0.37 * x + 0.11 * z).sin() + (0.29 * z - 0.13 * x + 1.0).sin())
}
