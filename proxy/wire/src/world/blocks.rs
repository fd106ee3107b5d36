//! Which chunks a client has, and changes to their blocks.

use std::collections::BTreeMap;

use azalea_core::entity_id::MinecraftEntityId;
use azalea_protocol::packets::game::{
    ClientboundBlockChangedAck, ClientboundBlockDestruction, ClientboundChunkBatchFinished,
    ClientboundChunkBatchStart, ClientboundLevelEvent, ClientboundSetChunkCacheCenter,
    ClientboundSetChunkCacheRadius,
};
use glam::{IVec2, IVec3};
use vestibule_model::Block;

use crate::prelude::*;
use crate::space::block_position;

const BLOCK_BROKEN_EVENT: u32 = 2001;
const LAST_CRACK: u8 = 9;

impl Writer<'_, ClientPlay> {
    /// Sets the chunk around which the client keeps others. It drops any sent too far from it.
    pub fn chunk_centre(&mut self, chunk: IVec2) {
        let centre = ClientboundSetChunkCacheCenter { x: chunk.x, z: chunk.y };
        self.send(ClientboundPlay::SetChunkCacheCenter, centre);
    }

    /// Sets how far from the centre the client keeps and draws chunks.
    pub fn view_distance(&mut self, chunks: u8) {
        let packet = ClientboundSetChunkCacheRadius { radius: chunks.into() };
        self.send(ClientboundPlay::SetChunkCacheRadius, packet);
    }

    /// Starts a batch of chunks, which the client times.
    pub fn start_chunk_batch(&mut self) {
        self.send(ClientboundPlay::ChunkBatchStart, ClientboundChunkBatchStart);
    }

    /// Ends a batch. The client answers with the pace that it would like.
    pub fn finish_chunk_batch(&mut self, chunks: usize) {
        let packet = ClientboundChunkBatchFinished { batch_size: chunks as u32 };
        self.send(ClientboundPlay::ChunkBatchFinished, packet);
    }

    /// Unloads a chunk. azalea lets a negative x spill into z.
    pub fn forget_chunk(&mut self, chunk: IVec2) {
        self.packet(ClientboundPlay::ForgetLevelChunk, |body| {
            body.put_i32(chunk.y);
            body.put_i32(chunk.x);
        });
    }

    /// Changes one block. The client works out the new light.
    pub fn block(&mut self, at: IVec3, block: Block) {
        let state = self.protocol().state_id(block);
        self.packet(ClientboundPlay::BlockUpdate, |body| {
            body.put_azalea(&block_position(at));
            body.put_varint(state.into());
        });
    }

    /// Changes any number of blocks, with one packet for each section that they touch.
    pub fn blocks(&mut self, changes: impl IntoIterator<Item = (IVec3, Block)>) {
        let mut sections = BTreeMap::<_, Vec<_>>::new();
        for (at, block) in changes {
            sections.entry([at.x >> 4, at.y >> 4, at.z >> 4]).or_default().push((at, block));
        }
        for (section, changes) in sections {
            match changes[..] {
                [(at, block)] => self.block(at, block),
                _ => self.section_blocks(section, &changes),
            }
        }
    }

    /// Ends the client's predictions up to `sequence`, so send the true blocks first.
    pub fn acknowledge_blocks(&mut self, sequence: u32) {
        self.send(ClientboundPlay::BlockChangedAck, ClientboundBlockChangedAck { seq: sequence });
    }

    /// Shows how far another player has dug a block, in tenths, or that they have stopped.
    pub fn cracks(&mut self, digger: i32, at: IVec3, tenths: Option<u8>) {
        let progress = tenths.map_or(u8::MAX, |tenths| tenths.min(LAST_CRACK));
        let (id, pos) = (MinecraftEntityId(digger), block_position(at));
        let packet = ClientboundBlockDestruction { id, pos, progress };
        self.send(ClientboundPlay::BlockDestruction, packet);
    }

    /// Plays the sound and debris of a block breaking. The digger's client does so by itself.
    pub fn block_break_effect(&mut self, at: IVec3, block: Block) {
        let event = ClientboundLevelEvent {
            event_type: BLOCK_BROKEN_EVENT,
            pos: block_position(at),
            data: self.protocol().state_id(block).into(),
            global_event: false,
        };
        self.send(ClientboundPlay::LevelEvent, event);
    }

    fn section_blocks(&mut self, section: [i32; 3], changes: &[(IVec3, Block)]) {
        let ([x, y, z], protocol) = (section.map(i64::from), self.protocol());
        self.packet(ClientboundPlay::SectionBlocksUpdate, |body| {
            body.put_i64(x << 42 | (z & 0x3f_ffff) << 20 | y & 0xf_ffff);
            body.put_list(changes, |body, (at, block)| {
                let within = (at.x & 15) << 8 | (at.z & 15) << 4 | at.y & 15;
                let state = u32::from(protocol.state_id(*block));
                body.put_varint(state << 12 | within.cast_unsigned());
            });
        });
    }
}
