use std::collections::HashMap;

use bytes::BytesMut;
use vestibule_api::glam::IVec2;
use vestibule_api::{Look, Stage};
use vestibule_wire::Compression;

use super::Changes;
use crate::limits::SHARED_CHUNKS;
use crate::worlds::Out;

/// Makes a world's chunks into frames.
pub(in crate::worlds) struct Supply {
    compression: Compression,
    scene: u32,
    /// Frames of chunks as they are, once the world has had company. A lone player's world
    /// would rarely need one twice.
    shared: Option<HashMap<IVec2, BytesMut>>,
}

impl Supply {
    pub(in crate::worlds) fn new(compression: Compression) -> Self {
        Self { compression, scene: 0, shared: None }
    }

    pub(in crate::worlds) fn share(&mut self) {
        self.shared.get_or_insert_default();
    }

    /// Drops the frames that are no longer true.
    pub(in crate::worlds) fn revise(&mut self, scene: u32, changes: &Changes) {
        let moved_on = std::mem::replace(&mut self.scene, scene) != scene;
        let Some(shared) = &mut self.shared else { return };
        if moved_on || shared.len() >= SHARED_CHUNKS {
            shared.clear();
        }
        for (chunk, _) in changes.by_chunk() {
            shared.remove(&chunk);
        }
    }

    pub(super) fn write(
        &mut self,
        stage: &Stage,
        position: IVec2,
        look: Option<&dyn Look>,
        declared_biomes: usize,
        out: &mut Out<'_>,
    ) {
        match (look, &mut self.shared) {
            (Some(look), _) => {
                let mut chunk = stage.chunk(position).into_owned();
                chunk.repaint(look);
                out.chunk(&chunk, declared_biomes);
            }
            (None, Some(shared)) => out.framed(shared.entry(position).or_insert_with(|| {
                let mut frame = BytesMut::new();
                Out::new(&mut frame, self.compression)
                    .chunk(&stage.chunk(position), declared_biomes);
                frame
            })),
            (None, None) => out.chunk(&stage.chunk(position), declared_biomes),
        }
    }
}
