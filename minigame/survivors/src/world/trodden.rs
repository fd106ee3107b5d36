//! The floors of the columns that were last asked for. A crowd keeps to the same ground, and each
//! floor takes two samples of noise and a look for masonry.

use std::cell::Cell;
use std::sync::Arc;

use vestibule_api::glam::IVec2;
use vestibule_combat::Ground;

use super::Land;

/// The square that is kept. It wraps around.
const SIDE: i32 = 32;

pub(crate) struct Trodden {
    land: Arc<Land>,
    floors: Box<[Cell<(IVec2, i32)>; (SIDE * SIDE) as usize]>,
}

impl Trodden {
    pub(crate) fn new(land: Arc<Land>) -> Self {
        let origin = (IVec2::ZERO, land.floor(IVec2::ZERO));
        Self { land, floors: Box::new(std::array::from_fn(|_| Cell::new(origin))) }
    }
}

impl Ground for Trodden {
    fn floor(&self, column: IVec2) -> i32 {
        let wrapped = column & (SIDE - 1);
        let kept = &self.floors[(wrapped.y * SIDE + wrapped.x) as usize];
        if kept.get().0 != column {
            kept.set((column, self.land.floor(column)));
        }
        kept.get().1
    }
}
