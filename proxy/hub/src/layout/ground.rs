//! The places that can be walked to from the spawn, and which of them suits an exhibit best.

use std::collections::HashSet;

use vestibule_api::Build;
use vestibule_api::glam::{DVec2, DVec3, IVec3, Vec3Swizzles, ivec3};

use super::{FULL_HEADROOM, direction};
use crate::site::Site;

/// On open ground, all within about 30 blocks.
const MAX_PLACES: usize = 2000;
const MAX_HEADROOM: i32 = 8;
const EYE: DVec3 = DVec3::new(0.0, 1.6, 0.0);

/// No exhibit is nearer than this to the spawn, a portal or another thing.
const MIN_GAP: f64 = 2.0;
/// Nearer to the spawn than this, an exhibit fills the view.
const GOOD_DISTANCE: f64 = 5.0;
/// What share of these distances one needs that is small, as those in tight places are.
const SMALL_SHARE: f64 = 0.5;

/// What counts against a place, as so many blocks of distance from the ideal.
mod cost {
    pub(super) const OUT_OF_SIGHT: f64 = 8.0;
    pub(super) const EACH_RADIAN_ASIDE: f64 = 3.5;
    pub(super) const EACH_BLOCK_UP_OR_DOWN: f64 = 1.0;
    pub(super) const EACH_BLOCK_OF_LOW_CEILING: f64 = 2.0;
    /// Beside it is a wall or a drop, so it may stand in a doorway or on a ledge.
    pub(super) const EACH_MISSING_NEIGHBOUR: f64 = 1.5;
    pub(super) const TIGHT: f64 = 10.0;
    pub(super) const EACH_BLOCK_TOO_CLOSE: f64 = 6.0;
}

pub(super) struct Ground {
    spawn: DVec3,
    places: Vec<Place>,
}

/// Something that an exhibit should keep clear of.
pub(super) struct Occupant {
    pub(super) at: DVec3,
    /// How far away an exhibit should be, so that their labels do not overlap.
    gap: f64,
    /// How far apart the ways to the two should be, so that neither hides or bars the other.
    way: f64,
}

impl Occupant {
    pub(super) fn exhibit(at: DVec3) -> Self {
        Self { at, gap: 6.0, way: 3.0 }
    }

    pub(super) fn portal([min, max]: [DVec3; 2]) -> Self {
        Self::exhibit(min.midpoint(max).with_y(min.y))
    }

    pub(super) fn npc(at: DVec3) -> Self {
        Self { at, gap: 4.0, way: 1.0 }
    }

    pub(super) fn hologram(at: DVec3) -> Self {
        Self { at, gap: 4.0, way: 0.5 }
    }
}

struct Place {
    feet: DVec3,
    is_in_sight: bool,
    is_open_around: bool,
    /// The part of its cost that depends on the build alone.
    cost: f64,
}

impl Ground {
    pub(super) fn survey(site: &Site) -> Self {
        let (build, spawn) = (&site.build, site.spawn());
        let portals = Vec::from_iter(site.config.portals.values().map(|it| it.corners()));
        let near_portal = |feet: DVec3, gap: f64| {
            portals.iter().any(|[min, max]| feet.clamp(*min, *max).distance(feet) < gap)
        };
        let is_open = |feet: DVec3| feet.y >= site.fall_y() && !near_portal(feet, 0.1);
        let reached = Vec::from_iter(build.walk(spawn, is_open).take(MAX_PLACES));
        let cells = HashSet::<IVec3>::from_iter(reached.iter().map(|(feet, _)| cell(*feet)));

        let place = |(feet, steps): (DVec3, u32)| {
            let missing = missing_around(&cells, feet, 1) as f64;
            let is_in_sight = is_in_sight(build, spawn + EYE, feet + EYE);
            let cost = missing * cost::EACH_MISSING_NEIGHBOUR
                + (feet.y - spawn.y).abs() * cost::EACH_BLOCK_UP_OR_DOWN
                + (FULL_HEADROOM - headroom(build, feet)).max(0.0)
                    * cost::EACH_BLOCK_OF_LOW_CEILING
                + if is_in_sight { 0.0 } else { cost::OUT_OF_SIGHT + f64::from(steps) };
            Place { feet, is_in_sight, is_open_around: missing_around(&cells, feet, 2) == 0, cost }
        };
        let is_free = |(feet, _): &(DVec3, u32)| {
            feet.distance(spawn) >= MIN_GAP && !near_portal(*feet, MIN_GAP)
        };
        let places = reached.iter().copied().filter(is_free).map(place).collect();
        Self { spawn, places }
    }

    /// Whether a gate here could be walked around on every side.
    pub(super) fn is_open_around(&self, feet: DVec3) -> bool {
        self.places.iter().any(|place| place.feet == feet && place.is_open_around)
    }

    /// The point of the compass in which most ground can be seen. Of equals, south.
    pub(super) fn most_open_yaw(&self) -> f32 {
        let seen = |yaw: &f32| {
            let is_ahead = |place: &&Place| self.angle(place, *yaw) <= 45_f64.to_radians();
            self.places.iter().filter(|place| place.is_in_sight).filter(is_ahead).count()
        };
        let yaws = [0.0, 90.0, 180.0, -90.0];
        let most = yaws.iter().map(seen).max().unwrap_or(0);
        // On open ground the counts differ only by where the walk ended.
        yaws.into_iter().find(|yaw| seen(yaw) * 10 >= most * 9).unwrap_or(0.0)
    }

    /// For one of `count` exhibits. The more there are, the wider is the arc that they stand on.
    pub(super) fn best_place(&self, yaw: f32, count: usize, taken: &[Occupant]) -> Option<DVec3> {
        let radius = (count as f64 * 1.5).clamp(6.0, 14.0);
        let cost = |place: &Place| {
            let share = if place.is_open_around { 1.0 } else { SMALL_SHARE };
            let distance = place.feet.xz().distance(self.spawn.xz());
            let crowding = taken.iter().map(|other| self.crowding(place.feet, other, share));
            let crowding =
                crowding.sum::<Option<f64>>()? + (GOOD_DISTANCE * share - distance).max(0.0);
            let cost = place.cost
                + if place.is_open_around { 0.0 } else { cost::TIGHT }
                + (distance - radius * share).abs()
                + self.angle(place, yaw) * cost::EACH_RADIAN_ASIDE
                + crowding * cost::EACH_BLOCK_TOO_CLOSE;
            Some((cost, place.feet))
        };
        let best = self.places.iter().filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0));
        best.map(|(_, feet)| feet)
    }

    /// By how many blocks two places are too close, or in each other's way. `None` rules it out.
    fn crowding(&self, feet: DVec3, other: &Occupant, share: f64) -> Option<f64> {
        let gap = Some(feet.distance(other.at)).filter(|gap| *gap >= MIN_GAP)?;
        let [a, b] = [feet, other.at].map(|at| (at - self.spawn).xz());
        let aside = match a.dot(b) > 0.0 {
            true => a.perp_dot(b).abs() / a.length().max(b.length()),
            false => other.way,
        };
        Some((other.gap * share - gap).max(0.0) + (other.way * share - aside).max(0.0))
    }

    /// How far a player at the spawn must turn from `yaw` to face it, in radians.
    fn angle(&self, place: &Place, yaw: f32) -> f64 {
        let towards = (place.feet - self.spawn).xz().normalize_or(DVec2::Y);
        towards.angle_to(direction(yaw).xz()).abs()
    }
}

/// The block that feet are in, or nearly.
fn cell(feet: DVec3) -> IVec3 {
    (feet + DVec3::Y * 0.25).floor().as_ivec3()
}

/// How many columns within `reach` have no ground at about the same height.
fn missing_around(cells: &HashSet<IVec3>, feet: DVec3, reach: i32) -> usize {
    let columns = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |z| ivec3(x, 0, z)));
    let has_ground = |at: IVec3| [0, -1, 1].iter().any(|y| cells.contains(&(at + IVec3::Y * *y)));
    columns.filter(|offset| !has_ground(cell(feet) + *offset)).count()
}

/// The height of the space above `feet`.
pub(super) fn headroom(build: &Build, feet: DVec3) -> f64 {
    let foot = feet.floor().as_ivec3();
    let ceiling = (1..MAX_HEADROOM).find(|rise| build.block(foot + IVec3::Y * rise).is_solid());
    f64::from(foot.y + ceiling.unwrap_or(MAX_HEADROOM)) - feet.y
}

fn is_in_sight(build: &Build, from: DVec3, to: DVec3) -> bool {
    let steps = (from.distance(to) * 2.0).ceil() as i32;
    let point = |step| from.lerp(to, f64::from(step) / f64::from(steps)).floor().as_ivec3();
    (1..steps).all(|step| !build.block(point(step)).is_solid())
}
