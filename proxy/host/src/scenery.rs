use bytes::{Bytes, BytesMut};
use vestibule_api::runtime::Builder;
use vestibule_wire::{ClientConfig, Compression, Writer};

/// The registries of hosted worlds, framed once for every client.
#[derive(PartialEq)]
pub(crate) struct Scenery {
    /// In full, and for a client with the game's own pack.
    pub(crate) frames: [Bytes; 2],
    /// How many of the modules' there are, which decides the layout of a chunk.
    pub(crate) biomes: usize,
}

impl Scenery {
    pub(crate) fn of(modules: &Builder, compression: Compression) -> Self {
        let (dimensions, biomes) = modules.scenery();
        let frames = [false, true].map(|has_core_pack| {
            let mut frames = BytesMut::new();
            let mut writer = Writer::<ClientConfig>::new(&mut frames, compression);
            writer.registries(has_core_pack, dimensions, biomes);
            frames.freeze()
        });
        Self { frames, biomes: biomes.len() }
    }

    pub(crate) fn frames(&self, has_core_pack: bool) -> &[u8] {
        &self.frames[usize::from(has_core_pack)]
    }
}
