//! One player's use of the gates, the shrines and what they carry.

use vestibule_api::glam::DVec3;
use vestibule_api::{Call, Context, Exhibit, Player, Sound, sound};

use super::Hub;
use super::fixture::{GATE_HEIGHT, GATE_WIDTH};
use super::layout::{Layout, Place};
use crate::config::HubConfig;
use crate::journey::Journey;

/// Deeper than its veil, so that no stride passes through unnoticed.
const GATE_DEPTH: f64 = 1.6;

#[derive(Default)]
pub(super) struct Visitor {
    /// Whether they have used the gate that they stand in, and must step out to use it again.
    has_knocked: bool,
    ready_at: u64,
}

impl Visitor {
    /// Follows their feet, and returns the gate that they have walked into, if any.
    pub(super) fn walk<'a>(&mut self, layout: &'a Layout, feet: DVec3) -> Option<&'a Place> {
        let gate = layout.all_places().find(|place| place.is_gate() && is_within(place, feet));
        self.has_knocked &= gate.is_some();
        gate.filter(|_| !self.has_knocked)
    }

    pub(super) fn visit(
        &mut self,
        cx: &mut Context<Hub>,
        player: &Player,
        place: &Place,
        config: &HubConfig,
    ) {
        let call = Call::new(player);
        let call = place.zone.iter().fold(call, |call, zone| call.with("zone", zone.id.as_str()));
        if self.activate(cx, call, &place.exhibit, config)
            && place.is_gate()
            && place.zone.is_none()
        {
            let action = place.exhibit.action.clone();
            player.update(|ledger| ledger.record::<Journey>().gates.extend(action));
        }
    }

    /// Runs an exhibit's action, unless they have only just run one. Returns whether it did.
    pub(super) fn activate(
        &mut self,
        cx: &mut Context<Hub>,
        call: Call,
        exhibit: &Exhibit,
        config: &HubConfig,
    ) -> bool {
        let (now, player) = (cx.ticks(), call.player.clone());
        let Some(action) = exhibit.action.as_ref().filter(|_| now >= self.ready_at) else {
            return false;
        };
        (self.has_knocked, self.ready_at) = (true, now + config.cooldown_ticks());
        if let Err(refusal) = cx.act(action, call) {
            cx.screen(&player).notice(refusal);
            return false;
        }
        cx.screen(&player).sound(Sound::new(sound!("block.amethyst_block.resonate")).pitch(0.8));
        true
    }
}

fn is_within(gate: &Place, feet: DVec3) -> bool {
    let reach = gate.size(GATE_WIDTH / 2.0, GATE_HEIGHT, GATE_DEPTH / 2.0);
    (feet - gate.centre()).abs().cmple(reach).all()
}
