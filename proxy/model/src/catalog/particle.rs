use super::generated::particles::PARTICLES;
use super::lookup::named_rows;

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

pub(super) struct Row {
    name: &'static str,
}

pub(super) const fn row(name: &'static str) -> Row {
    Row { name }
}
