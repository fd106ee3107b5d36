//! Changes to a whole pit, spread over ticks so that none of them is long.

use super::pit::cuboid;
use super::{Pit, Seam};
use crate::prelude::*;

const SECTION: i32 = 16;
/// Two whole sections.
const BLOCKS_PER_TICK: usize = 8192;
/// Half a player's width, and the step that their client may be ahead of us.
const CLEARANCE: f64 = 0.6;

pub(super) enum PitUpdate {
    Idle,
    /// The corners of the sections that still show what a nuke took, the top ones last.
    /// Each is cleared whole, so that it reaches a client as one update.
    Clearing(Vec<IVec3>),
    /// The ticks left to look at the crater.
    Settling(u32),
    /// The y of the next layer to fill, from the top so that there is at once a floor.
    Refilling(i32),
}

impl PitUpdate {
    pub(super) fn clearing(pit: &Pit) -> Self {
        let [min, max] = [pit.min, pit.max].map(|at| at.div_euclid(IVec3::splat(SECTION)));
        let mut corners: Vec<_> = cuboid(min, max).map(|section| section * SECTION).collect();
        corners.reverse();
        Self::Clearing(corners)
    }

    pub(super) fn is_idle(&self) -> bool {
        matches!(self, Self::Idle)
    }

    pub(super) fn advance(&mut self, seam: &mut Seam, stage: &mut Stage) {
        match self {
            Self::Idle | Self::Settling(0) => *self = Self::Idle,
            Self::Settling(ticks) => *ticks -= 1,
            Self::Clearing(corners) => {
                let mut drawn = 0;
                while drawn < BLOCKS_PER_TICK {
                    let Some(corner) = corners.pop() else {
                        return *self = Self::Settling(TICKS_PER_SECOND);
                    };
                    drawn += draw(seam, stage, seam.pit().within(corner, corner + SECTION - 1));
                }
            }
            &mut Self::Refilling(y) => {
                lift_out(seam.pit(), stage, y);
                seam.fill_layer(y);
                draw(seam, stage, seam.pit().layer(y));
                *self = if y > seam.pit().min.y { Self::Refilling(y - 1) } else { Self::Idle };
            }
        }
    }
}

/// Makes the stage show what the seam holds at `places`, and returns how many they were.
pub(super) fn draw(seam: &Seam, stage: &mut Stage, places: impl Iterator<Item = IVec3>) -> usize {
    places.map(|at| stage.set_block(at, seam.block_at(at))).count()
}

/// Moves everyone whom filling `layer` would bury.
fn lift_out(pit: &Pit, stage: &mut Stage, layer: i32) {
    let min = pit.min.as_dvec3().with_y(f64::MIN) - CLEARANCE;
    let max = (pit.max.as_dvec3() + 1.0 + CLEARANCE).with_y(f64::from(layer + 1));
    let is_inside = |feet: DVec3| feet.cmpgt(min).all() && feet.cmplt(max).all();
    for avatar in stage.avatars_mut().filter(|avatar| is_inside(avatar.position())) {
        avatar.teleport(Pit::SPAWN);
    }
}
