use std::collections::HashMap;

use bytes::{Bytes, BytesMut};
use parking_lot::Mutex;
use vestibule_api::{Biome, Dimension};
use vestibule_runtime::Builder;
use vestibule_wire::{ClientConfig, Format, Writer};

/// The registries of hosted worlds, framed once for each version that comes.
#[derive_where::derive_where(PartialEq)]
#[derive(Default)]
pub struct HostedRegistries {
    dimensions: Vec<Dimension>,
    biomes: Vec<Biome>,
    /// By protocol, and by whether the client has the game's own pack.
    #[derive_where(skip)]
    frames: Mutex<HashMap<(i32, bool), Bytes>>,
}

impl HostedRegistries {
    /// The dimensions and biomes that `modules` have declared.
    pub fn of(modules: &Builder) -> Self {
        let (dimensions, biomes) = modules.dimensions_and_biomes();
        Self { dimensions: dimensions.to_vec(), biomes: biomes.to_vec(), frames: Mutex::default() }
    }

    /// How many of the modules' there are, which decides the layout of a chunk.
    pub(crate) fn biome_count(&self) -> usize {
        self.biomes.len()
    }

    /// Every client has the same compression.
    pub(crate) fn frames(&self, format: Format, has_core_pack: bool) -> Bytes {
        let encode = || {
            let mut frames = BytesMut::new();
            let mut writer = Writer::<ClientConfig>::new(&mut frames, format);
            writer.registries(has_core_pack, &self.dimensions, &self.biomes);
            frames.freeze()
        };
        let key = (format.protocol.number(), has_core_pack);
        self.frames.lock().entry(key).or_insert_with(encode).clone()
    }
}
