//! The entities and other players that one client sees.

mod passengers;
mod peers;
mod snapshot;
mod tracked;
mod tracker;

use vestibule_api::glam::{DVec3, Vec3Swizzles};

pub(super) use self::passengers::Passengers;
pub(super) use self::peers::Peers;
pub(super) use self::snapshot::{PlayerSnapshot, VisibleEquipment};
pub(super) use self::tracker::Tracker;
use super::OWN_ENTITY_ID;
use crate::limits::TRACKING_RANGE;

/// One client's entity ids. None is used again soon, so a late click cannot hit a newcomer.
#[derive(Debug, Default)]
pub(super) struct Ids {
    issued: i32,
}

impl Ids {
    fn issue(&mut self) -> i32 {
        self.issued = self.issued % (i32::MAX - OWN_ENTITY_ID) + 1;
        OWN_ENTITY_ID + self.issued
    }
}

/// How far a client sees entities.
#[derive(Clone, Copy, Debug)]
pub(super) struct ViewRange {
    from: DVec3,
    range: f64,
}

impl ViewRange {
    /// What is shown stays for this much further, so that nothing flickers at the edge.
    const MARGIN: f64 = 8.0;

    pub(super) fn new(from: DVec3, view_distance: u8) -> Self {
        Self { from, range: TRACKING_RANGE.min(f64::from(view_distance) * 16.0) }
    }

    fn reaches(self, position: DVec3, shown: bool) -> bool {
        let range = if shown { self.range + Self::MARGIN } else { self.range };
        self.from.xz().distance_squared(position.xz()) <= range * range
    }
}
