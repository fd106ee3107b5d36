//! Finds the places that a player can walk to, and back from.

use std::collections::{HashSet, VecDeque};

use glam::{DVec3, IVec3};
use vestibule_model::Block;

use crate::grid::Grid;
use crate::spawn::{is_clear, is_ground, top};

/// What a jump clears.
const MAX_RISE: f64 = 1.2;
const SIDES: [IVec3; 4] = [IVec3::Z, IVec3::X, IVec3::NEG_X, IVec3::NEG_Z];

/// Goes outwards from `start`. It passes through doors and over plates, but yields neither.
pub(crate) fn walk(
    grid: &Grid,
    start: DVec3,
    is_open: impl Fn(DVec3) -> bool,
) -> impl Iterator<Item = (DVec3, u32)> {
    // Someone who starts in the air falls, and one at an edge may have no floor under their middle.
    let foot = start.floor().as_ivec3();
    let columns = [IVec3::ZERO].into_iter().chain(SIDES).map(|side| foot + side);
    let below = |column: IVec3| (0..16).map(move |depth| column - IVec3::Y * depth);
    let first = columns.flat_map(below).find_map(|floor| Some((floor, feet_on(grid, floor)?)));
    let mut seen = HashSet::<IVec3>::from_iter(first.map(|(floor, _)| floor));
    let mut queue = VecDeque::from_iter(first.map(|(floor, feet)| (floor, feet, 0)));
    let reached = std::iter::from_fn(move || {
        let (floor, feet, steps) = queue.pop_front()?;
        for next in SIDES.into_iter().flat_map(|side| [0, 1, -1].map(|y| floor + side.with_y(y))) {
            let lower = if next.y < floor.y { next } else { floor };
            let can_jump = || next.y == floor.y || is_passable(grid.block(lower + IVec3::Y * 3));
            if !seen.contains(&next)
                && let Some(there) = feet_on(grid, next)
                && (there.y - feet.y).abs() <= MAX_RISE
                && can_jump()
                && is_open(there)
            {
                seen.insert(next);
                queue.push_back((next, there, steps + 1));
            }
        }
        Some((floor, (feet, steps)))
    });
    let is_free = |(floor, _): &(IVec3, _)| {
        is_ground(grid.block(*floor)) && (1..=2).all(|y| is_clear(grid.block(floor + IVec3::Y * y)))
    };
    reached.filter(is_free).map(|(_, place)| place)
}

fn feet_on(grid: &Grid, floor: IVec3) -> Option<DVec3> {
    let top = top(grid.block(floor))?;
    let fits = (1..=2).all(|rise| is_passable(grid.block(floor + IVec3::Y * rise)));
    fits.then(|| floor.as_dvec3() + DVec3::new(0.5, top, 0.5))
}

fn is_passable(block: Block) -> bool {
    let name = block.name();
    let opens =
        ["_door", "_fence_gate"].iter().any(|end| name.ends_with(end)) && name != "iron_door";
    opens || name.ends_with("_pressure_plate") || is_clear(block)
}
