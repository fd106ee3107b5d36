//! The plaza as one player's journey has coloured it.

use std::collections::HashMap;
use std::sync::Arc;

use vestibule_api::glam::IVec3;
use vestibule_api::{Block, Look};

use super::dye::Dye;
use super::fixture::inlays;
use super::layout::Layout;
use super::plaza::INLAY;
use crate::journey::Journey;

pub(super) struct Restored {
    inlays: HashMap<IVec3, Block>,
}

impl Restored {
    /// `None` while they see it all grey, as it is.
    pub(super) fn look(layout: &Layout, journey: &Journey) -> Option<Arc<dyn Look>> {
        let crossed = layout.places.iter().filter(|place| journey.has_crossed(&place.exhibit));
        let inlays = crossed.flat_map(|gate| {
            let concrete = Dye::nearest(gate.exhibit.color).concrete;
            inlays(gate).map(move |at| (at, concrete))
        });
        let look = Self { inlays: inlays.collect() };
        (!look.inlays.is_empty()).then(|| Arc::new(look) as _)
    }
}

impl Look for Restored {
    fn block(&self, at: IVec3, actual: Block) -> Block {
        match actual {
            INLAY => self.inlays.get(&at).copied().unwrap_or(actual),
            _ => actual,
        }
    }
}
