//! A chunk's packet. One pass over the blocks builds the palettes and, as bit masks, all that the
//! heightmaps need, which then work on rows of sixteen blocks at a time.

mod block_entity;
mod light;
mod palette;
mod survey;

#[cfg(test)]
mod block_entity_tests;
#[cfg(test)]
mod tests;

use vestibule_model::{Block, Chunk, ChunkExt, Section};

use self::palette::{Palette, put_biomes, put_packed};
use self::survey::Survey;
use super::light::{ChunkLight, Layer, columns};
use crate::prelude::*;
use crate::registry::{BiomeIds, MAX_SECTIONS};

const WORLD_SURFACE: u32 = 1;
const MOTION_BLOCKING: u32 = 4;

impl Writer<'_, ClientPlay> {
    /// Sends a chunk with its light.
    ///
    /// `declared_biomes` is how many were given to [`Writer::registries`]. The bytes are the same
    /// for every client with the same format.
    pub fn chunk(&mut self, chunk: &Chunk, light: &ChunkLight, declared_biomes: usize) {
        let sections = match chunk.sections() {
            [] => &[Section::Uniform(Block::AIR)],
            sections => &sections[..sections.len().min(MAX_SECTIONS)],
        };
        let (protocol, mut biomes) = (self.protocol(), Vec::new());
        put_biomes(&mut biomes, chunk.biomes(), BiomeIds::new(declared_biomes, protocol), protocol);

        let mut survey = Survey::default();
        let mut contents = Vec::new();
        Palette::with(|palette| {
            for section in sections {
                palette.index(section);
                let (present, fluid) = survey.add(palette, protocol);
                contents.put_u16(present);
                contents.put_u16(fluid);
                palette.put(&mut contents, protocol);
                contents.put_slice(&biomes);
            }
        });

        self.packet(ClientboundPlay::LevelChunkWithLight, |body| {
            body.put_i32(chunk.position().x);
            body.put_i32(chunk.position().y);
            let heightmaps =
                [(WORLD_SURFACE, &survey.present), (MOTION_BLOCKING, &survey.blocking)];
            body.put_list(heightmaps, |body, (kind, layers)| {
                body.put_varint(kind);
                put_heightmap(body, layers);
            });
            body.put_prefixed(&contents);
            block_entity::put_all(body, &survey.block_entities, chunk);
            light::put(body, light, protocol);
        });
    }
}

/// For each column, the height just above its highest block in `layers`.
fn put_heightmap(out: &mut Vec<u8>, layers: &[Layer]) {
    let mut heights = [0; 256];
    let mut found = Layer::default();
    for (y, layer) in layers.iter().enumerate().rev().filter(|(_, layer)| **layer != [0; 16]) {
        for (z, (row, found)) in layer.iter().zip(&mut found).enumerate() {
            columns(row & !*found).for_each(|x| heights[z << 4 | x] = y as u16 + 1);
            *found |= row;
        }
        if found == [u16::MAX; 16] {
            break;
        }
    }
    let bits = layers.len().ilog2() as usize + 1;
    out.put_count(heights.len().div_ceil(64 / bits));
    put_packed(out, bits, &heights, |height| height);
}
