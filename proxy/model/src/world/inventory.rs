use crate::Item;

/// What an `Avatar` carries.
#[derive(Clone, Debug, Default, PartialEq)]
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
