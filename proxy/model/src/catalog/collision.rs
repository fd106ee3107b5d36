//! What a player collides with in each state of each block.

use glam::{DVec3, IVec3};

use super::Block;
use super::generated::blocks::STATES;
use super::generated::collision::{RUNS, SHAPES};
use crate::Aabb;

/// Boxes, each as its lowest and its highest corner.
pub(super) type Shape = &'static [[i8; 6]];
/// A number of consecutive states, and the shapes that they go through again and again.
pub(super) type Run = (usize, &'static [u16]);

const UNITS_PER_BLOCK: f64 = 32.0;

impl Block {
    /// The boxes that a player collides with, where this block is at `at`.
    ///
    /// There are none for bamboo, dripstone, sulfur spikes, scaffolding and powder snow, whose
    /// shapes depend on their place or on the player.
    #[inline]
    pub fn collision(self, at: IVec3) -> impl Iterator<Item = Aabb> {
        let corner = move |units: [i8; 3]| {
            at.as_dvec3() + DVec3::from(units.map(f64::from)) / UNITS_PER_BLOCK
        };
        let shape = SHAPES[usize::from(SHAPE_OF_STATE[self.index()])];
        shape.iter().map(move |&[a, b, c, x, y, z]| Aabb::new(corner([a, b, c]), corner([x, y, z])))
    }

    /// Whether it can be stood on, though it has no [`collision`](Self::collision) of its own.
    pub fn has_dynamic_shape(self) -> bool {
        matches!(
            self.name(),
            "bamboo" | "pointed_dripstone" | "sulfur_spike" | "scaffolding" | "powder_snow"
        )
    }
}

static SHAPE_OF_STATE: [u16; STATES] = {
    let mut shapes = [0; STATES];
    let (mut run, mut first) = (0, 0);
    while run < RUNS.len() {
        let (count, pattern) = RUNS[run];
        let mut offset = 0;
        while offset < count {
            shapes[first + offset] = pattern[offset % pattern.len()];
            offset += 1;
        }
        (run, first) = (run + 1, first + count);
    }
    assert!(first == STATES);
    shapes
};

#[cfg(test)]
mod tests {
    use super::*;

    fn top(name: &str) -> Option<f64> {
        let block: Block = name.parse().unwrap();
        block.collision(IVec3::ZERO).map(|it| it.max.y).reduce(f64::max)
    }

    #[test]
    fn the_shape_follows_the_state() {
        for (name, height) in [
            ("air", None),
            ("light", None),
            ("oak_slab", Some(0.5)),
            ("oak_slab[type=top,waterlogged=true]", Some(1.0)),
            ("snow[layers=1]", None),
            ("snow[layers=8]", Some(0.875)),
            ("oak_fence_gate", Some(1.5)),
            ("oak_fence_gate[open=true]", None),
            ("lily_pad", Some(0.09375)),
            ("red_bed", Some(0.5625)),
            ("soul_sand", Some(0.875)),
        ] {
            assert_eq!(top(name), height, "{name}");
        }
    }

    #[test]
    fn a_cube_fills_its_place_and_nothing_overhangs_more_than_a_fence() {
        for block in Block::all() {
            let boxes: Vec<_> = block.collision(IVec3::ZERO).collect();
            assert!(!block.is_cube() || boxes == [Aabb::new(DVec3::ZERO, DVec3::ONE)], "{block:?}");
            assert!(boxes.iter().all(|it| it.max.y <= 1.0 + Aabb::OVERHANG), "{block:?}");
        }
    }
}
