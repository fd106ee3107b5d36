/// The worlds of a Challenge. An Endless match goes round them again and again.
pub(crate) const WORLDS: usize = 3;

/// How a match ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Challenge,
    Endless,
}

impl Mode {
    pub(crate) const ALL: [Self; 2] = [Self::Challenge, Self::Endless];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Challenge => "challenge",
            Self::Endless => "endless",
        }
    }

    pub(crate) fn is_won_after(self, worlds: u32) -> bool {
        self == Self::Challenge && worlds as usize >= WORLDS
    }
}
