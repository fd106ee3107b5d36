//! Rarity, and how luck affects it.

use std::f64::consts::TAU;

use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub(crate) enum Rarity {
    Common = 1,
    Uncommon,
    Rare,
    Epic,
    Legendary,
}

impl Rarity {
    /// A roll on a bell curve around `luck`, whose standard deviation is `spread`.
    pub(crate) fn roll(luck: f64, spread: f64, rng: &mut Rng) -> Self {
        // The Box-Muller transform.
        let (length, turn) = (1.0 - rng.random::<f64>(), rng.random::<f64>());
        let deviation = (-2.0 * length.ln()).sqrt() * (TAU * turn).cos();
        Self::of_roll(luck.clamp(0.0, 100.0) + spread * deviation)
    }

    fn of_roll(roll: f64) -> Self {
        match roll {
            ..20.0 => Self::Common,
            ..40.0 => Self::Uncommon,
            ..60.0 => Self::Rare,
            ..80.0 => Self::Epic,
            _ => Self::Legendary,
        }
    }

    /// What it multiplies a reward by, from 1 to 5.
    pub(crate) fn rank(self) -> f64 {
        f64::from(self as u8)
    }

    pub(crate) fn name(self) -> Text {
        tr!(format!("survivors.rarity.{}", self.into_str())).color(self.color())
    }

    pub(crate) fn color(self) -> Color {
        match self {
            Self::Common => Color::WHITE,
            Self::Uncommon => Color::GREEN,
            Self::Rare => Color::AQUA,
            Self::Epic => Color::LIGHT_PURPLE,
            Self::Legendary => Color::GOLD,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{defaults, rng};

    #[test]
    fn every_twenty_points_are_a_rarity() {
        let ranks = [-5.0, 19.9, 20.0, 40.0, 60.0, 79.9, 80.0, 120.0].map(Rarity::of_roll);
        assert_eq!(ranks.map(|rarity| rarity as u8), [1, 1, 2, 3, 4, 4, 5, 5]);
    }

    #[test]
    fn luck_is_the_middle_of_a_bell_curve() {
        let (spread, mut rng) = (*defaults().rewards.luck_spread, rng());
        let mut percent = |luck, rarity| {
            (0..20_000).filter(|_| Rarity::roll(luck, spread, &mut rng) == rarity).count() / 200
        };
        // The normal distribution gives 90.9%, 49.5% and 90.9%.
        assert!((90..=91).contains(&percent(0.0, Rarity::Common)));
        assert!((48..=50).contains(&percent(50.0, Rarity::Rare)));
        assert!((90..=91).contains(&percent(900.0, Rarity::Legendary)));
    }
}
