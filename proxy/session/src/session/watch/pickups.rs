//! What a player picks up and drops, from the totals in their statistics.

use std::collections::BTreeMap;
use std::time::Duration;

use vestibule_api::{BackendEvent, ItemKind};

use crate::limits;

#[derive(Default)]
pub(super) struct Pickups {
    /// The `dropped` and `picked_up` statistics. The backend's first answer has all of them.
    totals: Option<[BTreeMap<ItemKind, u32>; 2]>,
    /// Until when a change to their items may be the drop of a block that they broke.
    expected_until: Duration,
    /// Whether their items have changed soon after a dig, and no statistics have come since.
    pub(super) are_due: bool,
}

impl Pickups {
    pub(super) fn has_totals(&self) -> bool {
        self.totals.is_some()
    }

    pub(super) fn expect(&mut self, now: Duration) {
        self.expected_until = now + limits::PICKUPS_AFTER_DIG;
    }

    pub(super) fn items_changed(&mut self, now: Duration) {
        self.are_due |= now < self.expected_until;
    }

    pub(super) fn answered(
        &mut self,
        dropped: Vec<(ItemKind, u32)>,
        picked_up: Vec<(ItemKind, u32)>,
    ) -> Vec<BackendEvent> {
        self.are_due = false;
        let Some([all_dropped, all_picked_up]) = &mut self.totals else {
            self.totals = Some([dropped, picked_up].map(BTreeMap::from_iter));
            return Vec::new();
        };
        let dropped = gains(all_dropped, dropped);
        let picked_up = gains(all_picked_up, picked_up);
        (dropped.map(|(item, count)| BackendEvent::Dropped { item, count }))
            .chain(picked_up.map(|(item, count)| BackendEvent::PickedUp { item, count }))
            .collect()
    }
}

fn gains(
    totals: &mut BTreeMap<ItemKind, u32>,
    changed: Vec<(ItemKind, u32)>,
) -> impl Iterator<Item = (ItemKind, u32)> {
    changed.into_iter().filter_map(move |(item, total)| {
        let gain = total.saturating_sub(totals.insert(item, total).unwrap_or(0));
        (gain > 0).then_some((item, gain))
    })
}
