//! The artillery, which keeps its distance and lobs shells.

use super::area_attack::AreaAttack;
use super::{AiContext, Attacker};
use crate::prelude::*;

/// Its range, as a multiple of the distance that it keeps. It covers a player who backs away.
const REACH: f64 = 1.5;
/// It bursts into flame for this long before it has reloaded.
const FLARE_TICKS: u32 = 15;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct ArtilleryRules {
    pub(super) cost: Count,
    pub(super) health: Health,
    distance: Distance,
    interval_seconds: Seconds,
    flight_seconds: Seconds,
    lead_seconds: Seconds,
    radius: Distance,
    damage: Factor,
    most_at_once: Within<usize, 1, 50>,
}

#[derive(Debug, Default)]
pub(crate) struct Artillery {
    reloading: u32,
}

impl Artillery {
    /// Returns whether it fires.
    pub(super) fn tick(&mut self, ai: &mut AiContext<'_>, body: &mut Body, damage: f64) -> bool {
        let rules = &ai.enemies.artillery;
        let distance = body.place().distance(ai.target.feet.xz());
        body.intent = if distance > *rules.distance { Intent::Chase } else { Intent::Watch };
        self.reloading = self.reloading.saturating_sub(1);
        if self.reloading > 0
            || distance > *rules.distance * REACH
            || ai.area_attacks.shells() >= *rules.most_at_once
        {
            return false;
        }
        self.reloading = rules.interval_seconds.ticks();
        let attack = AreaAttack {
            centre: ai.target.place_in(rules.lead_seconds.ticks()),
            radius: *rules.radius,
            warning: rules.flight_seconds.ticks(),
            damage: damage * *rules.damage,
            attacker: Attacker::Artillery,
        };
        ai.area_attacks.lob(ai.stage, ai.ground, attack, body.centre());
        ai.stage.sound(body.position(), Sound::new(sound!("entity.blaze.shoot")).volume(2.0));
        true
    }

    pub(super) fn is_about_to_fire(&self) -> bool {
        (1..=FLARE_TICKS).contains(&self.reloading)
    }
}
