//! The blocks of the ground, and what grows on it. Nothing that grows is in anyone's way.

use super::grid::hash;
use super::heightmap::LOWEST_FLOOR;
use super::{Land, Realm, arena};
use crate::prelude::*;

/// Patches are where their noise is above this: about two fifths of the ground.
const PATCH_LEVEL: f32 = 0.15;
/// How far chance moves that level in each column, which frays the patches' edges.
const FRAYING: f32 = 0.16;

pub(super) fn lay(chunk: &mut Chunk, land: &Land, seed: u64) {
    let (heightmap, rules) = (&land.heightmap, &land.rules);
    chunk.fill(chunk.min(), chunk.max().with_y(LOWEST_FLOOR - 2), rules.ground);
    let mut patchiness = [[None; 8]; 8];
    for (x, z) in chunk.columns() {
        let column = IVec2::new(x, z);
        // Noise is the costliest part of a chunk. Four columns share a sample, which fraying hides.
        let sample = &mut patchiness[(z & 15) as usize / 2][(x & 15) as usize / 2];
        let depth = *sample.get_or_insert_with(|| heightmap.patchiness(column));
        let [fray, growth, ..] = hash(seed, column).to_le_bytes();
        let patch = depth + (f32::from(fray) / 255.0 - 0.5) * FRAYING;
        let in_patch = match land.realm {
            Realm::Arena => arena::is_on_disc(column),
            _ => patch > PATCH_LEVEL,
        };
        let floor = IVec3::new(x, heightmap.floor(column), z);
        let block = if in_patch { rules.patches } else { rules.ground };
        chunk.fill(floor.with_y(LOWEST_FLOOR - 1), floor - IVec3::Y, block);
        if let Some(plant) = plant(land.realm, in_patch, growth) {
            chunk.set(floor, plant);
        }
    }
}

fn plant(realm: Realm, in_patch: bool, growth: u8) -> Option<Block> {
    Some(match (realm, in_patch, growth) {
        (Realm::First, false, 0..5) => block!("warped_roots"),
        (Realm::First, false, 5..14) => block!("nether_sprouts"),
        (Realm::First, true, 0..2) => block!("dead_bush"),
        (Realm::First, true, 2) => block!("closed_eyeblossom"),
        (Realm::Second, true, 0..12) => block!("crimson_roots"),
        (Realm::Second, true, 12..14) => block!("crimson_fungus"),
        (Realm::Third, false, 0..2) => block!("allium"),
        (Realm::Third, false, 2..5) => block!("short_dry_grass"),
        _ => return None,
    })
}
