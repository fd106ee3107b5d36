use vestibule_api::{Text, tr};

use crate::world::Realm;

/// How a match ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they go by their names")]
pub enum Mode {
    Challenge,
    Endless,
}

impl Mode {
    /// Every one.
    pub const ALL: [Self; 2] = [Self::Challenge, Self::Endless];

    /// What config, locales and records call it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Challenge => "challenge",
            Self::Endless => "endless",
        }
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
