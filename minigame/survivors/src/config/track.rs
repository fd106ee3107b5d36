//! The eight permanent upgrades that the shrine sells for echoes.

use super::Config;
use crate::prelude::*;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    EnumIter,
    IntoStaticStr,
    JsonSchema,
)]
#[strum(serialize_all = "lowercase", const_into_str)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Track {
    Hp,
    Luck,
    Speed,
    WeaponSlots,
    PassiveSlots,
    ExtraLives,
    BanTokens,
    RerollTokens,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct TrackRules {
    per_level: Factor,
    /// The price of each level. The length of the list caps the level.
    pub(crate) prices: Vec<Within<u64, 0, 1_000_000_000>>,
}

impl Track {
    pub(crate) fn name(self) -> Text {
        tr!(format!("survivors.track.{}", self.into_str()))
    }

    pub(crate) fn value(self, level: usize, config: &Config) -> f64 {
        let player = &config.player;
        // The caps come from the size of the hotbar and the top speed of a client.
        let (base, most) = match self {
            Self::Hp => (*player.health, f64::MAX),
            Self::Luck => (*player.luck, 100.0),
            Self::Speed => (*player.speed, 5.0),
            Self::WeaponSlots => (*player.weapon_slots as f64, 2.0),
            Self::PassiveSlots => (*player.passive_slots as f64, 6.0),
            Self::ExtraLives | Self::BanTokens | Self::RerollTokens => (0.0, f64::MAX),
        };
        (base + *config.meta[&self].per_level * level as f64).min(most)
    }

    pub(crate) fn display(self, level: usize, config: &Config) -> String {
        let value = self.value(level, config);
        if self == Self::Speed { format!("{value:.2}×") } else { figure(value, 1) }
    }

    /// The price of the level after `level`, if there is one and it adds anything.
    pub(crate) fn price(self, level: usize, config: &Config) -> Option<u64> {
        let price = config.meta[&self].prices.get(level)?;
        (self.value(level + 1, config) > self.value(level, config)).then_some(**price)
    }
}
