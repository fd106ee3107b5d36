//! What lies between the rooms.

use super::Role;
use crate::prelude::*;

/// How far the land reaches beyond the last place to walk.
pub(super) const MARGIN: u8 = 11;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Surround {
    /// Rolling, raised ground.
    Banks,
    /// A fluid, with islets.
    Flood,
    /// Sheer rock, with tunnels for passages.
    Cavern,
    /// Crumbling masonry on a plain.
    Walls,
    /// Ridges that rise away from the rooms.
    Peaks,
    /// Nothing, but for drifting islets.
    Void,
}

/// One column of land. Heights are those of the first block of air, counted from the nearest floor.
#[derive(Clone, Copy)]
pub(super) struct Relief {
    pub(super) top: i32,
    pub(super) surface: Role,
    /// What lies just under the surface.
    pub(super) body: Role,
    /// The height of the fluid that covers it, if any.
    pub(super) flooded: Option<i32>,
    /// How far its underside hangs below the lower of its top and the floor.
    pub(super) underside: i32,
}

impl Surround {
    /// `broad` and `fine` are noises from 0 to 1, and `away` is from 1 to [`MARGIN`].
    pub(super) fn relief(self, away: u8, broad: f64, fine: f64) -> Option<Relief> {
        let (away, inland) = (f64::from(away), f64::from(MARGIN - away));
        let underside = (2.0 + inland * 0.6 + fine * 2.0) as i32;
        let land = |top: f64, surface| {
            Some(Relief { top: top as i32, surface, body: Role::Rock, flooded: None, underside })
        };
        // The far edge is ragged, so that the land does not repeat the shape of the rooms.
        if inland < 4.0 * (1.0 - broad) - 1.0 && self != Self::Flood {
            return None;
        }
        match self {
            Self::Banks => land(2.0 + broad * away.min(2.5), Role::Ground),
            Self::Flood if inland < 1.0 + broad * 2.0 => land(broad * 2.5, Role::Ground),
            Self::Flood if away > 3.0 && broad > 0.68 => land((broad - 0.68) * 9.0, Role::Ground),
            Self::Flood => {
                let bed = land(-3.0 - away.min(3.0) * 0.5, Role::Rock);
                bed.map(|bed| Relief { flooded: Some(0), underside: underside / 2, ..bed })
            }
            // A ledge for the landmarks, and a cliff behind it.
            Self::Cavern if away < 3.0 => land(2.0, Role::Ground),
            Self::Cavern if away < 6.0 => land(5.0 + broad * 3.0, Role::Rock),
            Self::Cavern => None,
            Self::Walls if away < 2.0 => {
                let wall = land(2.0 + broad * 3.5 + fine * 0.6, Role::Wall);
                wall.map(|wall| Relief { body: Role::Wall, ..wall })
            }
            Self::Walls if fine > 0.99 => land(1.0, Role::Wall),
            Self::Walls => land(0.0, Role::Ground),
            Self::Peaks => {
                let top = 2.0 + away.min(inland + 2.0) * (0.1 + broad * broad * 1.9);
                land(top, if fine < 0.95 { Role::Ground } else { Role::Rock })
            }
            Self::Void if away > 5.0 && broad > 0.62 => {
                let underside = (1.0 + (broad - 0.62) * 16.0 + fine) as i32;
                land(2.0, Role::Ground)
                    .map(|islet| Relief { underside: underside.min(8) - 2, ..islet })
            }
            Self::Void => None,
        }
    }
}
