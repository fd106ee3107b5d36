//! The blocks and biomes that one player sees in the hub in place of the grey ones.

use std::collections::HashMap;

use vestibule_api::glam::ivec2;

use super::fixture::{INLAY, inlays};
use super::layout::{FLOOR, HubLayout};
use super::wing::{OFFSET, Wing};
use crate::journey::{Journey, ZoneState};
use crate::prelude::*;

pub(super) struct HubLook {
    inlays: HashMap<IVec3, Block>,
    wings: Vec<Arc<Wing>>,
}

impl HubLook {
    /// `None` while they see it all grey, as it is.
    pub(super) fn of(layout: &HubLayout, journey: &Journey) -> Option<Arc<dyn Look>> {
        let used = layout.spots.iter().filter(|spot| journey.has_used(&spot.exhibit));
        let inlays = used.flat_map(|gate| {
            let concrete = gate.exhibit.color.concrete();
            inlays(gate).map(move |at| (at, concrete))
        });
        let wings = layout.wings.iter().filter(|w| journey.state(&w.zone) == ZoneState::Restored);
        let look = Self { inlays: inlays.collect(), wings: wings.cloned().collect() };
        (!look.inlays.is_empty() || !look.wings.is_empty()).then(|| Arc::new(look) as _)
    }
}

impl Look for HubLook {
    fn block(&self, at: IVec3, actual: Block) -> Block {
        let inlay = || (actual == INLAY).then(|| self.inlays.get(&at).copied())?;
        let spill = || {
            let is_paving = at.y == FLOOR && actual.is_solid() && actual != INLAY;
            is_paving.then(|| self.wings.iter().find_map(|wing| wing.spilt_block(at)))?
        };
        let wing = self.wings.iter().find_map(|wing| wing.restored_block(at));
        wing.or_else(inlay).or_else(spill).unwrap_or(actual)
    }

    fn biome(&self, x: i32, z: i32, actual: BiomeId) -> BiomeId {
        let wing = self.wings.iter().find(|it| it.is_near(ivec2(x + 2, z + 2), OFFSET as i32 - 1));
        wing.map_or(actual, |wing| wing.zone.restored_biome)
    }
}
