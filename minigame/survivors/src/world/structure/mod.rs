//! What stands on the land. Each is drawn whole into every chunk that it reaches.

mod hourglass;
mod loot_chest;
pub(super) mod masonry;
mod plinth;
pub(crate) mod portal;
mod rules;
mod tree;

pub(crate) use self::hourglass::HourglassRules;
use self::loot_chest::LootChestRules;
pub(crate) use self::loot_chest::Tier;
use self::portal::PortalRules;
pub(crate) use self::rules::ShrineOutcome;
use self::rules::{AltarRules, ChestRules, ShrineRules, TimeShrineRules, VaseRules};
use super::{Land, Point, Realm, Site};
use crate::prelude::*;

/// The side of a grid's cell, in chunks. The minimum fits the widest masonry.
type CellChunks = Within<i32, 2, 256>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Structure {
    Tree,
    Wall,
    Tower,
    Vase,
    Chest,
    Shrine,
    MagnetShrine,
    TimeShrine,
    BloodAltar,
    Hourglass,
    Portal,
    LootChest(Tier),
    Point(Point),
}

impl Structure {
    /// Where two overlap, the later is drawn over the earlier. Their order also seeds their grids.
    pub(super) const ON_GRID: [Self; 11] = [
        Self::Tree,
        Self::Wall,
        Self::Tower,
        Self::Vase,
        Self::Chest,
        Self::Shrine,
        Self::MagnetShrine,
        Self::TimeShrine,
        Self::BloodAltar,
        Self::Hourglass,
        Self::Portal,
    ];
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct StructureRules {
    tree: Spacing,
    wall: Spacing,
    tower: Spacing,
    magnet_shrine: Spacing,
    pub(crate) vase: VaseRules,
    pub(crate) chest: ChestRules,
    pub(crate) shrine: ShrineRules,
    pub(crate) time_shrine: TimeShrineRules,
    pub(crate) blood_altar: AltarRules,
    pub(crate) hourglass: HourglassRules,
    pub(crate) portal: PortalRules,
    pub(crate) loot_chest: LootChestRules,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Spacing {
    cell_chunks: CellChunks,
}

impl StructureRules {
    /// The side of a cell of its grid, in blocks, if it has a grid in `realm`.
    pub(super) fn cell(&self, structure: Structure, realm: Realm) -> Option<i32> {
        let chunks = match (structure, realm) {
            (_, Realm::Arena) => return None,
            (Structure::Tree, _) => self.tree.cell_chunks,
            (Structure::Wall, _) => self.wall.cell_chunks,
            (Structure::Tower, _) => self.tower.cell_chunks,
            (Structure::Vase, _) => self.vase.cell_chunks,
            (Structure::Chest, _) => self.chest.cell_chunks,
            (Structure::Shrine, _) => self.shrine.cell_chunks,
            (Structure::MagnetShrine, _) => self.magnet_shrine.cell_chunks,
            (Structure::TimeShrine, Realm::Third) => self.time_shrine.cell_chunks,
            (Structure::BloodAltar, Realm::Second) => self.blood_altar.cell_chunks,
            (Structure::Hourglass, _) => self.hourglass.cell_chunks,
            (Structure::Portal, _) => self.portal.cell_chunks,
            _ => return None,
        };
        Some(16 * *chunks)
    }

    /// How far its blocks reach from its site.
    pub(super) fn extent(&self, structure: Structure) -> i32 {
        match structure {
            Structure::Tree => tree::EXTENT,
            Structure::Wall | Structure::Tower => masonry::EXTENT,
            Structure::Hourglass => *self.hourglass.radius,
            Structure::Portal => portal::EXTENT,
            _ => plinth::EXTENT,
        }
    }
}

pub(super) fn build(chunk: &mut Chunk, land: &Land, site: Site) {
    match site.structure {
        Structure::Tree => tree::build(chunk, land, site),
        Structure::Wall | Structure::Tower => masonry::build(chunk, land, site),
        Structure::Hourglass => hourglass::build(chunk, land, site),
        Structure::Portal => portal::build(chunk, land, site),
        _ => plinth::build(chunk, land, site),
    }
}

/// The block that someone who stands in `column` has their feet in.
pub(super) fn feet_block(land: &Land, column: IVec2) -> IVec3 {
    IVec3::new(column.x, land.floor(column), column.y)
}

/// Replaces the top of the ground where `paving` names a block for a distance from the site.
/// The ground keeps its shape, so mobs need know nothing of it.
fn pave(chunk: &mut Chunk, land: &Land, site: Site, paving: impl Fn(i32) -> Option<Block>) {
    for column in chunk.columns().map(IVec2::from) {
        if let Some(block) = paving((column - site.column).as_vec2().length().round() as i32) {
            let floor = feet_block(land, column);
            chunk.set(floor - IVec3::Y, block);
            if !chunk.get(floor).is_solid() {
                chunk.set(floor, Block::AIR);
            }
        }
    }
}
