//! The pressure plates that a player treads on. Several moves can come within one tick, so a world
//! that looked at their position would miss some.

use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{Aabb, Block, Input, Stage};

/// Feet press a plate whose block this reaches into. A plate feels the lowest quarter of its
/// block, but for a sixteenth at each side.
const FEET: Aabb = Aabb::column(0.3 - 1.0 / 16.0, 0.0, 0.0);
const HEIGHT: f64 = 0.25;

#[derive(Default)]
pub(super) struct Plates {
    pressed: Vec<IVec3>,
    /// Those that the world has yet to hear of.
    new: Vec<(IVec3, Block)>,
}

impl Plates {
    /// A client changes its height first, and then goes sideways.
    pub(super) fn step(&mut self, stage: &mut Stage, from: DVec3, to: DVec3) {
        let before = std::mem::take(&mut self.pressed);
        // Rounding can leave feet a hair under the floor.
        let to = to + 1e-6 * DVec3::Y;
        if to.y - to.y.floor() >= HEIGHT {
            return;
        }
        for at in FEET.swept(from.with_y(to.y), to).cells() {
            let block = stage.block(at);
            if block.name().ends_with("_pressure_plate") {
                self.pressed.push(at);
                self.new.extend((!before.contains(&at)).then_some((at, block)));
            }
        }
    }

    pub(super) fn take_input(&mut self) -> Option<Input> {
        self.new.pop().map(|(at, block)| Input::StepOnPlate(at, block))
    }
}
