use super::generated::items::ITEMS;
use super::lookup::named_rows;

/// The [`ItemKind`](crate::ItemKind) with this name, checked at compile time: `item!("diamond")`.
#[macro_export]
macro_rules! item {
    ($name:expr) => {
        const { $crate::ItemKind::named($name) }
    };
}

/// A type of item.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemKind(u16);

named_rows!(ItemKind, ITEMS, "item");

impl ItemKind {
    /// How many fit in one slot.
    pub const fn stack_size(self) -> u8 {
        self.row().stack_size
    }

    /// For a pickaxe, how many times faster than a bare hand it digs the blocks that it suits.
    pub const fn pickaxe_speed(self) -> Option<f32> {
        self.row().pickaxe_speed
    }
}

pub(super) struct Row {
    name: &'static str,
    stack_size: u8,
    pickaxe_speed: Option<f32>,
}

pub(super) const fn row(name: &'static str, stack_size: u8, speed: Option<f32>) -> Row {
    Row { name, stack_size, pickaxe_speed: speed }
}
