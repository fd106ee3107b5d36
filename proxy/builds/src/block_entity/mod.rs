//! What shows of a sign, a head or a banner, in each form that the game has saved it in.

mod banner;
mod component;
mod head;
mod sign;

use vestibule_model::{Block, BlockEntity, BlockEntityKind};

use crate::nbt::Compound;

/// `None` if the block looks the same without its data.
pub(crate) fn read(block: Block, data: Compound<'_>, data_version: i32) -> Option<BlockEntity> {
    match BlockEntityKind::of(block)? {
        BlockEntityKind::Sign => sign::read(data, data_version).map(BlockEntity::Sign),
        BlockEntityKind::Head => head::read(data).map(BlockEntity::Head),
        BlockEntityKind::Banner => banner::read(data).map(BlockEntity::Banner),
    }
}
