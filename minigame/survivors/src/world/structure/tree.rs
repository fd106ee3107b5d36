//! A copse: a few trees of one kind, each rooted in its own ground.

use super::feet_block;
use crate::prelude::*;
use crate::world::{Land, Realm, Site, Structure};

/// How far a trunk stands from the site, and how far a crown reaches from its trunk.
const SCATTER: i32 = 14;
const CROWN: i32 = 4;
pub(super) const EXTENT: i32 = SCATTER + CROWN;

const SIDES: [IVec3; 4] = [IVec3::X, IVec3::Z, IVec3::NEG_X, IVec3::NEG_Z];

/// Grows a shape from its root, out of the blocks of its trunk, its crown and its fruit.
type Grow = fn(&mut Chunk, IVec3, [Block; 3], &mut Rng);

pub(super) fn build(chunk: &mut Chunk, land: &Land, site: Site) {
    let mut rng = Rng::seed_from_u64(site.seed);
    let (grow, blocks) = site.pick(&species(land.realm));
    for _ in 0..rng.random_range(3..=5) {
        let offset = IVec2::from([(); 2].map(|()| rng.random_range(-SCATTER..=SCATTER)));
        let column = site.column + offset;
        let crowds = |&other| {
            let range = CROWN + land.structures.extent(other).min(SCATTER);
            land.sites(other, column.as_dvec2(), range).next().is_some()
        };
        // The middle stays clear for a loot chest.
        if offset.abs().max_element() > 2 && !Structure::ON_GRID[1..].iter().any(crowds) {
            grow(chunk, feet_block(land, column), blocks, &mut rng);
        }
    }
}

fn species(realm: Realm) -> [(Grow, [Block; 3]); 3] {
    macro_rules! of {
        ($($name:literal),*) => { [$(block!($name)),*] };
    }
    match realm {
        Realm::First | Realm::Arena => [
            (parasol, of!("warped_stem", "warped_wart_block", "sea_lantern")),
            (spire, of!("pale_oak_log", "pale_oak_leaves", "pale_oak_leaves")),
            (snag, of!("stripped_pale_oak_wood", "stripped_pale_oak_wood", "large_amethyst_bud")),
        ],
        Realm::Second => [
            (parasol, of!("crimson_stem", "nether_wart_block", "shroomlight")),
            (stack, of!("basalt", "blackstone", "magma_block")),
            (snag, of!("bone_block", "bone_block", "soul_lantern")),
        ],
        Realm::Third => [
            (parasol, of!("mushroom_stem", "amethyst_block", "pearlescent_froglight")),
            (stack, of!("obsidian", "crying_obsidian", "end_rod")),
            (snag, of!("purpur_pillar", "purple_terracotta", "chorus_flower")),
        ],
    }
}

/// A wide cap, lit from beneath.
fn parasol(chunk: &mut Chunk, root: IVec3, [stem, cap, light]: [Block; 3], rng: &mut Rng) {
    let (top, radius) = (root + IVec3::Y * rng.random_range(6..=10), rng.random_range(3..=CROWN));
    chunk.fill(root, top, stem);
    for (up, radius) in [(0, radius), (1, radius - 1), (2, radius - 2)] {
        disc(radius).for_each(|at| chunk.set(top + at + IVec3::Y * up, cap));
    }
    for side in SIDES {
        let rim = top + side * radius;
        chunk.fill(rim - IVec3::Y * rng.random_range(1..=2), rim, cap);
    }
    chunk.set(top + SIDES[rng.random_range(0..4_usize)] * 2, light);
}

/// A conifer, in tiers.
fn spire(chunk: &mut Chunk, root: IVec3, [log, leaves, tip]: [Block; 3], rng: &mut Rng) {
    let top = root + IVec3::Y * rng.random_range(10..=13);
    for (down, radius) in (0..).zip([0, 1, 1, 2, 1, 2, 3, 2]) {
        disc(radius).for_each(|at| chunk.set(top + at - IVec3::Y * down, leaves));
    }
    chunk.fill(root, top - IVec3::Y * 2, log);
    chunk.set(top + IVec3::Y, tip);
}

/// A dead trunk whose bare branches each bear something.
fn snag(chunk: &mut Chunk, root: IVec3, [trunk, branch, fruit]: [Block; 3], rng: &mut Rng) {
    let height = rng.random_range(7..=10);
    chunk.fill(root, root + IVec3::Y * height, trunk);
    for side in SIDES {
        let mut tip = root + IVec3::Y * rng.random_range(3..height);
        for _ in 0..rng.random_range(1..=3) {
            chunk.fill(tip + side, tip + side + IVec3::Y, branch);
            tip += side + IVec3::Y;
        }
        chunk.set(tip + IVec3::Y, fruit);
    }
}

/// A column of rock, with shorter ones against it.
fn stack(chunk: &mut Chunk, root: IVec3, [core, flank, tip]: [Block; 3], rng: &mut Rng) {
    let height = rng.random_range(7..=13);
    chunk.fill(root, root + IVec3::Y * height, core);
    chunk.set(root + IVec3::Y * height, tip);
    for side in SIDES {
        let top = root + side + IVec3::Y * rng.random_range(1..height - 2);
        chunk.fill(root + side - IVec3::Y, top, core);
        chunk.set(top, flank);
    }
}

fn disc(radius: i32) -> impl Iterator<Item = IVec3> {
    let square =
        (-radius..=radius).flat_map(move |x| (-radius..=radius).map(move |z| IVec3::new(x, 0, z)));
    square.filter(move |at| at.length_squared() <= radius * radius + radius / 2)
}
