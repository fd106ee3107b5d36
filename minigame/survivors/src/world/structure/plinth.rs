//! The paving and posts around a chest, a shrine or an altar. What stands in the middle is an
//! entity of the run, since it goes when it is used.

use super::{Structure, feet_block, pave};
use crate::prelude::*;
use crate::world::{Land, Site};

pub(super) const EXTENT: i32 = 4;

pub(super) fn build(chunk: &mut Chunk, land: &Land, site: Site) {
    let palette = land.realm.palette();
    let (radius, inlay, post_height, cap) = match site.structure {
        Structure::Chest => (2, block!("gold_block"), 0, block!("lantern")),
        Structure::Shrine => (3, block!("emerald_block"), 3, block!("verdant_froglight")),
        Structure::MagnetShrine => (3, block!("iron_block"), 2, block!("redstone_block")),
        Structure::TimeShrine => (3, block!("blue_ice"), 3, block!("sea_lantern")),
        Structure::BloodAltar => (4, block!("redstone_block"), 4, block!("magma_block")),
        Structure::Point(_) => (4, block!("diamond_block"), 9, block!("glowstone")),
        _ => return,
    };
    pave(chunk, land, site, |distance| match distance {
        0 => Some(inlay),
        _ if distance < radius => Some(palette.brick),
        _ => (distance == radius).then_some(palette.trim),
    });
    let first = site.pick(&[IVec2::X * radius, IVec2::splat(radius - 1)]);
    for offset in [first, first.perp(), -first, -first.perp()] {
        let foot = feet_block(land, site.column + offset);
        chunk.fill(foot, foot + IVec3::Y * post_height, palette.trim);
        chunk.set(foot + IVec3::Y * post_height, cap);
    }
}
