//! What a picture of a match needs, besides its stage.

use vestibule_api::glam::{DVec3, Vec3Swizzles};
use vestibule_combat::{Area, Ground};

use super::Run;

const DOT_SPACING: f64 = 0.6;
const NEAR: f64 = 16.0;

/// One tick of a match.
#[non_exhaustive]
pub struct Moment {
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

impl Run {
    pub(crate) fn moment(&self) -> Moment {
        let field = &self.field;
        let blasts = field.enemies.iter().filter(|mob| !mob.kind.is_aiming());
        let areas = blasts.filter_map(|mob| mob.kind.marked()).chain(field.barrage.areas());
        let dots = areas.flat_map(|area| area.outline(DOT_SPACING));
        let enemies = field.enemies.within(Area::circle(field.feet.xz(), NEAR)).map(|(_, mob)| mob);
        Moment {
            seconds: self.seconds(),
            wave: self.wave_level(),
            level: self.survivor.experience.level,
            dealt: self.tally.dealt.values().sum(),
            marks: dots.map(|place| field.land.point(place)).collect(),
            enemies: enemies
                .filter_map(|mob| Some((mob.body.centre(), mob.kind.foe()?.key())))
                .collect(),
        }
    }
}
