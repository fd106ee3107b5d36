//! Where a standing player fits.

use glam::{DVec3, IVec3};

use super::Stage;

/// A standing body, from its feet. It is a hair smaller than the game's, so that one that rests
/// against a block does not count as inside it.
const BODY: (DVec3, DVec3) =
    (DVec3::new(-0.299_999, 1e-7, -0.299_999), DVec3::new(0.299_999, 1.799_999, 0.299_999));

/// How many blocks up a place is looked for. From any higher, it might be over a wall.
const LIFT: u8 = 2;

impl Stage {
    /// Whether a player who stands at `feet` is clear of every whole cube. A client that is
    /// even slightly inside one no longer collides with it, and so sinks through a floor.
    pub fn has_room(&mut self, feet: DVec3) -> bool {
        let [min, max] = [BODY.0, BODY.1].map(|corner| (feet + corner).floor().as_ivec3());
        let columns = (min.x..=max.x).flat_map(|x| (min.z..=max.z).map(move |z| (x, z)));
        let mut cells =
            columns.flat_map(|(x, z)| (min.y..=max.y).map(move |y| IVec3::new(x, y, z)));
        cells.all(|at| !self.block(at).is_cube())
    }

    /// `feet` if it [has room](Self::has_room), or else a place right by it that has, or else the
    /// first above the spawn.
    pub fn free_place(&mut self, feet: DVec3) -> DVec3 {
        let spawn = self.scene().spawn;
        let mut places = places_from(feet, LIFT.into()).chain(places_from(spawn, u16::MAX));
        places.find(|place| self.has_room(*place)).unwrap_or(spawn)
    }
}

/// The place itself and the middle of its block, and then both on top of each block above.
fn places_from(feet: DVec3, lift: u16) -> impl Iterator<Item = DVec3> {
    let middle = feet.floor() + 0.5;
    let tops = (1..=lift).map(move |blocks| feet.y.floor() + f64::from(blocks));
    std::iter::once(feet.y).chain(tops).flat_map(move |y| [feet.with_y(y), middle.with_y(y)])
}
