//! An hourglass in a ring that shows how far its challenge reaches. The challenge is in the run.

use super::{CellChunks, feet_block, pave};
use crate::prelude::*;
use crate::world::{Land, Site};

/// From the bottom up: how far each reaches from the middle, and what it is made of.
const LAYERS: [(i32, Block); 7] = [
    (1, block!("chiseled_deepslate")),
    (1, block!("ochre_froglight")),
    (1, block!("yellow_stained_glass")),
    (0, block!("yellow_stained_glass")),
    (1, block!("ochre_froglight")),
    (1, block!("yellow_stained_glass")),
    (1, block!("chiseled_deepslate")),
];

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct HourglassRules {
    pub(super) cell_chunks: CellChunks,
    pub(crate) radius: Within<i32, 4, 32>,
    /// The stay that earns each rarity, from Uncommon up.
    pub(crate) seconds: [Seconds; 4],
}

pub(super) fn build(chunk: &mut Chunk, land: &Land, site: Site) {
    let radius = *land.structures.hourglass.radius;
    pave(chunk, land, site, |distance| {
        (distance == radius || distance <= 3).then_some(block!("smooth_sandstone"))
    });
    let base = feet_block(land, site.column);
    chunk.fill(base - IVec3::new(1, 3, 1), base + IVec3::new(1, 0, 1), LAYERS[0].1);
    for (up, (reach, block)) in (0..).zip(LAYERS) {
        let (middle, corner) = (base + IVec3::Y * up, IVec3::new(reach, 0, reach));
        chunk.fill(middle - corner, middle + corner, block);
    }
}
