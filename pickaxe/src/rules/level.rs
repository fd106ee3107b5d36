//! The rules by which a pickaxe levels.

use super::Progress;
use crate::prelude::*;

pub(crate) const HIGHEST_LEVEL: i64 = 10_000;

pub(crate) type Level = Within<u32, 1, HIGHEST_LEVEL>;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Progression {
    experience_per_block: Within<u64, 0, 1_000_000_000>,
    base_requirement: Within<f64, 1, 1_000_000_000>,
    exponent: Within<f64, 0, 5>,
    pub(crate) max_level: Level,
}

impl Progression {
    /// The experience that it takes to leave a level, or `None` at the cap.
    pub(crate) fn requirement(&self, level: u32) -> Option<u64> {
        let exact = *self.base_requirement * f64::from(level.max(1)).powf(*self.exponent);
        (level < *self.max_level).then_some(exact.round() as u64)
    }

    /// Counts mined blocks, and returns the experience that they gave.
    pub(crate) fn earn(&self, progress: &mut Progress, blocks: u64, multiplier: f64) -> u64 {
        progress.blocks_mined = progress.blocks_mined.saturating_add(blocks);
        if self.requirement(progress.level).is_none() {
            return 0;
        }
        let exact = blocks as f64 * *self.experience_per_block as f64 * multiplier;
        let gained = progress.fractions.experience.settle(exact);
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
