//! Boxes of blocks.

use glam::{I64Vec3, IVec3};

use crate::error::{BuildError, Result};
use crate::limits::{MAX_HEIGHT, MAX_VOLUME, MAX_WIDTH};

/// The blocks from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    pub(crate) min: IVec3,
    pub(crate) max: IVec3,
}

impl Bounds {
    /// A box that starts at 0, 0, 0, if it is within the limits.
    pub(crate) fn of_size(size: I64Vec3) -> Result<Self> {
        let largest = IVec3::new(MAX_WIDTH, MAX_HEIGHT, MAX_WIDTH).as_i64vec3();
        if size.min_element() <= 0 {
            return Err(BuildError::Empty);
        }
        if size.cmpgt(largest).any() || size.element_product() > MAX_VOLUME {
            return Err(BuildError::TooLarge(size));
        }
        Ok(Self { min: IVec3::ZERO, max: size.as_ivec3() - 1 })
    }

    /// A section, whose position counts sections.
    pub(crate) fn of_section(position: IVec3) -> Self {
        Self { min: position * 16, max: position * 16 + 15 }
    }

    pub(crate) fn moved(self, by: IVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(crate) fn size(self) -> IVec3 {
        self.max - self.min + 1
    }

    pub(crate) fn contains(self, at: IVec3) -> bool {
        at.cmpge(self.min).all() && at.cmple(self.max).all()
    }

    /// Its `min` is past its `max` if they do not meet.
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The positions of the sections that it touches.
    pub(crate) fn sections(self) -> Self {
        Self { min: self.min >> 4, max: self.max >> 4 }
    }

    /// The first block of each of its rows along x.
    pub(crate) fn rows(self) -> impl Iterator<Item = IVec3> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.z..=max.z).map(move |z| IVec3::new(min.x, y, z)))
    }

    /// With x fastest and y slowest.
    pub(crate) fn positions(self) -> impl Iterator<Item = IVec3> {
        self.rows().flat_map(move |row| (self.min.x..=self.max.x).map(move |x| row.with_x(x)))
    }
}
