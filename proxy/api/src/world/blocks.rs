//! A world's blocks: its terrain, and the chunks that have been changed since.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};

use glam::{IVec2, IVec3};

use super::{Chunk, Scene};
use crate::Block;

/// Unchanged chunks kept for look-ups, which cluster around the players.
const RECENT_CHUNKS: usize = 16;

#[derive(Default)]
pub(super) struct Blocks {
    edited: HashMap<IVec2, Chunk>,
    recent: VecDeque<Chunk>,
    pub(super) changes: Vec<IVec3>,
}

impl Blocks {
    pub(super) fn get(&mut self, scene: &Scene, at: IVec3) -> Block {
        let position = Chunk::containing(at);
        if let Some(chunk) = self.kept(position) {
            return chunk.get(at);
        }
        let chunk = scene.generate(position);
        let block = chunk.get(at);
        self.recent.truncate(RECENT_CHUNKS - 1);
        self.recent.push_front(chunk);
        block
    }

    pub(super) fn set(&mut self, scene: &Scene, at: IVec3, block: Block) {
        let position = Chunk::containing(at);
        let chunk = self.edited.entry(position).or_insert_with(|| scene.generate(position));
        if chunk.get(at) != block && (0..=chunk.max().y).contains(&at.y) {
            chunk.set(at, block);
            self.changes.push(at);
        }
    }

    pub(super) fn chunk(&self, scene: &Scene, position: IVec2) -> Cow<'_, Chunk> {
        self.kept(position).map_or_else(|| Cow::Owned(scene.generate(position)), Cow::Borrowed)
    }

    fn kept(&self, position: IVec2) -> Option<&Chunk> {
        let recent = || self.recent.iter().find(|chunk| chunk.position() == position);
        self.edited.get(&position).or_else(recent)
    }
}
