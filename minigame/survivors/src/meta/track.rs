//! The eight things that echoes can raise.

use serde::Deserialize;
use vestibule_api::{Text, Within, tr};
use vestibule_combat::figure;

use crate::Config;
use crate::config::Factor;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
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

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct TrackRules {
    per_level: Factor,
    /// One for each level that there is.
    pub(super) prices: Vec<Within<u64, 0, 1_000_000_000>>,
}

impl Track {
    pub(crate) const ALL: [Self; 8] = [
        Self::Hp,
        Self::Luck,
        Self::Speed,
        Self::WeaponSlots,
        Self::PassiveSlots,
        Self::ExtraLives,
        Self::BanTokens,
        Self::RerollTokens,
    ];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Hp => "hp",
            Self::Luck => "luck",
            Self::Speed => "speed",
            Self::WeaponSlots => "weaponslots",
            Self::PassiveSlots => "passiveslots",
            Self::ExtraLives => "extralives",
            Self::BanTokens => "bantokens",
            Self::RerollTokens => "rerolltokens",
        }
    }

    pub(super) fn name(self) -> Text {
        tr!(format!("survivors.track.{}", self.key()))
    }

    pub(super) fn value(self, level: usize, config: &Config) -> f64 {
        let player = &config.player;
        // The hotbar has no more slots, and a client moves no faster.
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

    pub(super) fn reading(self, level: usize, config: &Config) -> String {
        let value = self.value(level, config);
        if self == Self::Speed { format!("{value:.2}×") } else { figure(value, 1) }
    }

    /// The price of the level after `level`, if there is one and it adds anything.
    pub(super) fn price(self, level: usize, config: &Config) -> Option<u64> {
        let price = config.meta[&self].prices.get(level)?;
        (self.value(level + 1, config) > self.value(level, config)).then_some(**price)
    }
}
