//! The shape of one room. All of it can be seen from its middle, so mobs need no paths.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use super::plan::Cell;
use super::{Layout, RoomKind, SPACING, middle};
use crate::prelude::*;

/// The furthest that a room reaches from its middle along an axis.
pub(super) const MAX_RADIUS: i32 = 11;
const SMALL_RADIUS: f64 = 5.5;
const OBSTACLE_RADIUS: f64 = 1.0;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outline {
    Round,
    Square,
    Diamond,
    Clover,
    Ragged,
}

pub(crate) struct Room {
    pub(crate) kind: RoomKind,
    pub(crate) column: IVec2,
    /// The y of a player's feet in it.
    pub(crate) floor: i32,
    /// Where landmarks stand in it.
    pub(crate) obstacles: Vec<IVec2>,
    /// The columns of its passages that are walled up during a fight.
    pub(crate) doors: Vec<IVec2>,
    pub(crate) neighbours: Vec<usize>,
    pub(crate) radius: f64,
    outline: Outline,
    twist: f64,
}

impl Room {
    pub(super) fn new(cell: Cell, floor: i32, layout: &Layout, rng: &mut Rng) -> Self {
        let (size, obstacles) = (*layout.radius, *layout.obstacles);
        let (radius, obstacles) = match cell.kind {
            RoomKind::Start | RoomKind::Memory => (SMALL_RADIUS, 0),
            RoomKind::Fight { .. } => (size + rng.random_range(-1.0..0.5), obstacles),
            RoomKind::Boss => (f64::from(MAX_RADIUS) + 0.4, 0),
        };
        let (column, first) = (cell.at * SPACING, rng.random_range(0..4));
        // On the diagonals, where they are in the way of no door.
        let diagonal = |nth| DVec2::from_angle(FRAC_PI_4 + FRAC_PI_2 * f64::from(first + nth));
        let offsets = (0..obstacles).map(|nth| (diagonal(nth) * radius * 0.55).round().as_ivec2());
        Self {
            kind: cell.kind,
            column,
            floor,
            obstacles: offsets.map(|offset| column + offset).collect(),
            doors: Vec::new(),
            neighbours: Vec::new(),
            radius,
            outline: layout.outline,
            twist: rng.random_range(0.0..TAU),
        }
    }

    pub(crate) fn has_fight(&self) -> bool {
        matches!(self.kind, RoomKind::Fight { .. } | RoomKind::Boss)
    }

    pub(crate) fn centre(&self) -> DVec2 {
        middle(self.column)
    }

    pub(crate) fn floor_centre(&self) -> DVec3 {
        self.point(self.centre())
    }

    /// The place nearest to `place` where a body that wide can stand.
    pub(crate) fn confine(&self, mut place: DVec2, radius: f64) -> DVec2 {
        for obstacle in self.obstacles.iter().copied().map(middle) {
            if place.distance(obstacle) < OBSTACLE_RADIUS + radius {
                let away = (place - obstacle).normalize_or(DVec2::X);
                place = obstacle + away * (OBSTACLE_RADIUS + radius);
            }
        }
        let offset = place - self.centre();
        let reach = (self.reach(offset) - radius - 0.5).max(0.0);
        if offset.length() > reach { self.centre() + offset.clamp_length_max(reach) } else { place }
    }

    pub(crate) fn random_point(&self, rng: &mut Rng) -> DVec2 {
        let direction = DVec2::from_angle(rng.random_range(0.0..TAU));
        self.centre() + direction * self.reach(direction) * rng.random_range(0.3..0.85)
    }

    /// The distance from its middle to its edge. `direction` need not be a unit vector.
    pub(super) fn reach(&self, direction: DVec2) -> f64 {
        let unit = direction.normalize_or(DVec2::X).abs();
        self.radius
            * match self.outline {
                Outline::Round => 1.0,
                Outline::Square => 0.9 / unit.max_element(),
                Outline::Diamond => (1.15 / unit.element_sum()).min(1.0),
                Outline::Clover => 0.75 + 0.8 * unit.element_product().powi(2) * 2.0,
                Outline::Ragged => {
                    let angle = direction.to_angle() + self.twist;
                    0.88 + 0.08 * (3.0 * angle).sin() + 0.04 * (7.0 * angle).sin()
                }
            }
    }
}

impl Ground for Room {
    fn floor(&self, _: IVec2) -> i32 {
        self.floor
    }
}
