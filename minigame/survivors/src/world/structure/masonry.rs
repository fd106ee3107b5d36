//! Towers and walls. Each shape is only a height for every column, so the blocks that a player
//! sees and the ground that a mob climbs come from the same function.

use std::f32::consts::TAU;

use super::Structure;
use crate::prelude::*;
use crate::world::grid::hash;
use crate::world::heightmap::Heightmap;
use crate::world::{Land, Site};

pub(in crate::world) const EXTENT: i32 = 13;

/// The top of a column of masonry, by its offset from the middle.
type Plan = fn(IVec2) -> Option<Top>;

#[derive(Clone, Copy)]
struct Top {
    height: i32,
    /// Whether its top block is a light.
    lit: bool,
}

/// The height of the feet of someone who stands on the masonry in `column`, if there is any.
pub(in crate::world) fn top(heightmap: &Heightmap, site: Site, column: IVec2) -> Option<i32> {
    top_at(heightmap, site, column).map(|top| top.height)
}

pub(super) fn build(chunk: &mut Chunk, land: &Land, site: Site) {
    let palette = land.realm.palette();
    for column in chunk.columns().map(IVec2::from) {
        let Some(Top { height, lit }) = top_at(&land.heightmap, site, column) else {
            continue;
        };
        let wear = hash(site.seed, column);
        for y in land.heightmap.floor(column) - 1..height {
            let block = match height - y {
                1 if lit => palette.light,
                1 => palette.trim,
                _ if (wear >> y) & 3 == 0 => palette.worn,
                _ => palette.brick,
            };
            chunk.set(IVec3::new(column.x, y, column.y), block);
        }
    }
}

/// Its height counts from the bottom of the world. A tower is level; a wall follows the hills.
fn top_at(heightmap: &Heightmap, site: Site, column: IVec2) -> Option<Top> {
    let (shapes, base): ([Plan; 3], _) = match site.structure {
        Structure::Tower => ([keep, ziggurat, beacon], site.column),
        _ => ([rampart, corner, henge], column),
    };
    let turn = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y][(site.seed >> 20) as usize % 4];
    let top = site.pick(&shapes)(turn.rotate(column - site.column))?;
    Some(Top { height: heightmap.floor(base) + top.height, ..top })
}

/// Round, with battlements, and a stair that winds once about it.
fn keep(at: IVec2) -> Option<Top> {
    const ROOF: i32 = 12;
    let turn = at.as_vec2().to_angle().rem_euclid(TAU) / TAU;
    match distance(at) {
        0..=3 => plain(ROOF),
        4 if turn > 0.85 => plain(ROOF),
        4 if at.x == 0 || at.y == 0 => lit(ROOF + 3),
        4 => plain(ROOF + 1 + (turn * 16.0) as i32 % 2),
        5..=6 => plain((turn * (ROOF + 4) as f32) as i32 - 3),
        _ => None,
    }
}

/// Square terraces, with a stair up each face.
fn ziggurat(at: IVec2) -> Option<Top> {
    let (near, far) = (at.abs().min_element(), at.abs().max_element());
    let terrace = 9 - far / 3 * 3;
    match far {
        ..=12 if near <= 1 => plain((11 - far).min(9)),
        2 | 5 | 8 if near == far => lit(terrace + 2),
        ..=8 => plain(terrace),
        _ => None,
    }
}

/// A slim shaft with a light on each corner, and stepping stones to leap up by.
fn beacon(at: IVec2) -> Option<Top> {
    const STONES: [[i32; 2]; 6] = [[8, 0], [6, 4], [2, 6], [-2, 6], [-5, 3], [-5, -1]];
    if at.abs().max_element() <= 2 {
        return if at.abs() == IVec2::splat(2) { lit(15) } else { plain(12) };
    }
    let on = |corner: &[i32; 2]| matches!((at - IVec2::from(*corner)).to_array(), [0..2, 0..2]);
    plain(STONES.iter().position(on)? as i32 * 2 + 1)
}

/// Straight, with a gateway in the middle, and crumbling into steps at both ends.
fn rampart(at: IVec2) -> Option<Top> {
    match (at.x.abs(), at.y.abs()) {
        (2, 0..=1) => lit(8),
        (3, 0..=1) => plain(7),
        (along @ 4..=EXTENT, across @ 0..=1) => plain(ruined(along, across)),
        _ => None,
    }
}

/// What is left of a fort: two walls that meet in a turret.
fn corner(at: IVec2) -> Option<Top> {
    let from_turret = at + 4;
    match (from_turret.max_element(), from_turret.abs().min_element()) {
        _ if from_turret.abs() == IVec2::splat(2) => lit(9),
        _ if from_turret.abs().max_element() <= 2 => plain(7),
        (along @ 3..=EXTENT, across @ 0..=1) => plain(ruined(along, across)),
        _ => None,
    }
}

/// A ring of slabs, with gaps to run through.
fn henge(at: IVec2) -> Option<Top> {
    let sector = (at.as_vec2().to_angle().rem_euclid(TAU) / TAU * 16.0) as i32;
    match (distance(at), sector % 4) {
        (9, 0) => lit(6),
        (10, 0) => plain(6),
        (9..=10, 2) => plain(4),
        _ => None,
    }
}

fn ruined(along: i32, across: i32) -> i32 {
    (4 + across * (along % 2)).min(EXTENT + 1 - along)
}

fn distance(at: IVec2) -> i32 {
    at.as_vec2().length().round() as i32
}

fn plain(height: i32) -> Option<Top> {
    Some(Top { height, lit: false })
}

fn lit(height: i32) -> Option<Top> {
    Some(Top { height, lit: true })
}
