//! The way out of a world: enough sacrifices, a click on any portal, and then its boss.

use crate::prelude::*;

/// Time to see the boss fall, and for the remaining loot to fly in.
const EXIT_DELAY_TICKS: u32 = 80;

pub(crate) struct Portal {
    pub(crate) sacrifices: u32,
    pub(crate) required: u32,
    pub(crate) state: PortalState,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PortalState {
    Sealed,
    Summoning { at: DVec3, ticks_left: u32 },
    Fighting,
    Cleared { ticks_left: u32 },
}

pub(crate) enum PortalEvent {
    SpawnBoss(DVec3),
    NextWorld,
}

impl Portal {
    pub(super) fn new(required: u32) -> Self {
        Self { sacrifices: 0, required, state: PortalState::Sealed }
    }

    pub(crate) fn add_sacrifices(&mut self, count: u32) {
        self.sacrifices = self.sacrifices.saturating_add(count);
    }

    pub(crate) fn missing(&self) -> u32 {
        self.required.saturating_sub(self.sacrifices)
    }

    pub(crate) fn has_boss(&self) -> bool {
        matches!(self.state, PortalState::Summoning { .. } | PortalState::Fighting)
    }

    pub(crate) fn is_cleared(&self) -> bool {
        matches!(self.state, PortalState::Cleared { .. })
    }

    /// Starts to summon the boss, which spawns `at` after `ticks_left`.
    pub(crate) fn open(&mut self, at: DVec3, ticks_left: u32) -> Outcome {
        if self.state != PortalState::Sealed {
            return Err(tr!("survivors.portal.busy").into());
        } else if self.missing() > 0 {
            return Err(tr!("survivors.portal.missing", missing = self.missing()).into());
        }
        self.state = PortalState::Summoning { at, ticks_left };
        Ok(())
    }

    pub(crate) fn defeat_boss(&mut self) {
        self.state = PortalState::Cleared { ticks_left: EXIT_DELAY_TICKS };
    }

    /// Lets one tick pass.
    pub(crate) fn advance(&mut self, stage: &mut Stage) -> Option<PortalEvent> {
        match &mut self.state {
            PortalState::Sealed | PortalState::Fighting => {}
            &mut PortalState::Summoning { at, ticks_left: 1 } => {
                self.state = PortalState::Fighting;
                return Some(PortalEvent::SpawnBoss(at));
            }
            PortalState::Summoning { at, ticks_left } => {
                *ticks_left -= 1;
                let swirl = Particles::new(particle!("portal")).cloud(20, Vec3::splat(1.5));
                stage.particles(*at + DVec3::Y * 3.0, swirl.speed(1.5));
            }
            PortalState::Cleared { ticks_left: 1 } => return Some(PortalEvent::NextWorld),
            PortalState::Cleared { ticks_left } => *ticks_left -= 1,
        }
        None
    }
}
