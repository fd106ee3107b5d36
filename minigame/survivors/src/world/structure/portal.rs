//! A gate on a paved circle. What clicking it does is in the run.

use super::{CellChunks, feet_block, pave};
use crate::prelude::*;
use crate::world::heightmap::Heightmap;
use crate::world::{Land, Realm, Site, Structure};

pub(super) const EXTENT: i32 = 7;
/// From the middle of the gate to the middle of a post.
pub(crate) const HALF_WIDTH: i32 = 3;
pub(crate) const HEIGHT: i32 = 8;
/// Deep enough to meet the ground on any slope.
const FOUNDATION: i32 = 4;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct PortalRules {
    pub(super) cell_chunks: CellChunks,
    starting_distance: Within<f64, 10, 1000>,
    sacrifices: [Count; Realm::EXPLORABLE.len()],
    pub(crate) warning_seconds: Seconds,
}

impl PortalRules {
    /// The kills that open a portal.
    pub(crate) fn sacrifices(&self, realm: Realm) -> u32 {
        self.sacrifices.get(realm as usize).map_or(0, |count| **count)
    }
}

/// The starting portal. Of twelve bearings, it takes the one least hidden from the spawn by hills.
pub(in crate::world) fn starting(rules: &PortalRules, heightmap: &Heightmap, seed: u64) -> Site {
    let columns = (0..12).map(|step| {
        let bearing = ((seed % 360 + step * 30) as f64).to_radians();
        (DVec2::from_angle(bearing) * *rules.starting_distance).round().as_ivec2()
    });
    let column = columns.min_by_key(|&column| heightmap.obstruction(IVec2::ZERO, column));
    Site { structure: Structure::Portal, column: column.unwrap_or_default(), seed }
}

pub(super) fn build(chunk: &mut Chunk, land: &Land, site: Site) {
    pave(chunk, land, site, |distance| match distance {
        4 => Some(block!("amethyst_block")),
        EXTENT => Some(block!("chiseled_deepslate")),
        ..EXTENT => Some(block!("deepslate_tiles")),
        _ => None,
    });
    // Its face is towards the spawn.
    let across = if site.column.x.abs() > site.column.y.abs() { IVec3::Z } else { IVec3::X };
    let base = feet_block(land, site.column);
    let at = |side: i32, up: i32| base + across * side + IVec3::Y * up;
    let (post, top) = (HALF_WIDTH, HEIGHT - 1);
    chunk.fill(at(-post, -FOUNDATION), at(post, top - 1), block!("polished_deepslate"));
    chunk.fill(at(1 - post, top), at(post - 1, top), block!("polished_deepslate"));
    // Not a real portal block: a client that stands in one closes its dialogs.
    chunk.fill(at(1 - post, 0), at(post - 1, top - 2), block!("magenta_stained_glass"));
    chunk.fill(at(-1, top - 1), at(1, top - 1), block!("magenta_stained_glass"));
    chunk.set(at(0, top), block!("pearlescent_froglight"));
    for side in [-post, post] {
        chunk.set(at(side, 1), block!("crying_obsidian"));
        chunk.set(at(side, 4), block!("crying_obsidian"));
        chunk.set(at(side, top), block!("amethyst_cluster"));
    }
}
