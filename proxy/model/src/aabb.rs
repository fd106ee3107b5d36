use glam::{DVec3, IVec3};

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// Its lowest corner.
    pub min: DVec3,
    /// Its highest corner.
    pub max: DVec3,
}

impl Aabb {
    /// How far a fence, a wall or a gate stands above its own block.
    pub const OVERHANG: f64 = 0.5;

    /// The box between its lowest and its highest corner.
    #[inline]
    pub const fn new(min: DVec3, max: DVec3) -> Self {
        Self { min, max }
    }

    /// A square column around the origin, from the height `bottom` to `top`.
    pub const fn column(half_width: f64, bottom: f64, top: f64) -> Self {
        let min = DVec3::new(-half_width, bottom, -half_width);
        Self::new(min, DVec3::new(half_width, top, half_width))
    }

    /// The same box, moved.
    #[inline]
    #[must_use]
    pub fn offset(self, by: DVec3) -> Self {
        Self::new(self.min + by, self.max + by)
    }

    /// The box around all that this one passes, as it is moved by anything from `from` to `to`.
    #[inline]
    #[must_use]
    pub fn swept(self, from: DVec3, to: DVec3) -> Self {
        Self::new(self.min + from.min(to), self.max + from.max(to))
    }

    /// Whether they overlap. Boxes that only touch do not.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The places of the blocks that it reaches into, a column at a time and from the top down.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = IVec3> {
        let (min, max) = (self.min.floor().as_ivec3(), self.max.floor().as_ivec3());
        let columns = (min.x..=max.x).flat_map(move |x| (min.z..=max.z).map(move |z| (x, z)));
        columns.flat_map(move |(x, z)| (min.y..=max.y).rev().map(move |y| IVec3::new(x, y, z)))
    }

    /// Its [cells](Self::cells), and those from which a fence would reach up into it.
    #[inline]
    pub fn collision_cells(self) -> impl Iterator<Item = IVec3> {
        Self::new(self.min - Self::OVERHANG * DVec3::Y, self.max).cells()
    }
}
