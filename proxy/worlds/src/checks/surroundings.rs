//! What a player stands on, and is in, at the end of a move.

use vestibule_api::glam::{DVec3, IVec3, Vec3Swizzles};
use vestibule_api::{Aabb, Block, block};

use super::material::{Material, Medium};
use super::walls::is_in_core;

/// Whatever a client can stand on overlaps this, and a wall that it leans on does not.
const HALF_WIDTH: f64 = 0.3 - 5e-8;
const HAIR: f64 = 1e-4;
const STANDING: Aabb = Aabb::column(HALF_WIDTH, HAIR, 1.8 - HAIR);
const CRAWLING: Aabb = Aabb::column(HALF_WIDTH, HAIR, 0.6 - HAIR);
/// How far under the feet a floor counts. Ice works through a slab, and a fence is as tall again.
const DEPTH: f64 = 0.55;
/// All that any pose touches or stands on.
const TOUCHED: Aabb = Aabb::column(HALF_WIDTH, -DEPTH, 1.8);
/// No fluid fills more of its block, unless there is more above.
const FLUID_LEVEL: f64 = 0.9;

/// A geyser pushes 24 blocks up, and whoever leaves it flies on a little.
const GEYSER_RANGE: Aabb = Aabb::column(5.0, -32.0, 0.0);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Surroundings {
    /// The height of what they stand on, or are just above.
    pub(super) floor: Option<f64>,
    pub(super) medium: Medium,
    pub(super) is_slippery: bool,
    pub(super) is_springy: bool,
    /// Whether a standing body would be inside a block at the end of the move.
    pub(super) is_cramped: bool,
    /// Whether the move is known to pass through nothing, which spares a search for its route.
    pub(super) is_clear: bool,
}

impl Surroundings {
    /// A client lands before it goes sideways, and can then jump from beyond the edge. So this
    /// takes in the whole way from `from`, at the height of `to`.
    pub(super) fn of(from: DVec3, to: DVec3, mut block: impl FnMut(IVec3) -> Block) -> Self {
        let along = |body: Aabb| body.swept(from.with_y(to.y), to);
        let (touched, crawling, standing) = (along(TOUCHED), along(CRAWLING), STANDING.offset(to));
        let (route, is_short) = (CRAWLING.swept(from, to), (from.y - to.y).abs() <= 1.0);
        let mut area = touched;
        if is_short {
            area.min.y = area.min.y.min(route.min.y - Aabb::OVERHANG);
        }
        let (mut found, mut obstacles) = (Self { is_clear: is_short, ..Self::default() }, vec![]);
        for at in area.cells() {
            let here = block(at);
            if here.is_air() {
                continue;
            }
            let mut material = Material::of(here);
            if material.is_open_trapdoor && block(at - IVec3::Y).name() == "ladder" {
                material.medium = Medium::Climbable;
            }
            found.touch(material, f64::from(at.y), to.y);
            for part in here.collision(at) {
                found.is_clear &= !part.intersects(route);
                found.is_cramped |= part.intersects(standing);
                if part.intersects(crawling) {
                    obstacles.push(part);
                    if is_in_core(here, part, to) {
                        found.stand_on(to.y);
                    }
                } else if part.max.y <= crawling.min.y
                    && part.intersects(touched)
                    && !obstacles.iter().any(|above| covers(*above, part, touched))
                {
                    found.stand_on(part.max.y);
                }
            }
        }
        found
    }

    fn touch(&mut self, material: Material, bottom: f64, feet: f64) {
        if feet < bottom + 1.0 {
            self.medium = self.medium.max(material.medium);
        }
        if material.holds_fluid && feet < bottom + FLUID_LEVEL {
            self.medium = self.medium.max(Medium::Fluid);
        }
        if (bottom..bottom + 1.0 + DEPTH).contains(&feet) {
            self.is_slippery |= material.is_slippery;
            self.is_springy |= material.is_springy;
            if material.has_dynamic_shape {
                self.stand_on(feet.min(bottom + 1.0));
            }
        }
    }

    fn stand_on(&mut self, height: f64) {
        self.floor = Some(self.floor.map_or(height, |floor| floor.max(height)));
    }
}

/// Whether a geyser may be lifting them. It reads many blocks, so ask only before a refusal.
pub(super) fn is_over_geyser(feet: DVec3, block: impl FnMut(IVec3) -> Block) -> bool {
    let states = ["erupting", "continuous"];
    let active = states.map(|state| block!("potent_sulfur").with("potent_sulfur_state", state));
    GEYSER_RANGE.offset(feet).cells().map(block).any(|it| active.contains(&Some(it)))
}

/// Whether `above` hides all of `part` that is under the `body`, as in a wall that it grazes.
fn covers(above: Aabb, part: Aabb, body: Aabb) -> bool {
    let (min, max) = (part.min.max(body.min), part.max.min(body.max));
    above.min.xz().cmple(min.xz()).all() && above.max.xz().cmpge(max.xz()).all()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn near(only: Block, feet: [f64; 3]) -> Surroundings {
        let block = |at| if at == IVec3::ZERO { only } else { Block::AIR };
        Surroundings::of(feet.into(), feet.into(), block)
    }

    #[test]
    fn the_very_edge_of_a_block_holds() {
        assert_eq!(near(block!("stone"), [1.299_999_9, 1.0, -0.299]).floor, Some(1.0));
        assert_eq!(near(block!("stone"), [1.3, 1.0, 0.5]).floor, None);
    }

    #[test]
    fn a_fence_holds_over_its_post_alone() {
        assert_eq!(near(block!("oak_fence"), [0.5, 1.5, 0.5]).floor, Some(1.5));
        assert_eq!(near(block!("oak_fence"), [0.95, 1.5, 0.5]).floor, None);
    }

    #[test]
    fn the_buried_stand_where_they_are() {
        for block in [block!("stone"), block!("oak_slab")] {
            assert_eq!(near(block, [0.5, 0.0, 0.5]).floor, Some(0.0));
        }
    }
}
