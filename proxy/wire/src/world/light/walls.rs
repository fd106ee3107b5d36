//! Slabs, stairs and the like let light in, but not through a side that is covered. Two neighbours
//! may each cover a part of the side between them.

use std::ops::Range;

use glam::IVec3;
use vestibule_model::COVERED;

use super::flood::SIDE;
use super::profile::LightProfile;

/// By row of a flood, and then by axis: the blocks that light cannot cross to the next from, or back.
/// There are no rows while there are no walls.
pub(super) struct Walls(Vec<[u64; 3]>);

impl Walls {
    pub(super) fn new(around: &[&LightProfile; 9], heights: &Range<usize>) -> Self {
        let mut rows = Vec::new();
        let mut raise = |at: IVec3, axis: usize| {
            if at.x >= 0 && at.z >= 0 {
                rows.resize((heights.len() + 2) * SIDE, [0; 3]);
                let plane = (at.y + 1) as usize - heights.start;
                rows[plane * SIDE + at.z as usize][axis] |= 1 << at.x;
            }
        };
        let near_side = |at: IVec3, axis: usize| match at.x.max(at.z) < SIDE as i32 {
            true => around[(at.z / 16 * 3 + at.x / 16) as usize].cover(at)[axis][0],
            false => 0,
        };
        for (index, profile) in (0..).zip(around) {
            let corner = IVec3::new(index % 3, 0, index / 3) * 16;
            for block in profile.partial.iter().filter(|it| heights.contains(&it.y.into())) {
                let at = corner + IVec3::new(block.x.into(), block.y.into(), block.z.into());
                for (axis, [near, far]) in block.cover.into_iter().enumerate() {
                    let step = IVec3::AXES[axis];
                    if near == COVERED {
                        raise(at - step, axis);
                    }
                    if far == COVERED || far != 0 && far | near_side(at + step, axis) == COVERED {
                        raise(at, axis);
                    }
                }
            }
        }
        Self(rows)
    }

    /// Which blocks are open towards the next along x, y and z.
    #[inline]
    pub(super) fn open(&self, row: usize) -> [u64; 3] {
        self.0.get(row).map_or([u64::MAX; 3], |walls| walls.map(|wall| !wall))
    }
}
