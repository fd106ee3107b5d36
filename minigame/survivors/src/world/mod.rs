//! An endless world: a function of its seed, with nothing stored.

mod grid;
mod relief;
mod structure;
mod surface;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::Deserialize;
use vestibule_api::glam::{DVec2, IVec2, Vec3Swizzles};
use vestibule_api::{
    Biome, BiomeId, Block, Chunk, Color, Dimension, DimensionId, Scene, Setup, Sky, Within,
};
use vestibule_combat::{Ground, yaw_of};

pub(crate) use self::grid::Site;
use self::grid::scramble;
use self::relief::Relief;
pub(crate) use self::structure::{HourglassRules, Structure, StructureRules, portal};
use crate::{Config, Survivors};

/// One section of rock, one for the hills, and one for what stands on them.
const HEIGHT: u16 = 48;
const SPAWN: DVec2 = DVec2::splat(0.5);
/// No structure of the grid reaches this near to the spawn or the starting portal.
const CLEARING: f64 = 8.0;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct WorldRules {
    pub(crate) ground: Block,
    pub(crate) patches: Block,
    hill_height: Within<f32, 0, 15>,
    hill_width: Within<f32, 32, 1000>,
    sky: Color,
    fog: Color,
    pub(crate) fog_start: Within<f32, 0, 512>,
    pub(crate) fog_end: Within<f32, 16, 512>,
}

/// A world's sky and fog, which clients are told of before any match.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Backdrop {
    dimension: DimensionId,
    biome: BiomeId,
}

impl Backdrop {
    pub(crate) fn declare(
        setup: &mut Setup<'_, Survivors>,
        name: &str,
        rules: &WorldRules,
    ) -> Self {
        let dimension = Dimension::new(name, HEIGHT, Sky::Night).ambient_light(0.3);
        let biome = Biome::new(name, rules.sky, rules.fog);
        let biome = biome.fog_distance(*rules.fog_start, *rules.fog_end);
        Self { dimension: setup.dimension(dimension), biome: setup.biome(biome) }
    }
}

/// The hills and structures that one seed makes.
pub(crate) struct Land {
    config: Arc<Config>,
    seed: u64,
    relief: Relief,
    starting_portal: Site,
}

impl Land {
    pub(crate) fn new(config: Arc<Config>, seed: u64) -> Self {
        let relief = Relief::new(&config.worlds.first, seed);
        // Of the bearings that the seed offers, the starting portal takes one that no hill hides.
        let distance = *config.structures.portal.starting_distance;
        let columns = (0..12).map(|step| {
            let bearing = ((seed % 360 + step * 30) as f64).to_radians();
            (DVec2::from_angle(bearing) * distance).round().as_ivec2()
        });
        let column = columns.min_by_key(|&column| relief.obstruction(IVec2::ZERO, column));
        let starting_portal =
            Site { structure: Structure::Portal, column: column.unwrap_or_default(), seed };
        Self { config, seed, relief, starting_portal }
    }

    /// The player appears facing the starting portal.
    pub(crate) fn scene(self: &Arc<Self>, backdrop: Backdrop) -> Scene {
        let land = Arc::clone(self);
        let terrain = move |chunk: &mut Chunk| land.generate(chunk);
        Scene::new(backdrop.dimension, backdrop.biome, terrain, self.point(SPAWN))
            .facing(yaw_of(self.starting_portal.place() - SPAWN))
            .view_distance((*self.config.worlds.first.fog_end / 16.0).ceil() as u8)
    }

    /// The structures of one kind that are within `range` of `place` on both axes.
    pub(crate) fn sites(
        &self,
        structure: Structure,
        place: DVec2,
        range: i32,
    ) -> impl Iterator<Item = Site> {
        let rules = &self.config.structures;
        let centre = place.floor().as_ivec2();
        let margin = CLEARING + f64::from(rules.extent(structure));
        let clearings = [SPAWN, self.starting_portal.place()];
        grid::sites(self.seed, structure, rules.cell(structure), centre, range)
            .filter(move |site| clearings.iter().all(|at| at.distance(site.place()) > margin))
            .chain((structure == Structure::Portal).then_some(self.starting_portal))
            .filter(move |site| (site.column - centre).abs().max_element() <= range)
    }

    /// The nearest portals to `place`, from the nearest.
    pub(crate) fn nearest_portals(&self, place: DVec2, count: usize) -> Vec<Site> {
        let range = 2 * self.config.structures.cell(Structure::Portal);
        let mut portals: Vec<_> = self.sites(Structure::Portal, place, range).collect();
        portals.sort_by_key(|portal| portal.place().distance_squared(place) as u64);
        portals.truncate(count);
        portals
    }

    fn generate(&self, chunk: &mut Chunk) {
        surface::lay(chunk, &self.relief, &self.config.worlds.first, scramble(self.seed));
        let middle = chunk.min().xz().as_dvec2() + 8.0;
        for structure in Structure::ALL {
            for site in self.sites(structure, middle, 8 + self.config.structures.extent(structure))
            {
                structure::build(chunk, self, site);
            }
        }
    }
}

impl Ground for Land {
    fn floor(&self, column: IVec2) -> i32 {
        self.relief.floor(column)
    }
}
