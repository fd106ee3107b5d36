use super::Block;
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

    /// For a pickaxe, a shovel, an axe or a hoe that suits `block`, how many times faster than a
    /// bare hand it digs that. All tools of one material are as fast.
    pub fn digging_speed(self, block: Block) -> Option<f32> {
        let (material, _) = self.name().split_once('_').filter(|it| block.is_mined_by(it.1))?;
        format!("{material}_pickaxe").parse::<Self>().ok()?.pickaxe_speed()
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
