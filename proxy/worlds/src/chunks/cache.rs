use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

use bytes::BytesMut;
use vestibule_api::Stage;
use vestibule_api::glam::IVec2;
use vestibule_wire::ChunkLight;

use super::{Changes, PreparedChunks};
use crate::Out;
use crate::limits::SHARED_CHUNKS;

/// Makes a world's chunks into frames.
#[derive(Default)]
pub(crate) struct ChunkCache {
    terrain: u32,
    /// Frames that were sent, once a second player has joined: one player rarely needs a chunk
    /// twice. The key is the position and a hash of what the viewer's look changed, so viewers who
    /// see a chunk and its neighbours alike share a frame.
    shared: Option<HashMap<(IVec2, u64), BytesMut>>,
}

impl ChunkCache {
    pub(crate) fn share(&mut self) {
        self.shared.get_or_insert_default();
    }

    /// Drops the frames that are out of date.
    pub(crate) fn invalidate(&mut self, terrain: u32, changes: &Changes) {
        let is_new_terrain = std::mem::replace(&mut self.terrain, terrain) != terrain;
        let Some(shared) = &mut self.shared else { return };
        if is_new_terrain || shared.len() >= SHARED_CHUNKS {
            shared.clear();
        }
        for (chunk, _) in changes.by_chunk() {
            let relit = ChunkLight::sources(chunk);
            shared.retain(|(position, _), _| !relit.contains(position));
        }
    }

    pub(super) fn write(
        &mut self,
        stage: &Stage,
        position: IVec2,
        prepared: &mut PreparedChunks,
        declared_biomes: usize,
        out: &mut Out<'_>,
    ) {
        let encode = |prepared: &mut PreparedChunks, out: &mut Out<'_>| {
            let (chunk, light) = prepared.finish(stage, position);
            out.chunk(&chunk, &light, declared_biomes);
        };
        let Some(shared) = &mut self.shared else { return encode(prepared, out) };

        // The layout differs between versions, and may between those who came around a reload.
        let (format, mut variant) = (out.format(), DefaultHasher::new());
        variant.write_i32(format.protocol.number());
        variant.write_usize(declared_biomes);
        prepared.hash_repainting(stage, position, &mut variant);
        out.framed(shared.entry((position, variant.finish())).or_insert_with(|| {
            let mut frame = BytesMut::new();
            encode(prepared, &mut Out::new(&mut frame, format));
            frame
        }));
        prepared.take_blocks(position);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use vestibule_api::glam::{DVec3, IVec3};
    use vestibule_api::{BiomeId, Block, Chunk, Dimension, DimensionId, Look, Scene, Sky, block};
    use vestibule_module::StageExt;
    use vestibule_wire::{Format, Protocol};

    use super::*;

    /// Shows one block of the first chunk as another.
    struct Spot(Block);

    impl Look for Spot {
        fn block(&self, at: IVec3, actual: Block) -> Block {
            if at == IVec3::ONE { self.0 } else { actual }
        }
    }

    #[test]
    fn those_who_see_a_chunk_alike_share_one_frame() {
        let dimension = DimensionId::new(0, &Dimension::new("test", 16, Sky::Day));
        let stage =
            Stage::new(Scene::new(dimension, BiomeId::new(0), |_: &mut Chunk| {}, DVec3::Y));
        let mut cache = ChunkCache::default();
        cache.share();
        let mut see = |x, block: Option<Block>| {
            let (mut frame, spot) = (BytesMut::new(), block.map(Spot));
            let out = &mut Out::new(&mut frame, Format::plain(Protocol::newest()));
            cache.write(
                &stage,
                IVec2::X * x,
                &mut PreparedChunks::new(spot.map(|spot| Arc::new(spot) as _)),
                1,
                out,
            );
            frame
        };
        let blocks = [None, Some(block!("stone")), Some(block!("dirt")), Some(block!("stone"))];
        let [plain, stone, dirt, stone_again] = blocks.map(|block| see(0, block));
        assert!(plain != stone && stone != dirt && stone == stone_again);
        blocks.into_iter().for_each(|block| _ = see(2, block));
        assert_eq!(cache.shared.unwrap().len(), 3 + 1);
    }
}
