//! Whether a move passes through a wall, a floor or a ceiling.

use vestibule_api::Block;
use vestibule_api::glam::{DVec3, IVec3};

/// The middle of a crawling body, which every other pose holds too. Only this point is followed,
/// and only whole cubes stop it, so no pose and no shape of a block can make an honest move fail.
const CORE: DVec3 = DVec3::new(0.0, 0.3, 0.0);
/// No world has a block outside these heights.
const HEIGHTS: (f64, f64) = (-1.0, 512.0);
/// A client moves along one axis at a time. It starts with y, except to step up and down again.
const AXIS_ORDERS: [[usize; 3]; 4] = [[1, 0, 2], [1, 2, 0], [0, 2, 1], [2, 0, 1]];

/// Whoever is inside a block, because it appeared around them, may leave in any direction.
pub(super) fn is_passable(from: DVec3, to: DVec3, mut block: impl FnMut(IVec3) -> Block) -> bool {
    let (from, to) = (cell(from), cell(to));
    let mut is_clear = |order| path(from, to, order).all(|at| !block(at).is_cube());
    AXIS_ORDERS.into_iter().any(&mut is_clear) || block(from).is_cube()
}

fn cell(feet: DVec3) -> IVec3 {
    let core = feet + CORE;
    core.with_y(core.y.clamp(HEIGHTS.0, HEIGHTS.1)).floor().as_ivec3()
}

/// The cells after `from`, up to and with `to`.
fn path(from: IVec3, to: IVec3, order: [usize; 3]) -> impl Iterator<Item = IVec3> {
    let step = move |at: &IVec3| {
        let axis = order.into_iter().find(|&axis| at[axis] != to[axis])?;
        Some(*at + IVec3::AXES[axis] * (to - *at).signum())
    };
    std::iter::successors(Some(from), step).skip(1)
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
    fn what_may_have_a_gap_stops_nobody() {
        assert!(passes(block!("oak_door"), [1.7, 1.0, 0.5], [3.5, 1.0, 0.5]));
    }

    #[test]
    fn the_buried_may_move() {
        assert!(passes(block!("stone"), [2.5, 1.0, 0.9], [2.5, 1.0, 1.1]));
    }
}
