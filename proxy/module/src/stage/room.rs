//! Where a standing player fits, and what they touch there.

use glam::{DVec3, IVec3};
use vestibule_model::{Aabb, Block};

use super::Stage;

/// A standing body, from its feet. It is a hair smaller than the game's, so that one that rests
/// against a block does not count as inside it.
const BODY: Aabb = Aabb::column(0.299_999, 1e-7, 1.799_999);

/// What is right under that body's feet.
const SOLES: Aabb = Aabb::column(0.299_999_9, -1e-3, 0.0);

/// How many blocks up a place is looked for. From any higher, it might be over a wall.
const LIFT: u8 = 2;

impl Stage {
    /// Whether a player who stands at `feet` is clear of every block's shape. A client that is
    /// even slightly inside one no longer collides with it, and so sinks through a floor.
    pub fn has_room(&mut self, feet: DVec3) -> bool {
        let body = BODY.offset(feet);
        body.collision_cells().all(|at| !self.block(at).collision(at).any(|it| it.intersects(body)))
    }

    /// `feet` if it [has room](Self::has_room), or else a place right by it that has, or else the
    /// first above the spawn.
    pub fn free_place(&mut self, feet: DVec3) -> DVec3 {
        let spawn = self.scene().spawn;
        let nearby = self.room_above(feet, LIFT.into());
        nearby.or_else(|| self.room_above(spawn, u16::MAX)).unwrap_or(spawn)
    }

    /// The block that a player at `feet` stands on, be it a carpet, a fence or the very edge of a
    /// cube. Of several, it is the nearest. In mid-air there is none.
    pub fn block_under(&mut self, feet: DVec3) -> Option<(IVec3, Block)> {
        let soles = SOLES.offset(feet);
        let carries = |&(at, block): &(IVec3, Block)| {
            let is_in_cell = || f64::from(at.y) + 1.0 > soles.min.y && f64::from(at.y) < feet.y;
            block.collision(at).any(|it| it.intersects(soles))
                || block.has_dynamic_shape() && is_in_cell()
        };
        let distance = |at: IVec3| (at.as_dvec3() + 0.5).distance_squared(feet);
        let blocks = soles.collision_cells().map(|at| (at, self.block(at)));
        blocks.filter(carries).min_by(|(a, _), (b, _)| distance(*a).total_cmp(&distance(*b)))
    }

    /// The blocks other than air whose places a player who stands at `feet` reaches into: water,
    /// a portal, a ladder or a pressure plate, and the slab that they stand on.
    pub fn blocks_around(&mut self, feet: DVec3) -> impl Iterator<Item = (IVec3, Block)> {
        let blocks = BODY.offset(feet).cells().map(|at| (at, self.block(at)));
        blocks.filter(|(_, block)| !block.is_air())
    }

    /// Tries the place and the middle of its block, and then both on top of each block above.
    fn room_above(&mut self, feet: DVec3, lift: u16) -> Option<DVec3> {
        let (middle, cell) = (feet.floor() + 0.5, feet.floor().as_ivec3());
        let own_top = self.block(cell).collision(cell).map(|it| it.max.y).reduce(f64::max);
        let tops = (1..=lift).map(|blocks| feet.y.floor() + f64::from(blocks));
        let heights = [feet.y].into_iter().chain(own_top.filter(|top| *top > feet.y)).chain(tops);
        let mut places = heights.flat_map(|y| [feet.with_y(y), middle.with_y(y)]);
        places.find(|place| self.has_room(*place))
    }
}

#[cfg(test)]
mod tests {
    use vestibule_model::{BiomeId, Chunk, Dimension, DimensionId, Scene, Sky, block};

    use super::*;
    use crate::StageExt;

    const AT: IVec3 = IVec3::new(0, 1, 0);

    /// A floor of stone at y = 0, with this block on it.
    fn stage_with(name: &str) -> Stage {
        let block: Block = name.parse().unwrap();
        let terrain = move |chunk: &mut Chunk| {
            chunk.fill(IVec3::MIN, IVec3::MAX.with_y(0), block!("stone"));
            chunk.set(AT, block);
        };
        let dimension = DimensionId::new(0, &Dimension::new("test", 16, Sky::Day));
        Stage::new(Scene::new(dimension, BiomeId::new(0), terrain, DVec3::new(8.5, 1.0, 8.5)))
    }

    #[test]
    fn whoever_is_in_a_shape_is_put_on_top_and_stands_on_it() {
        for (name, top) in [("red_carpet", 1.0625), ("oak_slab", 1.5), ("oak_fence", 2.5)] {
            let mut stage = stage_with(name);
            let place = stage.free_place(DVec3::new(0.5, 1.0, 0.5));
            assert_eq!(place, DVec3::new(0.5, top, 0.5));
            assert!(!stage.has_room(place - 0.01 * DVec3::Y));
            assert_eq!(stage.block_under(place), Some((AT, name.parse().unwrap())));
            assert_eq!(stage.block_under(place + 0.01 * DVec3::Y), None);
        }
    }

    #[test]
    fn there_is_room_beside_a_door_and_in_a_plate() {
        let feet = DVec3::new(0.5, 1.0, 0.5);
        for name in ["oak_door", "stone_pressure_plate", "water", "scaffolding"] {
            let mut stage = stage_with(name);
            assert!(stage.has_room(feet));
            assert_eq!(stage.block_under(feet), Some((IVec3::ZERO, block!("stone"))));
            assert!(stage.blocks_around(feet).eq([(AT, name.parse().unwrap())]));
        }
    }

    #[test]
    fn the_edge_of_a_block_and_the_top_of_scaffolding_carry() {
        for name in ["stone", "scaffolding"] {
            let under = |x| stage_with(name).block_under(DVec3::new(x, 2.0, 0.5)).map(|it| it.0);
            assert_eq!((under(1.29), under(1.31)), (Some(AT), None));
        }
    }
}
