//! Notices a trigger that keeps setting itself off, through the backend or another module.

use std::collections::BTreeMap;

use vestibule_api::TICKS_PER_SECOND;

use crate::plan::Plan;
use crate::saved::Trigger;

/// For how long a trigger is taken to be caused by its own backend command, and by its handover.
const COMMAND_TICKS: u64 = TICKS_PER_SECOND as u64 / 2;
const HANDOVER_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;

/// For one file and player: each trigger's depth, and the tick at which that is forgotten.
#[derive(Default)]
pub(crate) struct LoopGuard(BTreeMap<Trigger, (u32, u64)>);

impl LoopGuard {
    /// How many times in a row this trigger has led back to itself.
    pub(crate) fn depth(&self, trigger: &Trigger, now: u64) -> u32 {
        self.0.get(trigger).filter(|(_, until)| now <= *until).map_or(0, |(depth, _)| *depth)
    }

    pub(crate) fn note(&mut self, trigger: &Trigger, depth: u32, plan: &Plan, now: u64) {
        if plan.handovers() > 0 {
            self.0.insert(trigger.clone(), (depth, now + HANDOVER_TICKS));
        } else if !plan.commands.is_empty() && !trigger.is_event() {
            // A backend command can move a player, but cannot reach another module.
            self.0.insert(trigger.clone(), (depth, now + COMMAND_TICKS));
        }
    }
}
