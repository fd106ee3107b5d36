//! The blocks of the ground, and what grows on it. Nothing that grows is in anyone's way.

use vestibule_api::glam::{IVec2, IVec3};
use vestibule_api::{Block, Chunk, block};

use super::WorldRules;
use super::grid::hash;
use super::relief::{LOWEST_FLOOR, Relief};

/// Patches are where their noise is above this: about two fifths of the ground.
const PATCH_LEVEL: f32 = 0.15;
/// How far chance moves that level in each column, which frays the patches' edges.
const FRAYING: f32 = 0.16;

pub(super) fn lay(chunk: &mut Chunk, relief: &Relief, rules: &WorldRules, seed: u64) {
    chunk.fill(chunk.min(), chunk.max().with_y(LOWEST_FLOOR - 2), rules.ground);
    for (x, z) in chunk.columns() {
        let column = IVec2::new(x, z);
        let [fray, growth, ..] = hash(seed, column).to_le_bytes();
        let patch = relief.patchiness(column) + (f32::from(fray) / 255.0 - 0.5) * FRAYING;
        let in_patch = patch > PATCH_LEVEL;
        let floor = IVec3::new(x, relief.floor(column), z);
        let block = if in_patch { rules.patches } else { rules.ground };
        chunk.fill(floor.with_y(LOWEST_FLOOR - 1), floor - IVec3::Y, block);
        if let Some(plant) = plant(in_patch, growth) {
            chunk.set(floor, plant);
        }
    }
}

fn plant(in_patch: bool, growth: u8) -> Option<Block> {
    match (in_patch, growth) {
        (false, 0..5) => Some(block!("warped_roots")),
        (false, 5..14) => Some(block!("nether_sprouts")),
        (true, 0..2) => Some(block!("dead_bush")),
        (true, 2) => Some(block!("closed_eyeblossom")),
        _ => None,
    }
}
