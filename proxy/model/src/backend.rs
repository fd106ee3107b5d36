//! What a module can learn of a player on the backend.

use std::sync::Arc;

use glam::IVec3;

use crate::{Block, ItemKind};

/// A group of [`BackendEvent`]s, to give to `Setup::watch`.
/// The relay reads nothing for a group that no module watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Watch {
    /// Arriving, dying, respawning and leaving.
    Presence,
    /// Breaking and placing blocks, and picking up what they drop.
    Blocks,
    /// Choosing, using and moving items.
    Items,
    /// Moving, on the backend and in hosted worlds. It has no events: it keeps
    /// [`Location::position`](crate::Location::position) up to date.
    Position,
}

/// Something that a player did on the backend, or that befell them there. It cannot be undone.
///
/// A `slot` is numbered as in the game's commands: 0 to 8 are the hotbar, 9 to 35 the rest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum BackendEvent {
    /// They are in its world, where commands can find them. If they are dead, `Died` follows.
    Arrived,
    /// They died.
    Died,
    /// They are alive again.
    Respawned,
    /// They are no longer there. One who disconnects may leave without this.
    Left,
    /// Their client began to dig a block. Changing the held item would make it start again.
    StartedDigging,
    /// Their client finished or gave up. It does not say so of a block that breaks at once.
    StoppedDigging,
    /// The backend says that they harvested a block, holding `slot`. A block that drops nothing
    /// for want of the right tool is not harvested, nor is any in creative mode.
    /// `block` is in its default state.
    Broke { at: BackendPosition, block: Block, slot: usize },
    /// The backend says that they placed a block.
    Placed { at: BackendPosition },
    /// Follows `Placed`, with the block that stands there now, in its state.
    PlacedAs { at: BackendPosition, block: Block },
    /// The backend says that they picked these up from the ground. It is told within a moment for a
    /// minute after they break a block, and otherwise at their next dig or click.
    PickedUp { item: ItemKind, count: u32 },
    /// The backend says that they threw these on the ground.
    Dropped { item: ItemKind, count: u32 },
    /// They now hold this slot.
    Selected { slot: usize },
    /// They right-clicked with the item in this slot, and no block or entity took the click.
    Used { slot: usize },
    /// The backend changed this slot, which now holds such an item or nothing.
    SlotChanged { slot: usize, item: Option<ItemKind> },
    /// Any of their slots may have changed.
    Rearranged,
}

impl BackendEvent {
    /// The group that it belongs to.
    pub fn group(&self) -> Watch {
        match self {
            Self::Arrived | Self::Died | Self::Respawned | Self::Left => Watch::Presence,
            Self::StartedDigging
            | Self::StoppedDigging
            | Self::Broke { .. }
            | Self::Placed { .. }
            | Self::PlacedAs { .. }
            | Self::PickedUp { .. }
            | Self::Dropped { .. } => Watch::Blocks,
            Self::Selected { .. }
            | Self::Used { .. }
            | Self::SlotChanged { .. }
            | Self::Rearranged => Watch::Items,
        }
    }
}

/// Where a block is in the backend's worlds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BackendPosition {
    /// Such as `minecraft:overworld`.
    pub dimension: Arc<str>,
    /// Its coordinates.
    pub block: IVec3,
}
