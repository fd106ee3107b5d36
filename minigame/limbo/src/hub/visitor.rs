//! One player's use of the gates, the shrines and what they carry.

use super::Hub;
use super::fixture::{GATE_HEIGHT, GATE_WIDTH};
use super::layout::{ExhibitSpot, HubLayout};
use crate::journey::Journey;
use crate::prelude::*;

/// Deeper than its pane, so that no stride passes through unnoticed.
const GATE_DEPTH: f64 = 1.6;

pub(super) struct Visitor {
    cooldown_ticks: u64,
    /// Whether they have used the gate that they stand in, and must step out to use it again.
    has_used_gate: bool,
    ready_at: u64,
}

impl Visitor {
    pub(super) fn new(cooldown_millis: u64) -> Self {
        let cooldown_ticks = (cooldown_millis * u64::from(TICKS_PER_SECOND)).div_ceil(1000);
        Self { cooldown_ticks, has_used_gate: false, ready_at: 0 }
    }

    /// Returns the gate that they have just walked into, if any.
    pub(super) fn walk<'a>(&mut self, hub: &'a HubLayout, feet: DVec3) -> Option<&'a ExhibitSpot> {
        let gate = hub.all_spots().find(|spot| spot.is_gate() && is_within(spot, feet));
        self.has_used_gate &= gate.is_some();
        gate.filter(|_| !self.has_used_gate)
    }

    pub(super) fn visit(&mut self, cx: &mut Context<Hub>, player: &Player, spot: &ExhibitSpot) {
        let call = Call::new(player);
        let call = spot.zone.iter().fold(call, |call, zone| call.with("zone", zone.id.as_str()));
        if self.activate(cx, call, &spot.exhibit) && spot.is_gate() && spot.zone.is_none() {
            let action = spot.exhibit.action.clone();
            player.update(|ledger| ledger.record::<Journey>().gates.extend(action));
        }
    }

    /// Runs an exhibit's action, unless they have only just run one. Returns whether it did.
    pub(super) fn activate(&mut self, cx: &mut Context<Hub>, call: Call, used: &Exhibit) -> bool {
        let (now, player) = (cx.ticks(), call.player.clone());
        let Some(action) = used.action.as_ref().filter(|_| now >= self.ready_at) else {
            return false;
        };
        (self.has_used_gate, self.ready_at) = (true, now + self.cooldown_ticks);
        if let Err(refusal) = cx.act(action, call) {
            cx.screen(&player).notice(refusal);
            return false;
        }
        cx.screen(&player).sound(Sound::new(sound!("block.amethyst_block.resonate")).pitch(0.8));
        true
    }
}

fn is_within(gate: &ExhibitSpot, feet: DVec3) -> bool {
    let reach = gate.size(GATE_WIDTH / 2.0, GATE_HEIGHT, GATE_DEPTH / 2.0);
    (feet - gate.centre()).abs().cmple(reach).all()
}
