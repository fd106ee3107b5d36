//! A chunk's light depends on the eight around it, so those are generated before it can be sent.
//! Keeping their light profiles and blocks means that each is still generated only once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use vestibule_api::glam::IVec2;
use vestibule_api::{Chunk, Look, Stage};
use vestibule_model::{ChunkExt, PackedChunk};
use vestibule_wire::{ChunkLight, LightProfile};

/// The chunks in and around one viewer's area, as that viewer sees them.
#[derive(Default)]
pub(super) struct PreparedChunks {
    look: Option<Arc<dyn Look>>,
    chunks: HashMap<IVec2, PreparedChunk>,
}

struct PreparedChunk {
    profile: LightProfile,
    /// A hash of what the look changed.
    repainted: u64,
    /// Kept until it is sent, unless the stage has it at hand.
    blocks: Option<PackedChunk>,
}

impl PreparedChunks {
    pub(super) fn new(look: Option<Arc<dyn Look>>) -> Self {
        Self { look, chunks: HashMap::new() }
    }

    pub(super) fn look(&self) -> Option<&dyn Look> {
        self.look.as_deref()
    }

    pub(super) fn clear(&mut self) {
        self.chunks.clear();
    }

    pub(super) fn forget(&mut self, position: IVec2) {
        self.chunks.remove(&position);
    }

    pub(super) fn retain(&mut self, keep: impl Fn(IVec2) -> bool) {
        self.chunks.retain(|position, _| keep(*position));
    }

    /// Tells `hash` how the look changes a chunk, and those that light it.
    pub(super) fn hash_repainting(
        &mut self,
        stage: &Stage,
        position: IVec2,
        hash: &mut impl Hasher,
    ) {
        for position in ChunkLight::sources(position) {
            hash.write_u64(match self.look {
                Some(_) => self.prepare(stage, position).repainted,
                None => DefaultHasher::new().finish(),
            });
        }
    }

    /// A chunk to send, and its light.
    pub(super) fn finish<'a>(
        &mut self,
        stage: &'a Stage,
        position: IVec2,
    ) -> (Cow<'a, Chunk>, ChunkLight) {
        for position in ChunkLight::sources(position) {
            self.prepare(stage, position);
        }
        let light = ChunkLight::new(position, |position| &self.chunks[&position].profile);
        match self.take_blocks(position) {
            Some(blocks) => (Cow::Owned(blocks.unpack()), light),
            None => (view_chunk(stage, position, self.look()).0, light),
        }
    }

    pub(super) fn take_blocks(&mut self, position: IVec2) -> Option<PackedChunk> {
        self.chunks.get_mut(&position)?.blocks.take()
    }

    fn prepare(&mut self, stage: &Stage, position: IVec2) -> &PreparedChunk {
        self.chunks.entry(position).or_insert_with(|| {
            let (chunk, repainted) = view_chunk(stage, position, self.look.as_deref());
            let blocks = matches!(chunk, Cow::Owned(_)).then(|| PackedChunk::new(&chunk));
            PreparedChunk { profile: LightProfile::of(&chunk), repainted, blocks }
        })
    }
}

/// A chunk under a look, and a hash of what that changed.
fn view_chunk<'a>(
    stage: &'a Stage,
    position: IVec2,
    look: Option<&dyn Look>,
) -> (Cow<'a, Chunk>, u64) {
    let (mut chunk, mut changes) = (stage.chunk(position), DefaultHasher::new());
    if let Some(look) = look {
        chunk.to_mut().repaint(look, &mut changes);
    }
    (chunk, changes.finish())
}
