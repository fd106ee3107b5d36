//! From the numbers that packets carry back to the catalog.

use std::sync::LazyLock;

use super::{Block, ItemKind};

impl Block {
    /// The default state of the block that has this place in the game's registry.
    #[doc(hidden)]
    pub fn from_kind_id(id: u32) -> Option<Self> {
        static BY_ID: LazyLock<Vec<Block>> = LazyLock::new(|| {
            let states = (0..).map_while(Block::from_id);
            let mut blocks: Vec<_> = states.map(Block::default_state).collect();
            blocks.dedup();
            blocks
        });
        BY_ID.get(id as usize).copied()
    }
}

impl ItemKind {
    #[doc(hidden)]
    pub fn from_id(id: u32) -> Option<Self> {
        static BY_ID: LazyLock<Vec<ItemKind>> = LazyLock::new(|| {
            let mut items: Vec<_> = ItemKind::all().collect();
            items.sort_by_key(|item| item.id());
            items
        });
        BY_ID.get(id as usize).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_lead_back_to_blocks_and_items() {
        assert!(ItemKind::all().all(|item| ItemKind::from_id(item.id().into()) == Some(item)));
        assert_eq!(Block::from_kind_id(8), Some(Block::named("grass_block")));
        assert_eq!(Block::from_kind_id(12), Some(Block::named("cobblestone")));
        assert_eq!((Block::from_kind_id(9999), Block::from_id(u32::MAX)), (None, None));
    }
}
