use super::{generated::particles::PARTICLES, lookup::named_rows};

/// The [`ParticleKind`](crate::ParticleKind) with this name, checked at compile time: `particle!("flame")`.
#[macro_export]
macro_rules! particle {
    ($name:expr) => {
        const { $crate::ParticleKind::named($name) }
    };
}

/// A type of particle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ParticleKind(u16);

named_rows!(ParticleKind, PARTICLES, "particle");

impl ParticleKind {
    #[doc(hidden)]
    pub const fn payload(self) -> ParticlePayload {
        self.row().payload
    }
}

/// What a client must be told about a particle besides its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParticlePayload {
    /// Nothing more.
    Nothing,
    /// A colour and a size.
    Dust,
    /// A block state.
    Block,
    /// An item.
    Item,
    /// A colour with alpha.
    Colour,
    /// Something peculiar to the kind.
    Other,
}

pub(super) struct Row {
    name: &'static str,
    id: u16,
    payload: ParticlePayload,
}

pub(super) const fn row(name: &'static str, id: u16, payload: ParticlePayload) -> Row {
    Row { name, id, payload }
}
