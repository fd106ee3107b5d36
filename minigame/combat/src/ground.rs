//! The ground, and directions along it.

use vestibule_api::glam::{DVec2, DVec3, IVec2};

/// What mobs walk on. It is asked whenever one enters another column, so keep it cheap.
pub trait Ground {
    /// The height of the feet of someone who stands in `column`.
    fn floor(&self, column: IVec2) -> i32;

    /// The point on the ground at `place`.
    fn point(&self, place: DVec2) -> DVec3 {
        DVec3::new(place.x, self.floor(column_of(place)).into(), place.y)
    }
}

/// The block column that holds `place`. It avoids `f64::floor`, which is a call without SSE4.1.
#[inline]
pub(crate) fn column_of(place: DVec2) -> IVec2 {
    let towards_zero = place.as_ivec2();
    towards_zero.wrapping_sub(towards_zero.as_dvec2().cmpgt(place).into())
}

/// `(x, z)` as a vector with no height.
pub fn horizontal(direction: DVec2) -> DVec3 {
    DVec3::new(direction.x, 0.0, direction.y)
}

/// The direction that a yaw in degrees faces, one block long.
pub fn direction_of(yaw: f32) -> DVec2 {
    DVec2::from_angle(f64::from(yaw).to_radians()).perp()
}

/// The yaw, in degrees, that faces along `direction`.
pub fn yaw_of(direction: DVec2) -> f32 {
    (-direction.x).atan2(direction.y).to_degrees() as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_round_down() {
        for axis in [-2.0, -1.5, -1e-9, 0.0, 0.999, 3.0e7] {
            let place = DVec2::new(axis, -axis);
            assert_eq!(column_of(place), place.floor().as_ivec2());
        }
    }

    #[test]
    fn yaw_follows_the_game() {
        assert!(direction_of(0.0).abs_diff_eq(DVec2::Y, 1e-9));
        assert!(direction_of(90.0).abs_diff_eq(DVec2::NEG_X, 1e-9));
        assert_eq!(yaw_of(DVec2::NEG_X), 90.0);
    }
}
