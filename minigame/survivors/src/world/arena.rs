//! Where the angel of death waits: a disc in a ring of pillars.

use std::f64::consts::TAU;

use super::Land;
use super::structure::feet_block;
use crate::prelude::*;

const RADIUS: i32 = 33;
const PILLARS: u32 = 10;
const PILLAR_HEIGHT: i32 = 8;
/// On the edge of the disc, between two pillars.
pub(super) const ENTRANCE: DVec2 = DVec2::new(0.5, 1.5 - RADIUS as f64);

pub(super) fn is_on_disc(column: IVec2) -> bool {
    column.as_dvec2().length() <= f64::from(RADIUS)
}

pub(super) fn raise_pillars(chunk: &mut Chunk, land: &Land) {
    for index in 0..PILLARS {
        let bearing = DVec2::from_angle(TAU * f64::from(index) / f64::from(PILLARS));
        let foot = feet_block(land, (bearing * f64::from(RADIUS + 1)).floor().as_ivec2());
        let (cap, across) = (foot + IVec3::Y * PILLAR_HEIGHT, IVec3::new(1, 0, 1));
        chunk.fill(foot, cap + across, block!("netherrack"));
        chunk.fill(cap, cap + across, block!("glowstone"));
    }
}
