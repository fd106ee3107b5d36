//! XP and levels.

use crate::prelude::*;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct ExperienceRules {
    base: Within<f64, 1, 1_000_000>,
    growth: Factor,
    pub(crate) reward_every_level: bool,
}

impl ExperienceRules {
    /// The XP that it takes to leave `level`.
    fn required(&self, level: u32) -> f64 {
        let level = f64::from(level);
        (*self.growth * level * level.ln() + *self.base).round()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Experience {
    pub(crate) level: u32,
    /// Towards the next level.
    pub(crate) points: f64,
}

impl Experience {
    pub(crate) const START: Self = Self { level: 1, points: 0.0 };

    /// The whole points towards the next level, and how many it takes.
    pub(crate) fn progress(self, rules: &ExperienceRules) -> [u32; 2] {
        [self.points as u32, rules.required(self.level) as u32]
    }

    pub(crate) fn gain(&mut self, points: f64, rules: &ExperienceRules) {
        self.points += points;
        while self.points >= rules.required(self.level) {
            self.points -= rules.required(self.level);
            self.level += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::defaults;

    #[test]
    fn each_level_takes_more() {
        let required = [1, 2, 10, 20].map(|level| defaults().experience.required(level));
        assert_eq!(required, [5.0, 6.0, 28.0, 65.0]);
    }

    #[test]
    fn one_grant_may_give_several_levels_and_the_rest_carries_over() {
        let mut experience = Experience::START;
        experience.gain(13.0, &defaults().experience);
        assert_eq!(experience, Experience { level: 3, points: 2.0 });
    }
}
