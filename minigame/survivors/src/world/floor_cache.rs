//! Caches floor heights for the crowd, which keeps to a small area. Computing one takes two noise
//! samples and a search for masonry.

use std::cell::Cell;

use super::Land;
use crate::prelude::*;

/// The side of the cached square. It wraps around.
const SIDE: i32 = 32;

pub(crate) struct FloorCache {
    land: Arc<Land>,
    floors: Box<[Cell<(IVec2, i32)>; (SIDE * SIDE) as usize]>,
}

impl FloorCache {
    pub(crate) fn new(land: Arc<Land>) -> Self {
        let origin = (IVec2::ZERO, land.floor(IVec2::ZERO));
        Self { land, floors: Box::new(std::array::from_fn(|_| Cell::new(origin))) }
    }
}

impl Ground for FloorCache {
    fn floor(&self, column: IVec2) -> i32 {
        let wrapped = column & (SIDE - 1);
        let entry = &self.floors[(wrapped.y * SIDE + wrapped.x) as usize];
        if entry.get().0 != column {
            entry.set((column, self.land.floor(column)));
        }
        entry.get().1
    }
}
