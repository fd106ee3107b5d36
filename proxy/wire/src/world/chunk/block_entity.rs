//! Chests, portals and a few more blocks are drawn by their block entity, and are invisible in a
//! chunk that lists none for them.

use bytes::BufMut;
use vestibule_model::Block;

use super::survey::Spot;
use crate::{Protocol, encode::Encode, protocol::BuiltIn};

pub(super) struct BlockEntity {
    pub(super) spot: Spot,
    pub(super) kind: u32,
}

impl BlockEntity {
    /// A version that draws the block as any other has no such kind, as with beds from 26.2 on.
    pub(super) fn kind_for(block: Block, protocol: &Protocol) -> Option<u32> {
        let name = block.name();
        let last_word = name.rsplit_once('_').map_or(name, |(_, last)| last);
        let kind = match (name, last_word) {
            ("piston_head", _) => return None,
            ("trapped_chest", _) => "trapped_chest",
            ("ender_chest", _) => "ender_chest",
            ("end_portal", _) => "end_portal",
            ("end_gateway", _) => "end_gateway",
            ("enchanting_table", _) => "enchanting_table",
            ("decorated_pot", _) => "decorated_pot",
            ("beacon", _) => "beacon",
            ("bell", _) => "bell",
            ("conduit", _) => "conduit",
            (_, "chest") => "chest",
            (_, "box") => "shulker_box",
            (_, "bed") => "bed",
            (_, "banner") => "banner",
            (_, "head" | "skull") => "skull",
            (_, "statue") => "copper_golem_statue",
            (_, "sign") if name.ends_with("hanging_sign") => "hanging_sign",
            (_, "sign") => "sign",
            _ => return None,
        };
        protocol.id_in(BuiltIn::BlockEntityType, kind)
    }

    pub(super) fn put(&self, out: &mut Vec<u8>) {
        let no_data = 0;
        out.put_u8(self.spot.x << 4 | self.spot.z);
        out.put_u16(self.spot.y);
        out.put_varint(self.kind);
        out.put_u8(no_data);
    }
}
