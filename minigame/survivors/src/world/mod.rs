//! An endless world: a function of its seed, with nothing stored.

mod arena;
mod floor_cache;
mod grid;
mod heightmap;
mod point;
mod realm;
mod structure;
mod surface;
#[cfg(test)]
mod tests;

pub(crate) use self::floor_cache::FloorCache;
pub(crate) use self::grid::Site;
use self::grid::{Grid, mix};
use self::heightmap::Heightmap;
pub(crate) use self::point::{Point, PointRules};
pub(crate) use self::realm::{Dimensions, Realm, WorldRules};
use self::structure::masonry;
pub(crate) use self::structure::{
    HourglassRules, ShrineOutcome, Structure, StructureRules, Tier, portal,
};
use crate::prelude::*;

/// Where the player appears, or in the arena, the angel.
pub(crate) const MIDDLE: DVec2 = DVec2::splat(0.5);
/// No structure of the grid reaches this near to the spawn or the starting portal.
const CLEARING: f64 = 8.0;

/// The hills and structures that one seed makes.
pub(crate) struct Land {
    pub(crate) realm: Realm,
    rules: WorldRules,
    structures: StructureRules,
    seed: u64,
    heightmap: Heightmap,
    /// What stands on no grid: the starting portal, and then the points of interest.
    placed: Vec<Site>,
}

impl Land {
    pub(crate) fn new(
        realm: Realm,
        rules: &WorldRules,
        structures: &StructureRules,
        points: &PointRules,
        seed: u64,
    ) -> Self {
        let heightmap = Heightmap::new(rules, seed);
        let mut placed = Vec::new();
        if realm != Realm::Arena {
            let portal = portal::starting(&structures.portal, &heightmap, seed);
            placed.push(portal);
            placed.extend(point::place(points, portal.place().to_angle(), seed));
        }
        Self {
            realm,
            rules: rules.clone(),
            structures: structures.clone(),
            seed,
            heightmap,
            placed,
        }
    }

    /// The player appears facing the starting portal, or the angel.
    pub(crate) fn scene(self: &Arc<Self>, dimensions: Dimensions) -> Scene {
        let (spawn, sight) = match self.placed.first() {
            Some(portal) => (MIDDLE, portal.place()),
            None => (arena::ENTRANCE, MIDDLE),
        };
        let (land, (dimension, biome)) = (Arc::clone(self), dimensions.of(self.realm));
        let terrain = move |chunk: &mut Chunk| land.generate(chunk);
        Scene::new(dimension, biome, terrain, self.point(spawn))
            .facing(yaw_of(sight - spawn))
            .view_distance((*self.rules.fog_end / 16.0).ceil() as u8)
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
    pub(crate) fn sites_near(&self, place: DVec2, range: i32) -> Vec<Site> {
        let centre = place.floor().as_ivec2();
        let on_grid = Structure::ON_GRID.into_iter();
        let mut sites: Vec<_> = on_grid.flat_map(|kind| self.sites(kind, place, range)).collect();
        let rules = &self.structures.loot_chest;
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
        surface::lay(chunk, self, mix(self.seed));
        if self.realm == Realm::Arena {
            return arena::raise_pillars(chunk, self);
        }
        let middle = chunk.min().xz().as_dvec2() + 8.0;
        let points = self.points().map(|site| site.structure);
        for structure in Structure::ON_GRID.into_iter().chain(points) {
            for site in self.sites(structure, middle, 8 + self.structures.extent(structure)) {
                structure::build(chunk, self, site);
            }
        }
    }

    fn grid(&self, structure: Structure) -> Option<Grid> {
        let side = self.structures.cell(structure, self.realm)?;
        Some(Grid::new(self.seed, structure, side))
    }

    fn has_room_for(&self, site: Site) -> bool {
        let margin = CLEARING + f64::from(self.structures.extent(site.structure));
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
            near.then(|| masonry::top(&self.heightmap, site, column))?
        });
        tops.fold(self.heightmap.floor(column), i32::max)
    }
}
