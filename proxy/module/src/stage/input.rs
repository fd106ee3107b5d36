use glam::IVec3;
use vestibule_model::Block;

use super::EntityId;

/// Something that a player did in a hosted world. The host has already checked reach and
/// digging time. Nothing comes of it unless the world makes it so.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// They dug through a block. It comes back unless the world changes it.
    Dig(IVec3, Block),
    /// They right-clicked a block.
    UseBlock(IVec3),
    /// They moved a door, a trapdoor or a fence gate, as the scene's
    /// [`doors`](vestibule_model::Scene::doors) let them. It comes in place of `UseBlock`.
    UseDoor(IVec3),
    /// They stepped onto a pressure plate, however briefly. It comes again once they have left it.
    StepOnPlate(IVec3, Block),
    /// They right-clicked with an item, at nothing in particular.
    UseItem,
    /// They left-clicked an entity.
    Attack(EntityId),
    /// They right-clicked an entity.
    Interact(EntityId),
    /// They swung their arm, at anything or nothing.
    Swing,
    /// They pressed the jump key, on the ground or not.
    Jump,
    /// They pressed the drop key.
    Drop,
    /// They pressed the key that swaps hands.
    SwapHands,
}
