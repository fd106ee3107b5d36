//! Chests, portals and a few more blocks are drawn by their block entity, and are invisible in a
//! chunk that lists none for them.

use glam::IVec3;
use vestibule_model::{Block, Chunk, ChunkExt};

use super::survey::Spot;
use crate::prelude::*;
use crate::protocol::BuiltIn;
use crate::space::block_position;
use crate::world::block_data::put_block_data;

/// Of the data in one chunk, which is some 1,500 heads. The rest go blank, so that the fullest chunk
/// still fits the 2 MiB of a frame.
const MAX_DATA: usize = 768 << 10;

const NO_DATA: u8 = 0;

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
            ("lectern", _) => "lectern",
            ("campfire" | "soul_campfire", _) => "campfire",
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
}

pub(super) fn put_all(out: &mut Vec<u8>, entities: &[BlockEntity], chunk: &Chunk) {
    let mut data_bytes = 0;
    out.put_list(entities, |out, BlockEntity { spot, kind }| {
        let at = chunk.min() + IVec3::new(spot.x.into(), spot.y.into(), spot.z.into());
        out.put_u8(spot.x << 4 | spot.z);
        out.put_i16(at.y as i16);
        out.put_varint(*kind);
        match chunk.block_entity(at).filter(|_| data_bytes < MAX_DATA) {
            Some(data) => {
                let start = out.len();
                put_block_data(out, data);
                data_bytes += out.len() - start;
            }
            None => out.put_u8(NO_DATA),
        }
    });
}

impl Writer<'_, ClientPlay> {
    /// Gives a sign, a head or a banner the looks that it has in `chunk`. A client makes a blank one
    /// whenever it is told of such a block.
    pub fn block_entity(&mut self, chunk: &Chunk, at: IVec3) {
        let kind = BlockEntity::kind_for(chunk.get(at), self.protocol());
        let Some((kind, data)) = kind.zip(chunk.block_entity(at)) else { return };
        self.packet(ClientboundPlay::BlockEntityData, |body| {
            body.put_azalea(&block_position(at));
            body.put_varint(kind);
            put_block_data(body, data);
        });
    }
}
