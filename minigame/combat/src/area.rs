use std::f64::consts::TAU;

use vestibule_api::glam::DVec2;

use crate::TOUCH_REACH;

/// The piece of ground that an attack covers, at every height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area(Form);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Sector { centre: DVec2, facing: DVec2, radius: f64, angle: f64, edge_cosine: f64 },
    Lane { from: DVec2, to: DVec2, half_width: f64 },
}

impl Area {
    /// Everything within `radius` of `centre`.
    pub fn circle(centre: DVec2, radius: f64) -> Self {
        Self::arc(centre, DVec2::Y, radius, 360.0)
    }

    /// A slice of a circle, `degrees` wide, around the unit vector `facing`. It also covers
    /// whoever is close enough to touch the one at its centre, on any side.
    pub fn arc(centre: DVec2, facing: DVec2, radius: f64, degrees: f64) -> Self {
        let angle = degrees.to_radians();
        let edge_cosine = if angle < TAU { (angle / 2.0).cos() } else { f64::NEG_INFINITY };
        Self(Form::Sector { centre, facing, radius, angle, edge_cosine })
    }

    /// A strip with rounded ends.
    pub fn lane(from: DVec2, to: DVec2, width: f64) -> Self {
        Self(Form::Lane { from, to, half_width: width / 2.0 })
    }

    /// Whether it reaches a round body.
    #[inline]
    pub fn covers(&self, place: DVec2, body_radius: f64) -> bool {
        match self.0 {
            Form::Sector { centre, facing, radius, edge_cosine, .. } => {
                let offset = place - centre;
                let gap = offset.length() - body_radius;
                gap <= radius
                    && (gap <= TOUCH_REACH || offset.dot(facing) >= edge_cosine * offset.length())
            }
            Form::Lane { from, to, half_width } => {
                let along = to - from;
                let share = (place - from).dot(along) / along.length_squared().max(f64::EPSILON);
                place.distance(from + along * share.clamp(0.0, 1.0)) <= half_width + body_radius
            }
        }
    }

    /// Points along the rim of a circle or an arc, or both sides of a lane, about `spacing` apart.
    pub fn outline(&self, spacing: f64) -> Vec<DVec2> {
        let shares = |length: f64| {
            let count = (length / spacing).ceil().max(1.0) as u32;
            (0..count).map(move |index| (f64::from(index) + 0.5) / f64::from(count))
        };
        match self.0 {
            Form::Sector { centre, facing, radius, angle, .. } => shares(angle * radius)
                .map(|share| DVec2::from_angle((share - 0.5) * angle).rotate(facing))
                .map(|direction| centre + direction * radius)
                .collect(),
            Form::Lane { from, to, half_width } => {
                let side = (to - from).normalize_or_zero().perp() * half_width;
                let middle = shares(from.distance(to)).map(|share| from.lerp(to, share));
                middle.flat_map(|point| [point + side, point - side]).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_arc_covers_what_is_ahead_and_what_touches() {
        let arc = Area::arc(DVec2::ZERO, DVec2::X, 5.0, 150.0);
        let covers = |degrees: f64, distance| {
            arc.covers(DVec2::from_angle(degrees.to_radians()) * distance, 0.5)
        };
        assert!(covers(74.0, 5.4) && covers(-74.0, 3.0) && covers(180.0, 1.0));
        assert!(!covers(76.0, 3.0) && !covers(0.0, 5.6) && !covers(180.0, 2.0));
    }

    #[test]
    fn a_lane_ends() {
        let lane = Area::lane(DVec2::ZERO, DVec2::new(10.0, 0.0), 2.0);
        assert!(lane.covers(DVec2::new(5.0, 1.4), 0.5));
        assert!(!lane.covers(DVec2::new(5.0, 1.6), 0.5));
        assert!(!lane.covers(DVec2::new(12.0, 0.0), 0.5));
    }

    proptest! {
        #[test]
        fn what_is_drawn_is_hit(size in 0.5..30.0, degrees in 1.0..360.0, turn in 0.0..TAU) {
            let (centre, facing) = (DVec2::new(7.0, -3.0), DVec2::from_angle(turn));
            for area in [
                Area::circle(centre, size),
                Area::arc(centre, facing, size, degrees),
                Area::lane(centre, centre + facing * size, 3.0),
            ] {
                prop_assert!(area.outline(1.0).iter().all(|&point| area.covers(point, 1e-6)));
            }
        }
    }
}
