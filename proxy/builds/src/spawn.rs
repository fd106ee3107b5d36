//! Chooses where players appear in a build whose owner has not said.

use std::collections::BTreeMap;

use glam::{DVec3, IVec2, IVec3, Vec3Swizzles};
use vestibule_model::{Block, block};

use crate::bounds::Bounds;
use crate::grid::Grid;

/// Every column is searched this far from the wanted place.
const NEAR: i32 = 16;
/// Further off, this many along each side of the build are.
const SAMPLES: i32 = 48;

/// What can be walked into, but should not be appeared in.
const HAZARDS: [&str; 10] = [
    "cobweb",
    "end_gateway",
    "end_portal",
    "fire",
    "nether_portal",
    "powder_snow",
    "soul_fire",
    "sweet_berry_bush",
    "tripwire",
    "wither_rose",
];

pub(crate) fn choose(grid: &Grid, bounds: Bounds, origin: Option<IVec3>) -> DVec3 {
    let (min, max) = (bounds.min.xz(), bounds.max.xz());
    let middle = min + (max - min) / 2;
    // Tools put the origin in a corner when nobody chose one.
    let origin = origin.filter(|at| {
        let at = at.xz();
        at.cmpge(min).all() && at.cmple(max).all() && !(at.cmpeq(min) | at.cmpeq(max)).all()
    });
    let centre = origin.map_or(middle, IVec3::xz);

    let step = (max - min) / SAMPLES + 1;
    let sampled = Vec::from_iter(columns(min, max, step).map(|at| places(grid, at, is_ground)));
    let height = origin.map_or_else(|| ground_level(&sampled, bounds.max.y), |at| at.y.into());
    let wanted = DVec3::new(f64::from(centre.x) + 0.5, height, f64::from(centre.y) + 0.5);

    let near = columns((centre - NEAR).max(min), (centre + NEAR).min(max), IVec2::ONE);
    let near = near.flat_map(|at| places(grid, at, is_ground));
    let on_anything = || {
        let floors = grid.find(|block| top(block).is_some()).take(SAMPLES.pow(2) as usize);
        nearest(wanted, floors.flat_map(|(at, _)| places(grid, at.xz(), |_| true)))
    };
    nearest(wanted, near.chain(sampled.into_iter().flatten()))
        .or_else(on_anything)
        .unwrap_or(wanted.with_y(f64::from(bounds.max.y + 1)))
}

fn nearest(wanted: DVec3, places: impl Iterator<Item = DVec3>) -> Option<DVec3> {
    places.min_by(|a, b| a.distance_squared(wanted).total_cmp(&b.distance_squared(wanted)))
}

fn columns(min: IVec2, max: IVec2, step: IVec2) -> impl Iterator<Item = IVec2> {
    let row = move |z| (min.x..=max.x).step_by(step.x as usize).map(move |x| IVec2::new(x, z));
    (min.y..=max.y).step_by(step.y as usize).flat_map(row)
}

/// The height at which most columns can last be stood on. The top of the highest layer does not
/// count, since that is the roof of a closed room.
fn ground_level(columns: &[Vec<DVec3>], max_y: i32) -> f64 {
    let mut counts = BTreeMap::<i32, usize>::new();
    for column in columns {
        if let Some(y) = column.iter().map(|place| place.y.floor() as i32).rfind(|y| *y <= max_y) {
            *counts.entry(y).or_default() += 1;
        }
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map_or(max_y + 1, |(y, _)| y).into()
}

/// Where a player can stand in a column, from the bottom.
fn places(grid: &Grid, column: IVec2, is_floor: fn(Block) -> bool) -> Vec<DVec3> {
    let at = |y| IVec3::new(column.x, y, column.y);
    let heights = grid.chunk(column >> 4).flat_map(|(bottom, _)| bottom..bottom + 16);
    let place = |y| {
        let floor = grid.block(at(y));
        let top = top(floor)?;
        let is_free = (1..=2).all(|rise| is_clear(grid.block(at(y + rise))));
        (is_free && is_floor(floor)).then(|| at(y).as_dvec3() + DVec3::new(0.5, top, 0.5))
    };
    heights.filter_map(place).collect()
}

/// Not the top of a tree, nor of the barriers around a lobby.
pub(crate) fn is_ground(block: Block) -> bool {
    !block.name().ends_with("_leaves") && !matches!(block.name(), "barrier" | "magma_block")
}

/// How far up its own space a block is stood on, if it can be.
pub(crate) fn top(block: Block) -> Option<f64> {
    if block.is_cube() || block.is_air() {
        return block.is_cube().then_some(1.0);
    }
    let own_top = || block.collision(IVec3::ZERO).map(|part| part.max.y).reduce(f64::max);
    match block.name().rsplit('_').next()? {
        "slab" if block.property("type") == Some("bottom") => (!block.holds_fluid()).then_some(0.5),
        "slab" | "stairs" => Some(1.0),
        "path" | "farmland" => Some(15.0 / 16.0),
        "block" if block == block!("honey_block") => Some(15.0 / 16.0),
        "trapdoor" if block.property("open") == Some("false") => {
            own_top().filter(|_| !block.holds_fluid())
        }
        "snow" => own_top(),
        "sand" | "mud" => Some(14.0 / 16.0),
        "carpet" => Some(1.0 / 16.0),
        _ => None,
    }
}

pub(crate) fn is_clear(block: Block) -> bool {
    let name = block.name();
    let is_deep_snow = name == "snow" && block != block!("snow");
    let is_trap = HAZARDS.contains(&name) || name.ends_with("_pressure_plate");
    block.is_air() || !(block.is_solid() || block.holds_fluid() || is_deep_snow || is_trap)
}
