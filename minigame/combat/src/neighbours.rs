//! A spatial hash that finds the neighbours in a crowd in linear time.

use vestibule_api::glam::{DVec2, IVec2};

use crate::ground::column_of;

/// The side of a cell. Everyone within this distance is in one of the nine cells around.
pub(crate) const RANGE: f64 = 1.5;

/// The grid wraps around, so it covers an endless world. Those who share a cell from afar
/// are told apart by their distance.
const SIDE: i32 = 64;
/// Only the last few members of each cell are checked, which bounds the cost of a dense crowd.
const PER_CELL: usize = 4;
const NOBODY: u16 = u16::MAX;

/// A grid in which each cell is a linked list of the members' numbers.
pub(crate) struct Neighbours {
    last_in_cell: Box<[u16; (SIDE * SIDE) as usize]>,
    previous: Vec<u16>,
}

impl Neighbours {
    pub(crate) fn new() -> Self {
        Self { last_in_cell: Box::new([NOBODY; _]), previous: Vec::new() }
    }

    pub(crate) fn clear(&mut self) {
        self.last_in_cell.fill(NOBODY);
        self.previous.clear();
    }

    /// Adds the next member, counting from 0, after calling `meet` with each earlier one
    /// that may be in range.
    pub(crate) fn add(&mut self, place: DVec2, mut meet: impl FnMut(usize)) {
        let cell = column_of(place / RANGE);
        for z in -1..=1 {
            for x in -1..=1 {
                let mut member = self.last_in_cell[slot(cell.wrapping_add(IVec2::new(x, z)))];
                for _ in 0..PER_CELL {
                    let Some(&previous) = self.previous.get(usize::from(member)) else { break };
                    meet(member.into());
                    member = previous;
                }
            }
        }
        if self.previous.len() < NOBODY.into() {
            let member = self.previous.len() as u16;
            self.previous.push(std::mem::replace(&mut self.last_in_cell[slot(cell)], member));
        }
    }
}

#[inline]
fn slot(cell: IVec2) -> usize {
    ((cell.y & (SIDE - 1)) * SIDE + (cell.x & (SIDE - 1))) as usize
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_crush_costs_no_more_for_each_member() {
        let (mut neighbours, mut meetings) = (Neighbours::new(), 0);
        (0..2000).for_each(|_| neighbours.add(DVec2::ZERO, |_| meetings += 1));
        assert!(meetings <= 2000 * PER_CELL);
    }

    proptest! {
        #[test]
        fn two_in_range_meet_once(
            (x, z) in (-1e5..1e5, -1e5..1e5),
            (turn, gap) in (0.0..6.3, 0.0..RANGE),
        ) {
            let (mut neighbours, mut met) = (Neighbours::new(), Vec::new());
            let place = DVec2::new(x, z);
            neighbours.add(place, |other| met.push(other));
            neighbours.add(place + DVec2::from_angle(turn) * gap, |other| met.push(other));
            prop_assert_eq!(met, [0]);
        }
    }
}
