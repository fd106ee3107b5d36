//! The shapes that enchants break around a dug block. None reaches out of the pit.

use std::collections::HashSet;

use super::Seam;
use crate::prelude::*;
use crate::rules::Enchant;

/// Longer than any pit, and short enough for arithmetic.
const FARTHEST: f64 = 100.0;

pub(super) fn reach(seam: &Seam, at: IVec3, enchant: Enchant, value: f64) -> Vec<IVec3> {
    let pit = seam.pit();
    let length = value.min(FARTHEST) as i32;
    match enchant {
        Enchant::Vein => vein(seam, at, value as usize),
        Enchant::Explosive => pit
            .within(at - length, at + length)
            .filter(|place| f64::from(place.distance_squared(at)) <= value * value)
            .collect(),
        Enchant::Laser => [IVec3::X, IVec3::Z]
            .into_iter()
            .flat_map(|axis| pit.within(at - axis * length, at + axis * length))
            .collect(),
        Enchant::Jackhammer => {
            pit.within(pit.min.with_y(at.y + 1 - length), pit.max.with_y(at.y)).collect()
        }
        _ => Vec::new(),
    }
}

/// The dug block and up to `more` of the same ore that touch it or each other, nearest first.
fn vein(seam: &Seam, start: IVec3, more: usize) -> Vec<IVec3> {
    let ore = seam.ore_at(start);
    let (mut vein, mut seen, mut next) = (vec![start], HashSet::from([start]), 0);
    while let Some(&from) = vein.get(next).filter(|_| vein.len() <= more) {
        let around = seam.pit().within(from - 1, from + 1);
        vein.extend(around.filter(|&at| seam.ore_at(at) == ore && seen.insert(at)));
        next += 1;
    }
    vein.truncate(more.saturating_add(1));
    vein
}
