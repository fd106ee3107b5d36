use vestibule_api::glam::ivec2;

use crate::prelude::*;

/// Something for each column of a rectangle, or nothing.
pub(crate) struct Grid<T> {
    min: IVec2,
    size: IVec2,
    cells: Vec<Option<T>>,
}

impl<T: Copy> Grid<T> {
    /// Both corners are included.
    pub(crate) fn new([min, max]: [IVec2; 2]) -> Self {
        let size = max - min + 1;
        Self { min, size, cells: vec![None; size.element_product() as usize] }
    }

    pub(crate) fn corners(&self) -> [IVec2; 2] {
        [self.min, self.min + self.size - 1]
    }

    pub(crate) fn get(&self, at: IVec2) -> Option<T> {
        self.cells[self.index(at)?]
    }

    /// Outside the rectangle it does nothing.
    pub(crate) fn set(&mut self, at: IVec2, value: T) {
        if let Some(index) = self.index(at) {
            self.cells[index] = Some(value);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (IVec2, T)> {
        let at = |index: i32| self.min + ivec2(index % self.size.x, index / self.size.x);
        (0..).zip(&self.cells).filter_map(move |(index, cell)| cell.map(|cell| (at(index), cell)))
    }

    fn index(&self, at: IVec2) -> Option<usize> {
        let (x, z) = (at.x.wrapping_sub(self.min.x), at.y.wrapping_sub(self.min.y));
        let inside = (0..self.size.x).contains(&x) && (0..self.size.y).contains(&z);
        inside.then(|| (z * self.size.x + x) as usize)
    }
}

/// The offsets within `radius` of the origin along both axes.
pub(crate) fn square(radius: i32) -> impl Iterator<Item = IVec2> {
    (-radius..=radius).flat_map(move |z| (-radius..=radius).map(move |x| ivec2(x, z)))
}
