//! The light that the proxy sends, in the colours that a client gives it.

use std::collections::HashMap;

use vestibule_api::glam::{IVec2, IVec3, Vec3};
use vestibule_api::{Biome, Chunk, Color, Dimension};
use vestibule_wire::{ChunkLight, LightProfile};

use super::paint::rgb;

/// The client's Brightness setting, as it comes.
const BRIGHTNESS: f32 = 0.5;
const LAMP_STRENGTH: f32 = 1.4;
const LAMP_TINT: Color = Color::hex(0xffd88c);

pub(super) struct Lighting<'a> {
    dimension: &'a Dimension,
    chunks: HashMap<IVec2, ChunkLight>,
}

impl<'a> Lighting<'a> {
    /// With open sky everywhere.
    pub(super) fn new(dimension: &'a Dimension) -> Self {
        Self { dimension, chunks: HashMap::new() }
    }

    /// Lights each chunk that has a profile for all its neighbours.
    pub(super) fn light(&mut self, profiles: &HashMap<IVec2, LightProfile>) {
        let is_inner = |at| ChunkLight::sources(at).iter().all(|it| profiles.contains_key(it));
        let inner = profiles.keys().copied().filter(|at| is_inner(*at));
        self.chunks = inner.map(|at| (at, ChunkLight::new(at, |it| &profiles[&it]))).collect();
    }

    /// What the colour of anything at `at` is multiplied by, for a viewer in `biome`.
    pub(super) fn at(&self, at: IVec3, biome: &Biome) -> Vec3 {
        let chunk = self.chunks.get(&Chunk::containing(at));
        let (sky, lamps) = chunk.map_or((15, 0), |chunk| chunk.at(at));
        let sky_light = biome.sky_light.unwrap_or(self.dimension.sky.light());
        lightmap(self.dimension.ambient_light, sky_light, sky, lamps)
    }
}

/// As the client's lightmap has it, for two levels from 0 to 15.
fn lightmap(ambient: f32, sky_light: Color, sky: u8, lamps: u8) -> Vec3 {
    let [sky, lamps] = [sky, lamps].map(|level| f32::from(level) / 15.0);
    let strength = |level: f32| level / (4.0 - 3.0 * level);
    // Lamplight is at its warmest half way out.
    let lamp_color = rgb(LAMP_TINT).lerp(Vec3::ONE, 0.9 * (2.0 * lamps - 1.0).powi(2));
    let sum =
        ambient + rgb(sky_light) * strength(sky) + lamp_color * strength(lamps) * LAMP_STRENGTH;
    let light = sum.clamp(Vec3::splat(f32::EPSILON), Vec3::ONE);
    let peak = light.max_element();
    light.lerp(light * (1.0 - (1.0 - peak).powi(4)) / peak, BRIGHTNESS)
}
