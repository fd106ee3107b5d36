//! A copse: a few trees of one kind, each rooted in its own ground.

use serde::Deserialize;
use vestibule_api::glam::{IVec2, IVec3};
use vestibule_api::rand::{Rng as _, SeedableRng};
use vestibule_api::{Chunk, Rng, block};

use super::{CellChunks, footing};
use crate::world::{Land, Site, Structure};

/// How far a trunk stands from the site, and how far a crown reaches from its trunk.
const SCATTER: i32 = 14;
const CROWN: i32 = 4;
pub(super) const EXTENT: i32 = SCATTER + CROWN;

const SIDES: [IVec3; 4] = [IVec3::X, IVec3::Z, IVec3::NEG_X, IVec3::NEG_Z];

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct TreeRules {
    pub(super) cell_chunks: CellChunks,
}

pub(super) fn build(chunk: &mut Chunk, land: &Land, site: Site) {
    let mut rng = Rng::seed_from_u64(site.seed);
    let grow = [parasol, spire, snag][rng.random_range(0..3_usize)];
    for _ in 0..rng.random_range(3..=5) {
        let column =
            site.column + IVec2::from([(); 2].map(|()| rng.random_range(-SCATTER..=SCATTER)));
        let crowds = |other| land.sites(other, column.as_dvec2(), 12).next().is_some();
        if !crowds(Structure::Portal) && !crowds(Structure::Hourglass) {
            grow(chunk, footing(land, column), &mut rng);
        }
    }
}

/// A wide cap, lit from beneath.
fn parasol(chunk: &mut Chunk, root: IVec3, rng: &mut Rng) {
    let (top, radius) = (root + IVec3::Y * rng.random_range(6..=10), rng.random_range(3..=CROWN));
    chunk.fill(root, top, block!("warped_stem"));
    for (up, radius) in [(0, radius), (1, radius - 1), (2, radius - 2)] {
        disc(radius)
            .for_each(|at| chunk.set(top + at + IVec3::Y * up, block!("warped_wart_block")));
    }
    for side in SIDES {
        let rim = top + side * radius;
        chunk.fill(rim - IVec3::Y * rng.random_range(1..=2), rim, block!("warped_wart_block"));
    }
    chunk.set(top + SIDES[rng.random_range(0..4_usize)] * 2, block!("sea_lantern"));
}

/// A pale conifer, in tiers.
fn spire(chunk: &mut Chunk, root: IVec3, rng: &mut Rng) {
    let top = root + IVec3::Y * rng.random_range(10..=13);
    for (down, radius) in (-1..).zip([0, 0, 1, 1, 2, 1, 2, 3, 2]) {
        disc(radius)
            .for_each(|at| chunk.set(top + at - IVec3::Y * down, block!("pale_oak_leaves")));
    }
    chunk.fill(root, top - IVec3::Y * 2, block!("pale_oak_log"));
}

/// A dead trunk whose bare branches bear crystals.
fn snag(chunk: &mut Chunk, root: IVec3, rng: &mut Rng) {
    let (height, wood) = (rng.random_range(7..=10), block!("stripped_pale_oak_wood"));
    chunk.fill(root, root + IVec3::Y * height, wood);
    for side in SIDES {
        let mut tip = root + IVec3::Y * rng.random_range(3..height);
        for _ in 0..rng.random_range(1..=3) {
            chunk.fill(tip + side, tip + side + IVec3::Y, wood);
            tip += side + IVec3::Y;
        }
        chunk.set(tip + IVec3::Y, block!("large_amethyst_bud"));
    }
}

fn disc(radius: i32) -> impl Iterator<Item = IVec3> {
    let square =
        (-radius..=radius).flat_map(move |x| (-radius..=radius).map(move |z| IVec3::new(x, 0, z)));
    square.filter(move |at| at.length_squared() <= radius * radius + radius / 2)
}
