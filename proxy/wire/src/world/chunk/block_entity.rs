//! Chests, portals and a few more blocks are drawn by their block entity, and are invisible in a
//! chunk that lists none for them.

use azalea_registry::{Registry, builtin::BlockEntityKind as Kind};
use bytes::BufMut;
use vestibule_api::Block;

use super::survey::Spot;
use crate::encode::Encode;

pub(super) struct BlockEntity {
    pub(super) spot: Spot,
    pub(super) kind: u32,
}

impl BlockEntity {
    pub(super) fn kind_for(block: Block) -> Option<u32> {
        let name = block.name();
        let last_word = name.rsplit_once('_').map_or(name, |(_, last)| last);
        let kind = match (name, last_word) {
            ("piston_head", _) => return None,
            ("trapped_chest", _) => Kind::TrappedChest,
            ("ender_chest", _) => Kind::EnderChest,
            ("end_portal", _) => Kind::EndPortal,
            ("end_gateway", _) => Kind::EndGateway,
            ("enchanting_table", _) => Kind::EnchantingTable,
            ("decorated_pot", _) => Kind::DecoratedPot,
            ("beacon", _) => Kind::Beacon,
            ("bell", _) => Kind::Bell,
            ("conduit", _) => Kind::Conduit,
            (_, "chest") => Kind::Chest,
            (_, "box") => Kind::ShulkerBox,
            (_, "bed") => Kind::Bed,
            (_, "banner") => Kind::Banner,
            (_, "head" | "skull") => Kind::Skull,
            (_, "statue") => Kind::CopperGolemStatue,
            (_, "sign") if name.ends_with("hanging_sign") => Kind::HangingSign,
            (_, "sign") => Kind::Sign,
            _ => return None,
        };
        Some(kind.to_u32())
    }

    pub(super) fn put(&self, out: &mut Vec<u8>) {
        let no_data = 0;
        out.put_u8(self.spot.x << 4 | self.spot.z);
        out.put_u16(self.spot.y);
        out.put_varint(self.kind);
        out.put_u8(no_data);
    }
}
