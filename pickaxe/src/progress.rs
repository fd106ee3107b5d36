//! What is stored about a pickaxe, and the rules by which it levels.

use serde::{Deserialize, Serialize};
use vestibule_api::Record;

use crate::config::Progression;

/// The level is stored and not derived, so that a steeper curve takes none away.
/// A field that a stored record lacks takes its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    pub(crate) level: u32,
    /// Earned and not yet spent on a level. It is more than the level needs while a level-up
    /// waits for the store.
    pub(crate) experience: u64,
    pub(crate) blocks_mined: u64,
}

impl Default for Progress {
    fn default() -> Self {
        Self { level: 1, experience: 0, blocks_mined: 0 }
    }
}

impl Record for Progress {
    const NAME: &'static str = "pickaxe.progress";
    const VERSION: u32 = 1;
}

impl Progression {
    /// The experience that it takes to leave a level, or `None` at the cap.
    pub(crate) fn requirement(&self, level: u32) -> Option<u64> {
        let exact = *self.base_requirement * f64::from(level.max(1)).powf(*self.exponent);
        (level < *self.max_level).then_some(exact.round() as u64)
    }

    /// Counts mined blocks, and returns the experience that they gave.
    pub(crate) fn earn(&self, progress: &mut Progress, blocks: u64) -> u64 {
        let capped = self.requirement(progress.level).is_none();
        let gained = if capped { 0 } else { blocks.saturating_mul(*self.experience_per_block) };
        progress.blocks_mined = progress.blocks_mined.saturating_add(blocks);
        progress.experience = progress.experience.saturating_add(gained);
        gained
    }

    pub(crate) fn is_level_due(&self, progress: &Progress) -> bool {
        self.requirement(progress.level).is_some_and(|needed| progress.experience >= needed)
    }

    /// Spends experience on as many levels as it pays for, and returns the level reached.
    pub(crate) fn advance(&self, progress: &mut Progress) -> u32 {
        while let Some(needed) = self.requirement(progress.level) {
            let Some(left) = progress.experience.checked_sub(needed) else {
                return progress.level;
            };
            (progress.level, progress.experience) = (progress.level + 1, left);
        }
        progress.experience = 0;
        progress.level
    }

    /// How near the next level is, from 0 to 100, rounded down.
    pub(crate) fn percent(&self, progress: &Progress) -> u8 {
        self.requirement(progress.level).map_or(100, |needed| {
            (u128::from(progress.experience.min(needed)) * 100 / u128::from(needed)) as u8
        })
    }
}
