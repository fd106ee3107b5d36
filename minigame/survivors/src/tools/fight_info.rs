//! What a picture of a match needs, besides its stage.

use crate::field::Field;
use crate::participant::Participant;
use crate::prelude::*;

const DOT_SPACING: f64 = 0.6;
const NEAR: f64 = 16.0;

/// One tick of a match.
#[non_exhaustive]
pub struct FightInfo {
    /// The time of play so far.
    pub seconds: u32,
    /// The wave level.
    pub wave: u32,
    /// The player's level.
    pub level: u32,
    /// The damage that they have dealt so far.
    pub dealt: f64,
    /// Dots along the edges of the ground that attacks have marked.
    pub marks: Vec<DVec3>,
    /// The middle of each enemy near the player, and what config calls its kind.
    pub enemies: Vec<(DVec3, &'static str)>,
}

impl FightInfo {
    pub(super) fn of(field: &Field, who: &Participant) -> Self {
        let blasts = field.horde.enemies.iter().filter(|mob| !mob.kind.is_aiming());
        let areas =
            blasts.filter_map(|mob| mob.kind.marked()).chain(field.horde.area_attacks.areas());
        let dots = areas.flat_map(|area| area.outline(DOT_SPACING));
        let near = field.horde.enemies.within(Area::circle(who.movement.feet.xz(), NEAR));
        let enemies =
            near.filter_map(|(_, mob)| Some((mob.body.centre(), mob.kind.attacker()?.into_str())));
        Self {
            seconds: field.seconds(),
            wave: field.wave_level(),
            level: who.survivor.experience.level,
            dealt: who.tally.dealt.values().sum(),
            marks: dots.map(|place| field.land.point(place)).collect(),
            enemies: enemies.collect(),
        }
    }
}
