//! Whether a move passes through a wall, a floor or a ceiling.

use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{Aabb, Block};

/// What cannot enter a block's shape: a little less than a crawling body, which every other pose
/// holds too. So no pose can make an honest move fail.
const CORE: Aabb = Aabb::column(0.25, 0.02, 0.58);
/// Whole cubes leave no narrow gaps, so they stop only its middle. That spares a client beside
/// which a cube has appeared, as they often do in games.
const MIDDLE: Aabb = Aabb::new(DVec3::new(0.0, 0.3, 0.0), DVec3::new(1e-6, 0.300_001, 1e-6));
/// No dimension has a block further from y = 0.
const HIGHEST: f64 = 2048.0;
/// A client moves along one axis at a time. It starts with y, except to step up and down again.
const AXIS_ORDERS: [[usize; 3]; 4] = [[1, 0, 2], [1, 2, 0], [0, 2, 1], [2, 0, 1]];

/// A shape does not stop whoever is inside it already, because it appeared around them. Out of a
/// cube they may go in any direction.
pub(super) fn is_passable(from: DVec3, to: DVec3, mut block: impl FnMut(IVec3) -> Block) -> bool {
    let [from, to] = [from, to].map(|it| it.with_y(it.y.clamp(-HIGHEST, HIGHEST)));
    let mut is_clear = |(start, end): (DVec3, DVec3)| {
        CORE.swept(start, end).collision_cells().all(|at| {
            let here = block(at);
            here.collision(at).all(|part| {
                !part.intersects(core(here).swept(start, end)) || is_in_core(here, part, from)
            })
        })
    };
    AXIS_ORDERS.into_iter().any(|order| legs(from, to, order).all(&mut is_clear))
        || block((from + MIDDLE.min).floor().as_ivec3()).is_cube()
}

/// Whether a player at `feet` is further inside this part of a block than any move could take them.
pub(super) fn is_in_core(block: Block, part: Aabb, feet: DVec3) -> bool {
    part.intersects(core(block).offset(feet))
}

fn core(block: Block) -> Aabb {
    if block.is_cube() { MIDDLE } else { CORE }
}

/// The start and end of the move along each axis on which there is one.
fn legs(from: DVec3, to: DVec3, order: [usize; 3]) -> impl Iterator<Item = (DVec3, DVec3)> {
    let legs = order.into_iter().scan(from, move |end, axis| {
        let start = *end;
        end[axis] = to[axis];
        Some((start, *end))
    });
    legs.filter(|(start, end)| start != end)
}

#[cfg(test)]
mod tests {
    use vestibule_api::block;

    use super::*;

    /// Past a floor at y = 0, and a wall two blocks high at x = 2 that ends at z = 4.
    fn passes(wall: Block, from: [f64; 3], to: [f64; 3]) -> bool {
        is_passable(from.into(), to.into(), |at| match at.to_array() {
            [_, 0, _] => block!("stone"),
            [2, 1..=2, ..4] => wall,
            _ => Block::AIR,
        })
    }

    #[test]
    fn a_wall_and_a_floor_stop_a_step_and_a_leap() {
        for to in [[2.1, 1.0, 0.5], [6.0, 1.0, 0.5], [1.7, -3.0e7, 0.5]] {
            assert!(!passes(block!("glass"), [1.7, 1.0, 0.5], to));
        }
    }

    #[test]
    fn a_move_may_go_round_a_corner_or_over_the_top() {
        assert!(passes(block!("stone"), [1.7, 1.0, 3.2], [3.3, 1.0, 4.3]));
        assert!(passes(block!("stone"), [1.7, 2.5, 0.5], [2.2, 3.0, 0.5]));
    }

    #[test]
    fn a_door_stops_only_those_who_cross_its_panel() {
        let passes = |door: &str| passes(door.parse().unwrap(), [1.7, 1.0, 0.5], [3.5, 1.0, 0.5]);
        assert!(!passes("oak_door[facing=east]"));
        assert!(passes("oak_door[facing=east,open=true]"));
    }

    #[test]
    fn the_buried_may_move() {
        assert!(passes(block!("stone"), [2.5, 1.0, 0.9], [2.5, 1.0, 1.1]));
        assert!(passes(block!("oak_fence"), [2.5, 1.0, 0.5], [3.5, 1.0, 0.5]));
    }
}
