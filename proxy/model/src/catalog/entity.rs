use super::generated::entities::ENTITIES;
use super::lookup::named_rows;

/// The [`EntityKind`](crate::EntityKind) with this name, checked at compile time: `entity!("slime")`.
#[macro_export]
macro_rules! entity {
    ($name:expr) => {
        const { $crate::EntityKind::named($name) }
    };
}

/// A type of entity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityKind(u16);

named_rows!(EntityKind, ENTITIES, "entity");

impl EntityKind {
    /// Whether it has health, attributes and equipment.
    pub const fn is_living(self) -> bool {
        self.row().living
    }

    /// The side of its hitbox at the default size, in blocks.
    pub const fn width(self) -> f32 {
        self.row().width
    }

    /// The height of its hitbox at the default size, in blocks.
    pub const fn height(self) -> f32 {
        self.row().height
    }
}

pub(super) struct Row {
    name: &'static str,
    width: f32,
    height: f32,
    living: bool,
}

pub(super) const fn row(name: &'static str, width: f32, height: f32, living: bool) -> Row {
    Row { name, width, height, living }
}
