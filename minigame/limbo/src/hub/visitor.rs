//! One player's use of the gates and shrines.

use vestibule_api::glam::DVec3;
use vestibule_api::{Call, Context, Player, Sound, TICKS_PER_SECOND, sound};

use super::Hub;
use super::fixture::{GATE_HEIGHT, GATE_WIDTH};
use super::layout::{Layout, Place};
use crate::config::HubConfig;

/// Deeper than its veil, so that no stride passes through unnoticed.
const GATE_DEPTH: f64 = 1.6;
/// As far as a gate can be clicked from.
const BESIDE_GATE: f64 = 5.0;
/// Long enough for a countdown, or for the backend to let a player in.
const CROSSING_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;

#[derive(Default)]
pub(super) struct Visitor {
    /// Whether they have used the gate that they stand in, and must step out to use it again.
    has_knocked: bool,
    ready_at: u64,
    crossing: Option<Crossing>,
}

/// An action does not say whether it worked, and may first ask questions for as long as it
/// likes. So a player went through a gate if they used it, and left the hub from beside it.
struct Crossing {
    action: String,
    gate: DVec3,
    last_beside: u64,
}

impl Visitor {
    /// Follows their feet, and returns the gate that they have walked into, if any.
    pub(super) fn walk<'a>(
        &mut self,
        layout: &'a Layout,
        feet: DVec3,
        now: u64,
    ) -> Option<&'a Place> {
        if let Some(crossing) = &mut self.crossing
            && crossing.gate.distance(feet) <= BESIDE_GATE
        {
            crossing.last_beside = now;
        }
        let gate = layout.places.iter().find(|place| place.is_gate() && is_within(place, feet));
        self.has_knocked &= gate.is_some();
        gate.filter(|_| !self.has_knocked)
    }

    /// Runs an exhibit's action, unless they have only just run one.
    pub(super) fn activate(
        &mut self,
        cx: &mut Context<Hub>,
        player: &Player,
        place: &Place,
        config: &HubConfig,
    ) {
        let now = cx.ticks();
        let Some(action) = place.exhibit.action.as_ref().filter(|_| now >= self.ready_at) else {
            return;
        };
        (self.has_knocked, self.ready_at) = (true, now + config.cooldown_ticks());
        if let Err(refusal) = cx.act(action, Call::new(player)) {
            cx.screen(player).notice(refusal);
            return;
        }
        cx.screen(player).sound(Sound::new(sound!("block.amethyst_block.resonate")).pitch(0.8));
        self.crossing = place.is_gate().then(|| Crossing {
            action: action.clone(),
            gate: place.centre(),
            last_beside: now,
        });
    }

    /// The action of the gate that took them, now that they are leaving.
    pub(super) fn gate_left_by(self, now: u64) -> Option<String> {
        let crossing = self.crossing?;
        (now - crossing.last_beside <= CROSSING_TICKS).then_some(crossing.action)
    }
}

fn is_within(gate: &Place, feet: DVec3) -> bool {
    let reach = gate.size(GATE_WIDTH / 2.0, GATE_HEIGHT, GATE_DEPTH / 2.0);
    (feet - gate.centre()).abs().cmple(reach).all()
}
