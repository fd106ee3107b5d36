//! The mode and the difficulty of a match.

use crate::prelude::*;
use crate::world::Realm;

/// How a match ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "they go by their names")]
pub enum Mode {
    Challenge,
    Endless,
}

impl Mode {
    /// Every variant.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// What config, locales and records call it.
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub(crate) fn name(self) -> Text {
        tr!(format!("survivors.mode.{}.name", self.key()))
    }

    /// What the `number`th world of a match is, counting from 1.
    pub(crate) fn realm(self, number: u32) -> Realm {
        let index = number.saturating_sub(1) as usize;
        match self {
            Self::Challenge => Realm::EXPLORABLE.get(index).copied().unwrap_or(Realm::Arena),
            Self::Endless => Realm::EXPLORABLE[index % Realm::EXPLORABLE.len()],
        }
    }
}

/// How fast enemies are.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    IntoStaticStr,
    VariantArray,
    JsonSchema,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "they go by their names")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    /// Every variant.
    pub const ALL: &[Self] = Self::VARIANTS;

    pub(crate) fn name(self) -> Text {
        tr!(format!("survivors.difficulty.{}.name", self.key()))
    }

    /// What config, locales and records call it.
    pub fn key(self) -> &'static str {
        self.into()
    }
}
