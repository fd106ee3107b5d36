//! What is left of Limbo's buildings. Nothing taller than a lantern stands between the spawn and
//! the exhibits.

use std::f64::consts::{PI, TAU};

use vestibule_api::glam::ivec3;

use super::layout::{FLOOR, HubLayout, on_circle};
use crate::prelude::*;
use crate::terrain::{chance, one_of};

const COLUMN_SPACING: f64 = 7.0;

const MASONRY: [Block; 4] = [
    block!("stone_bricks"),
    block!("cracked_stone_bricks"),
    block!("tuff_bricks"),
    block!("cracked_stone_bricks"),
];
const RUBBLE: [Block; 5] = [
    block!("stone_bricks"),
    block!("cracked_stone_bricks"),
    block!("stone_brick_slab"),
    block!("cobblestone_slab"),
    Block::AIR,
];

pub(super) fn scatter(chunk: &mut Chunk, layout: &HubLayout) {
    let rim = layout.radius - 1.5;
    parapet(chunk, rim);
    let columns = (TAU * rim / COLUMN_SPACING) as u32;
    for index in 0..columns {
        column(chunk, on_circle(rim, TAU * (f64::from(index) + 0.5) / f64::from(columns)));
    }
    for pair in layout.spots.windows(2) {
        let between = (pair[0].foot + pair[1].foot) / 3;
        chunk.set(between.with_y(FLOOR), block!("chiseled_deepslate"));
        chunk.set(between.with_y(FLOOR + 1), block!("soul_lantern"));
    }
    grove(chunk, layout.radius);
}

/// A low wall, with gaps.
fn parapet(chunk: &mut Chunk, radius: f64) {
    for at in chunk.columns().map(|(x, z)| ivec3(x, FLOOR + 1, z)) {
        if (at.with_y(0).as_dvec3().length() - radius).abs() < 0.5 {
            chunk.set(at, *one_of(&RUBBLE, at));
        }
    }
}

/// Whole and bearing a lantern, or broken off.
fn column(chunk: &mut Chunk, foot: IVec3) {
    const WHOLE: i32 = 6;
    let height = (2 + (chance(foot) * 7.0) as i32).min(WHOLE);
    for at in (0..height).map(|rise| foot + IVec3::Y * rise) {
        chunk.set(at, *one_of(&MASONRY, at));
    }
    chunk.set(foot, block!("chiseled_stone_bricks"));
    let top = foot + IVec3::Y * height;
    if height == WHOLE {
        chunk.set(top, block!("chiseled_stone_bricks"));
        chunk.set(top + IVec3::Y, block!("soul_lantern"));
    } else {
        chunk.set(top, block!("stone_brick_slab"));
    }
}

/// Behind the spawn: the arch that leads nowhere, between two pale trees.
fn grove(chunk: &mut Chunk, radius: f64) {
    let distance = radius * 0.6;
    broken_arch(chunk, on_circle(distance, PI));
    for angle in [PI - 0.3, PI + 0.3] {
        pale_tree(chunk, on_circle(distance + 4.0, angle));
    }
}

fn broken_arch(chunk: &mut Chunk, foot: IVec3) {
    let standing = (0..6).map(|y| (-2, y)).chain([(-1, 5), (-1, 6), (0, 6), (1, 6)]);
    for (x, y) in standing.chain((0..3).map(|y| (2, y))) {
        let at = foot + ivec3(x, y, 0);
        chunk.set(at, *one_of(&MASONRY, at));
    }
    chunk.set(foot + ivec3(2, 3, 0), block!("soul_lantern"));
    chunk.set(foot + ivec3(1, 0, 1), block!("stone_brick_slab"));
    chunk.fill(foot + ivec3(0, 4, 0), foot + ivec3(0, 5, 0), block!("iron_chain"));
}

fn pale_tree(chunk: &mut Chunk, root: IVec3) {
    let crown = root + IVec3::Y * 5;
    for offset in (0..7 * 7 * 3).map(|n| ivec3(n % 7 - 3, n / 49, n / 7 % 7 - 3)) {
        let at = crown + offset;
        if (offset.length_squared() as f64) < 6.0 + 5.0 * chance(at) {
            chunk.set(at, block!("pale_oak_leaves"));
            if offset.y == 0 && chance(at - IVec3::Y) < 0.3 {
                chunk.set(at - IVec3::Y, block!("pale_hanging_moss"));
            }
        }
    }
    chunk.fill(root, crown, block!("pale_oak_log"));
}
