//! What stands on the land. Each is drawn whole into every chunk that it reaches.

mod hourglass;
pub(crate) mod portal;
mod tree;

use serde::Deserialize;
use vestibule_api::glam::{IVec2, IVec3};
use vestibule_api::{Block, Chunk, Within};
use vestibule_combat::Ground;

pub(crate) use self::hourglass::HourglassRules;
use self::portal::PortalRules;
use self::tree::TreeRules;
use super::{Land, Site};

type CellChunks = Within<i32, 2, 256>;

/// The numbers go into the seed of each grid, so changing one moves its structures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Structure {
    Tree = 1,
    Hourglass = 2,
    Portal = 3,
}

impl Structure {
    /// Where two overlap, the later is drawn over the earlier.
    pub(super) const ALL: [Self; 3] = [Self::Tree, Self::Hourglass, Self::Portal];
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StructureRules {
    tree: TreeRules,
    pub(crate) portal: PortalRules,
    pub(crate) hourglass: HourglassRules,
}

impl StructureRules {
    /// The side of a cell of its grid, in blocks.
    pub(super) fn cell(&self, structure: Structure) -> i32 {
        16 * *match structure {
            Structure::Tree => self.tree.cell_chunks,
            Structure::Hourglass => self.hourglass.cell_chunks,
            Structure::Portal => self.portal.cell_chunks,
        }
    }

    /// How far its blocks reach from its site.
    pub(super) fn extent(&self, structure: Structure) -> i32 {
        match structure {
            Structure::Tree => tree::EXTENT,
            Structure::Hourglass => *self.hourglass.radius,
            Structure::Portal => portal::EXTENT,
        }
    }
}

pub(super) fn build(chunk: &mut Chunk, land: &Land, site: Site) {
    match site.structure {
        Structure::Tree => tree::build(chunk, land, site),
        Structure::Hourglass => hourglass::build(chunk, land, site),
        Structure::Portal => portal::build(chunk, land, site),
    }
}

/// The block that someone who stands in `column` has their feet in.
fn footing(land: &Land, column: IVec2) -> IVec3 {
    IVec3::new(column.x, land.floor(column), column.y)
}

/// Replaces the top of the ground where `paving` names a block for a distance from the site.
/// The ground keeps its shape, so mobs need know nothing of it.
fn pave(chunk: &mut Chunk, land: &Land, site: Site, paving: impl Fn(i32) -> Option<Block>) {
    for column in chunk.columns().map(IVec2::from) {
        if let Some(block) = paving((column - site.column).as_vec2().length().round() as i32) {
            let floor = footing(land, column);
            chunk.set(floor - IVec3::Y, block);
            if !chunk.get(floor).is_solid() {
                chunk.set(floor, Block::AIR);
            }
        }
    }
}
