use super::generated::sounds::SOUNDS;
use super::lookup::named_rows;

/// The [`SoundKind`](crate::SoundKind) with this name, checked at compile time: `sound!("entity.slime.jump")`.
#[macro_export]
macro_rules! sound {
    ($name:expr) => {
        const { $crate::SoundKind::named($name) }
    };
}

/// One of the game's sounds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundKind(u16);

named_rows!(SoundKind, SOUNDS, "sound");

pub(super) struct Row {
    name: &'static str,
}

pub(super) const fn row(name: &'static str) -> Row {
    Row { name }
}
