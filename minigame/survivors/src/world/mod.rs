//! An endless world: a function of its seed, with nothing stored.

mod arena;
mod grid;
mod point;
mod realm;
mod relief;
mod structure;
mod surface;
#[cfg(test)]
mod tests;
mod trodden;

use std::sync::Arc;

use vestibule_api::glam::{DVec2, IVec2, Vec3Swizzles};
use vestibule_api::{Chunk, Scene};
use vestibule_combat::{Ground, yaw_of};

pub(crate) use self::grid::Site;
use self::grid::{Grid, scramble};
pub(crate) use self::point::{Point, PointRules};
pub(crate) use self::realm::{Backdrops, Realm, WorldRules};
use self::relief::Relief;
use self::structure::masonry;
pub(crate) use self::structure::{
    CellChunks, HourglassRules, Structure, StructureRules, Tier, portal,
};
pub(crate) use self::trodden::Trodden;
use crate::Config;

/// Where the player appears, or in the arena, the angel.
pub(crate) const MIDDLE: DVec2 = DVec2::splat(0.5);
/// No structure of the grid reaches this near to the spawn or the starting portal.
const CLEARING: f64 = 8.0;

/// The hills and structures that one seed makes.
pub(crate) struct Land {
    pub(crate) realm: Realm,
    config: Arc<Config>,
    seed: u64,
    relief: Relief,
    /// What stands on no grid: the starting portal, and then the points of interest.
    placed: Vec<Site>,
}

impl Land {
    pub(crate) fn new(config: Arc<Config>, realm: Realm, seed: u64) -> Self {
        let relief = Relief::new(&config.worlds[&realm], seed);
        let mut placed = Vec::new();
        if realm != Realm::Arena {
            let portal = portal::starting(&config.structures.portal, &relief, seed);
            placed.push(portal);
            placed.extend(point::place(&config.points, portal.place().to_angle(), seed));
        }
        Self { realm, config, seed, relief, placed }
    }

    /// The player appears facing the starting portal, or the angel.
    pub(crate) fn scene(self: &Arc<Self>, backdrops: Backdrops) -> Scene {
        let (spawn, sight) = match self.placed.first() {
            Some(portal) => (MIDDLE, portal.place()),
            None => (arena::ENTRANCE, MIDDLE),
        };
        let (land, (dimension, biome)) = (Arc::clone(self), backdrops.of(self.realm));
        let terrain = move |chunk: &mut Chunk| land.generate(chunk);
        Scene::new(dimension, biome, terrain, self.point(spawn))
            .facing(yaw_of(sight - spawn))
            .view_distance((*self.rules().fog_end / 16.0).ceil() as u8)
    }

    /// The structures of one kind that are within `range` of `place` on both axes.
    pub(crate) fn sites(
        &self,
        structure: Structure,
        place: DVec2,
        range: i32,
    ) -> impl Iterator<Item = Site> {
        let centre = place.floor().as_ivec2();
        let on_grid = self.grid(structure).into_iter().flat_map(move |g| g.sites(centre, range));
        on_grid
            .filter(|&site| self.has_room_for(site))
            .chain(self.placed.iter().copied().filter(move |site| site.structure == structure))
            .filter(move |site| site.is_within(centre, range))
    }

    /// All that is within `range` of `place` on both axes, in the order that it is drawn.
    pub(crate) fn survey(&self, place: DVec2, range: i32) -> Vec<Site> {
        let centre = place.floor().as_ivec2();
        let mut sites: Vec<_> = Structure::ON_GRID
            .into_iter()
            .flat_map(|kind| self.sites(kind, place, range))
            .collect();
        let rules = &self.config.structures.loot_chest;
        let chests: Vec<_> = sites.iter().filter_map(|&site| rules.hidden_in(site)).collect();
        sites.extend(chests);
        sites.extend(self.points().filter(|site| site.is_within(centre, range)));
        sites
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Site> {
        self.placed.iter().copied().filter(|site| matches!(site.structure, Structure::Point(_)))
    }

    /// The nearest portals to `place`, from the nearest.
    pub(crate) fn nearest_portals(&self, place: DVec2, count: usize) -> Vec<Site> {
        let range = self.grid(Structure::Portal).map_or(0, |grid| 2 * grid.side);
        let mut portals: Vec<_> = self.sites(Structure::Portal, place, range).collect();
        portals.sort_by_key(|portal| portal.place().distance_squared(place) as u64);
        portals.truncate(count);
        portals
    }

    fn generate(&self, chunk: &mut Chunk) {
        surface::lay(chunk, self, scramble(self.seed));
        if self.realm == Realm::Arena {
            return arena::raise_pillars(chunk, self);
        }
        let middle = chunk.min().xz().as_dvec2() + 8.0;
        let points = self.points().map(|site| site.structure);
        for structure in Structure::ON_GRID.into_iter().chain(points) {
            for site in self.sites(structure, middle, 8 + self.config.structures.extent(structure))
            {
                structure::build(chunk, self, site);
            }
        }
    }

    fn rules(&self) -> &WorldRules {
        &self.config.worlds[&self.realm]
    }

    fn grid(&self, structure: Structure) -> Option<Grid> {
        let side = self.config.structures.cell(structure, self.realm)?;
        Some(Grid::new(self.seed, structure, side))
    }

    fn has_room_for(&self, site: Site) -> bool {
        let margin = CLEARING + f64::from(self.config.structures.extent(site.structure));
        let mut clearings = self.placed.iter().map(|site| site.place()).chain([MIDDLE]);
        clearings.all(|at| at.distance_squared(site.place()) > margin * margin)
    }
}

/// Towers and walls are ground too, so mobs climb over them.
impl Ground for Land {
    fn floor(&self, column: IVec2) -> i32 {
        let tops = [Structure::Wall, Structure::Tower].into_iter().filter_map(|structure| {
            let site = self.grid(structure)?.site_at(column);
            let near = site.is_within(column, masonry::EXTENT) && self.has_room_for(site);
            near.then(|| masonry::top(&self.relief, site, column))?
        });
        tops.fold(self.relief.floor(column), i32::max)
    }
}
