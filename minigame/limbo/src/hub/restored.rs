//! The hub as one player's journey has coloured it.

use std::collections::HashMap;
use std::sync::Arc;

use vestibule_api::glam::{IVec3, ivec2};
use vestibule_api::{BiomeId, Block, Look};

use super::dye::Dye;
use super::fixture::inlays;
use super::layout::{FLOOR, Layout};
use super::plaza::INLAY;
use super::wing::{OFFING, Wing};
use crate::journey::{Journey, Standing};

pub(super) struct Restored {
    inlays: HashMap<IVec3, Block>,
    wings: Vec<Arc<Wing>>,
}

impl Restored {
    /// `None` while they see it all grey, as it is.
    pub(super) fn look(layout: &Layout, journey: &Journey) -> Option<Arc<dyn Look>> {
        let used = layout.places.iter().filter(|place| journey.has_used(&place.exhibit));
        let inlays = used.flat_map(|gate| {
            let concrete = Dye::nearest(gate.exhibit.color).concrete;
            inlays(gate).map(move |at| (at, concrete))
        });
        let wings = layout.wings.iter().filter(|w| journey.standing(&w.zone) == Standing::Restored);
        let look = Self { inlays: inlays.collect(), wings: wings.cloned().collect() };
        (!look.inlays.is_empty() || !look.wings.is_empty()).then(|| Arc::new(look) as _)
    }
}

impl Look for Restored {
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
        let wing =
            self.wings.iter().find(|wing| wing.is_near(ivec2(x + 2, z + 2), OFFING as i32 - 1));
        wing.map_or(actual, |wing| wing.zone.restored_biome)
    }
}
