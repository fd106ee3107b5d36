use serde::Deserialize;
use vestibule_api::{Text, Within, tr};

/// How fast enemies are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "they go by their names")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

/// What a difficulty multiplies the two parts of an enemy's acceleration by.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pace {
    pub(crate) base: Within<f64, 0, 10>,
    pub(crate) slope: Within<f64, 0, 10>,
}

impl Difficulty {
    /// Every one.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub(crate) fn name(self) -> Text {
        tr!(format!("survivors.difficulty.{}.name", self.key()))
    }

    /// What config, locales and records call it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}
