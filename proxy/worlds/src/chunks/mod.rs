//! Streaming chunks, and keeping their blocks up to date.

mod cache;
mod changes;
mod pacing;
mod prepared;
mod view;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use vestibule_api::glam::{DVec3, IVec2, IVec3};
use vestibule_api::{Block, Chunk, Look, Stage};
use vestibule_model::BlockEntityKind;
use vestibule_module::StageExt;
use vestibule_wire::ChunkLight;

pub(super) use self::cache::ChunkCache;
pub(super) use self::changes::Changes;
use self::pacing::Pacing;
use self::prepared::PreparedChunks;
use self::view::{Area, View};
use super::{Out, Tick};
use crate::limits::BLOCK_UPDATES_PER_CHUNK;

/// The chunk that a player is in, and its neighbours.
const UNDERFOOT: usize = 9;

/// The blocks that one client has.
pub(super) struct Chunks {
    view: View,
    pacing: Pacing,
    prepared: PreparedChunks,
    /// The number of the terrain that they were made from.
    terrain: u32,
    declared_biomes: usize,
    /// What this client alone has in place of the stage's blocks, until those change.
    overrides: HashMap<IVec3, Block>,
    /// Where the client may have the wrong block, as after predicting a change.
    stale: Vec<IVec3>,
    /// The highest sequence number of its predictions.
    sequence: Option<u32>,
}

impl Chunks {
    pub(super) fn new(declared_biomes: usize) -> Self {
        let (view, pacing, prepared, terrain, overrides, stale, sequence) = Default::default();
        Self { view, pacing, prepared, terrain, declared_biomes, overrides, stale, sequence }
    }

    /// The client has dropped them all.
    pub(super) fn reset(&mut self, stage: &Stage) {
        (self.view, self.terrain) = (View::default(), stage.terrain_number());
        self.prepared.clear();
        self.overrides.clear();
        self.stale.clear();
    }

    pub(super) fn set_look(&mut self, look: Option<Arc<dyn Look>>) {
        self.prepared = PreparedChunks::new(look);
        self.view.outdate_all();
    }

    pub(super) fn acknowledge_batch(&mut self, chunks_per_tick: f32) {
        self.pacing.acknowledge(chunks_per_tick);
    }

    /// Notes that the client has predicted changes here. The next update sends the real blocks.
    pub(super) fn note_prediction(
        &mut self,
        sequence: u32,
        blocks: impl IntoIterator<Item = IVec3>,
    ) {
        self.sequence = self.sequence.max(Some(sequence));
        self.stale.extend(blocks);
    }

    /// Shows this client another block than the stage's, or with `None` the stage's again.
    pub(super) fn set_override(&mut self, at: IVec3, block: Option<Block>) {
        match block {
            Some(block) => self.overrides.insert(at, block),
            None => self.overrides.remove(&at),
        };
        self.stale.push(at);
    }

    pub(super) fn follow(&mut self, position: DVec3, distance: u8, out: &mut Out<'_>) {
        let (before, area) = (self.view.area(), Area { centre: chunk_at(position), distance });
        if before == Some(area) {
            return;
        }
        if before.is_none_or(|before| before.distance != distance) {
            out.view_distance(distance);
        }
        out.chunk_centre(area.centre);
        self.view.move_to(area).for_each(|chunk| out.forget_chunk(chunk));
        self.prepared.retain(|chunk| area.is_lit_by(chunk));
    }

    /// The client relights around each changed block by itself, so no light goes with them. Where
    /// it lacks what it needs for that, the chunks around are sent again.
    pub(super) fn update(&mut self, stage: &mut Stage, changes: &Changes, out: &mut Out<'_>) {
        self.overrides.retain(|at, _| !changes.includes(*at));
        let mut blank = Vec::new();
        let mut send = |at: IVec3, block: Block| {
            blank.extend(BlockEntityKind::of(block).map(|_| at));
            (at, block)
        };
        for (chunk, blocks) in changes.by_chunk() {
            self.prepared.forget(chunk);
            // A whole chunk waits its turn, which the ground under the player cannot.
            let goes_whole =
                blocks.len() > BLOCK_UPDATES_PER_CHUNK && !self.view.is_underfoot(chunk);
            if !goes_whole && self.view.holds(chunk) {
                out.blocks(blocks.iter().map(|&(at, block)| send(at, self.seen(at, block))));
            }
            let around = ChunkLight::sources(chunk);
            if goes_whole || !around.iter().all(|chunk| self.view.holds(*chunk)) {
                around.into_iter().for_each(|chunk| self.view.outdate(chunk));
            }
        }
        for at in std::mem::take(&mut self.stale) {
            if self.view.holds(Chunk::containing(at)) && !changes.includes(at) {
                out.blocks([send(at, self.seen(at, stage.block(at)))]);
            }
        }
        if let Some(sequence) = self.sequence.take() {
            out.acknowledge_blocks(sequence);
        }
        // Only now has a client that predicted their loss got them back.
        for positions in blank.chunk_by(|a, b| Chunk::containing(*a) == Chunk::containing(*b)) {
            let chunk = stage.chunk(Chunk::containing(positions[0]));
            positions.iter().for_each(|at| out.block_entity(&chunk, *at));
        }
    }

    /// Sends the chunks that cannot wait their turn: those within reach after the terrain has
    /// changed, and the one that a teleport leads to, without which the client would sink.
    pub(super) fn send_urgent(
        &mut self,
        now: Tick,
        stage: &Stage,
        cache: &mut ChunkCache,
        is_teleported: bool,
        out: &mut Out<'_>,
    ) {
        if std::mem::replace(&mut self.terrain, stage.terrain_number()) != self.terrain {
            self.prepared.clear();
            self.overrides.clear();
            self.view.outdate_all();
            _ = self.batch(now, UNDERFOOT, stage, cache, &mut || true, out);
        }
        if is_teleported && self.view.area().is_some_and(|area| !self.view.holds(area.centre)) {
            _ = self.batch(now, 1, stage, cache, &mut || true, out);
        }
    }

    /// Sends as many as the client is ready for. Breaks when the time has run out.
    pub(super) fn stream(
        &mut self,
        now: Tick,
        stage: &Stage,
        cache: &mut ChunkCache,
        has_time: &mut impl FnMut() -> bool,
        out: &mut Out<'_>,
    ) -> ControlFlow<()> {
        match self.pacing.quota(now) {
            0 => ControlFlow::Continue(()),
            quota => self.batch(now, quota, stage, cache, has_time, out),
        }
    }

    pub(super) fn is_complete(&mut self) -> bool {
        self.view.is_complete()
    }

    fn batch(
        &mut self,
        now: Tick,
        quota: usize,
        stage: &Stage,
        cache: &mut ChunkCache,
        has_time: &mut impl FnMut() -> bool,
        out: &mut Out<'_>,
    ) -> ControlFlow<()> {
        let mut sent = 0;
        out.start_chunk_batch();
        let flow = std::iter::from_fn(|| self.view.take_nearest()).take(quota).try_for_each(|at| {
            cache.write(stage, at, &mut self.prepared, self.declared_biomes, out);
            self.stale.extend(self.overrides.keys().filter(|it| Chunk::containing(**it) == at));
            sent += 1;
            if has_time() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        out.finish_chunk_batch(sent);
        self.pacing.sent(now, sent);
        flow
    }

    /// What the client has in place of the stage's block.
    pub(super) fn seen(&self, at: IVec3, actual: Block) -> Block {
        let looked = || self.prepared.look().map_or(actual, |look| look.block(at, actual));
        self.overrides.get(&at).copied().unwrap_or_else(looked)
    }
}

fn chunk_at(position: DVec3) -> IVec2 {
    Chunk::containing(position.floor().as_ivec3())
}
