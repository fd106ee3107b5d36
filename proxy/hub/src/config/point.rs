use schemars::JsonSchema;
use serde::Deserialize;
use vestibule_api::Within;
use vestibule_api::glam::{DVec3, IVec3, dvec3};

type Coordinate = Within<f64, -30_000_000, 30_000_000>;

/// x, y and z.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(from = "[Coordinate; 3]")]
#[schemars(with = "[Coordinate; 3]", inline)]
pub(crate) struct Point(DVec3);

impl Point {
    pub(crate) fn new(x: f64, y: f64, z: f64) -> Self {
        Self(dvec3(x, y, z))
    }

    /// As in the game's commands, a whole x or z is the middle of that block.
    pub(crate) fn position(self) -> DVec3 {
        let middle = |value: f64| if value.fract() == 0.0 { value + 0.5 } else { value };
        dvec3(middle(self.0.x), self.0.y, middle(self.0.z))
    }

    pub(crate) fn block(self) -> IVec3 {
        self.0.floor().as_ivec3()
    }
}

impl From<[Coordinate; 3]> for Point {
    fn from([x, y, z]: [Coordinate; 3]) -> Self {
        Self::new(*x, *y, *z)
    }
}
