use crate::Item;

/// What an `Avatar` carries.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inventory {
    /// From left to right.
    pub hotbar: [Option<Item>; 9],
    /// The three rows above the hotbar, from the top left.
    pub storage: [Option<Item>; 27],
    /// From head to feet.
    pub armor: [Option<Item>; 4],
    /// The other hand.
    pub offhand: Option<Item>,
}

impl Default for Inventory {
    fn default() -> Self {
        Self {
            hotbar: [const { None }; 9],
            storage: [const { None }; 27],
            armor: [const { None }; 4],
            offhand: None,
        }
    }
}
