//! Where structures stand: one of each kind in every cell of that kind's grid, wherever in the
//! cell the seed says. Any chunk can work out its own without knowing of any other.

use vestibule_api::glam::{DVec2, IVec2};

use super::Structure;

/// One structure in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Site {
    pub(crate) structure: Structure,
    pub(crate) column: IVec2,
    /// What its shape follows from.
    pub(super) seed: u64,
}

impl Site {
    pub(crate) fn place(self) -> DVec2 {
        self.column.as_dvec2() + 0.5
    }
}

/// The site of each cell, `side` blocks square, that comes within `range` of `centre`.
pub(super) fn sites(
    seed: u64,
    structure: Structure,
    side: i32,
    centre: IVec2,
    range: i32,
) -> impl Iterator<Item = Site> {
    let seed = scramble(seed ^ structure as u64);
    let [first, last] =
        [centre - range, centre + range].map(|at| at.div_euclid(IVec2::splat(side)));
    let cells =
        (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| IVec2::new(x, z)));
    cells.map(move |cell| {
        let seed = hash(seed, cell);
        let offset = IVec2::new(seed as i32, (seed >> 32) as i32).rem_euclid(IVec2::splat(side));
        Site { structure, column: cell * side + offset, seed }
    })
}

pub(super) fn hash(seed: u64, at: IVec2) -> u64 {
    scramble(seed ^ (u64::from(at.x as u32) << 32 | u64::from(at.y as u32)))
}

/// One step of SplitMix64.
pub(super) fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
