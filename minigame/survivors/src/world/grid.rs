//! Where structures stand: one of each kind in every cell of that kind's grid, wherever in the
//! cell the seed says. Any chunk can work out its own without knowing of any other.

use super::{Structure, masonry};
use crate::prelude::*;

/// One structure in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    pub(crate) structure: Structure,
    pub(crate) column: IVec2,
    /// Seeds its shape.
    pub(super) seed: u64,
}

impl Site {
    pub(crate) fn place(self) -> DVec2 {
        self.column.as_dvec2() + 0.5
    }

    /// One of `options`, always the same.
    pub(crate) fn pick<T: Copy>(self, options: &[T]) -> T {
        options[(mix(self.seed) % options.len() as u64) as usize]
    }

    pub(super) fn is_within(self, column: IVec2, range: i32) -> bool {
        (self.column - column).abs().max_element() <= range
    }
}

/// The cells of one kind of structure.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    seed: u64,
    structure: Structure,
    pub(super) side: i32,
}

impl Grid {
    pub(super) fn new(seed: u64, structure: Structure, side: i32) -> Self {
        let rank = Structure::ON_GRID.iter().take_while(|&&other| other != structure).count();
        Self { seed: mix(seed ^ rank as u64), structure, side }
    }

    /// The site of each cell that comes within `range` of `centre`.
    pub(super) fn sites(self, centre: IVec2, range: i32) -> impl Iterator<Item = Site> {
        let (first, last) = (self.cell(centre - range), self.cell(centre + range));
        (first.y..=last.y)
            .flat_map(move |z| (first.x..=last.x).map(move |x| self.site(IVec2::new(x, z))))
    }

    /// The site of the cell that holds `column`.
    pub(super) fn site_at(self, column: IVec2) -> Site {
        self.site(self.cell(column))
    }

    fn cell(self, column: IVec2) -> IVec2 {
        column.div_euclid(IVec2::splat(self.side))
    }

    /// Sites keep off the cell's edge, so that a column can only be under its own cell's masonry.
    fn site(self, cell: IVec2) -> Site {
        let seed = hash(self.seed, cell);
        let room = IVec2::splat(self.side - 2 * masonry::EXTENT);
        let offset = IVec2::new(seed as i32, (seed >> 32) as i32).rem_euclid(room);
        let column = cell * self.side + offset + masonry::EXTENT;
        Site { structure: self.structure, column, seed }
    }
}

pub(super) fn hash(seed: u64, at: IVec2) -> u64 {
    mix(seed ^ (u64::from(at.x as u32) << 32 | u64::from(at.y as u32)))
}

/// One step of SplitMix64.
pub(super) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
