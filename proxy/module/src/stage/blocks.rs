//! A world's blocks: its terrain, and the chunks that have been changed since.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec2, IVec3};
use vestibule_model::{Block, Chunk, Scene};

/// Unchanged chunks kept for look-ups: some for the world's own, and those that each player's
/// body can touch.
const RECENT_CHUNKS: usize = 8;
const RECENT_CHUNKS_PER_PLAYER: usize = 4;

#[derive(Default)]
pub(super) struct Blocks {
    edited: HashMap<IVec2, Arc<Chunk>>,
    /// When `recent` is full it becomes `older`, from which a look-up brings a chunk back.
    recent: HashMap<IVec2, Arc<Chunk>>,
    older: HashMap<IVec2, Arc<Chunk>>,
    /// That of the last look-up. Most come in runs, which this spares the hashing.
    last: Option<Arc<Chunk>>,
    pub(super) changes: Vec<IVec3>,
}

impl Blocks {
    pub(super) fn get(&mut self, scene: &Scene, at: IVec3, players: usize) -> Block {
        let position = Chunk::containing(at);
        if let Some(chunk) = self.last.as_ref().filter(|it| it.position() == position) {
            return chunk.get(at);
        }
        let chunk = self.load(scene, position, players);
        self.last.insert(chunk).get(at)
    }

    pub(super) fn set(&mut self, scene: &Scene, at: IVec3, block: Block) {
        let position = Chunk::containing(at);
        self.last = None;
        let chunk = self.edited.entry(position).or_insert_with(|| scene.generate(position).into());
        if chunk.get(at) != block && (chunk.min().y..=chunk.max().y).contains(&at.y) {
            Arc::make_mut(chunk).set(at, block);
            self.changes.push(at);
        }
    }

    pub(super) fn chunk(&self, scene: &Scene, position: IVec2) -> Cow<'_, Chunk> {
        let kept = self.fresh(position).or_else(|| self.older.get(&position));
        kept.map_or_else(|| Cow::Owned(scene.generate(position)), |it| Cow::Borrowed(&**it))
    }

    fn load(&mut self, scene: &Scene, position: IVec2, players: usize) -> Arc<Chunk> {
        if let Some(chunk) = self.fresh(position) {
            return Arc::clone(chunk);
        }
        let chunk = self.older.remove(&position).unwrap_or_else(|| scene.generate(position).into());
        if self.recent.len() >= RECENT_CHUNKS + RECENT_CHUNKS_PER_PLAYER * players {
            self.older = std::mem::take(&mut self.recent);
        }
        self.recent.insert(position, Arc::clone(&chunk));
        chunk
    }

    fn fresh(&self, position: IVec2) -> Option<&Arc<Chunk>> {
        self.edited.get(&position).or_else(|| self.recent.get(&position))
    }
}
