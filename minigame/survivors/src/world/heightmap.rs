//! The shape of the ground.

use fastnoise_lite::{FastNoiseLite, NoiseType};

use super::WorldRules;
use crate::prelude::*;

/// The lowest floor. The section below it is all one block, which costs almost nothing to send.
pub(super) const LOWEST_FLOOR: i32 = 17;

/// The second octave of noise: its frequency relative to the hills, and its share of the height.
const SWELL_FREQUENCY: f32 = 2.9;
const SWELL_SHARE: f32 = 0.17;
const PATCH_WIDTH: f32 = 46.0;

pub(super) struct Heightmap {
    noise: FastNoiseLite,
    height: f32,
    width: f32,
}

impl Heightmap {
    pub(super) fn new(rules: &WorldRules, seed: u64) -> Self {
        let mut noise = FastNoiseLite::with_seed((seed >> 32) as i32);
        noise.set_noise_type(Some(NoiseType::OpenSimplex2));
        noise.set_frequency(Some(1.0));
        Self { noise, height: *rules.hill_height, width: *rules.hill_width }
    }

    /// Two samples of noise. By default no step is higher than one block.
    pub(super) fn floor(&self, column: IVec2) -> i32 {
        let hills = self.sample(column, self.width, 11.2);
        let swells = self.sample(column, self.width / SWELL_FREQUENCY, 31.7);
        let rise = (hills * (1.0 - SWELL_SHARE) + swells * SWELL_SHARE + 1.0) / 2.0;
        LOWEST_FLOOR + (rise * self.height).round().clamp(0.0, self.height) as i32
    }

    /// How far the ground rises above the straight line between two places on it.
    pub(super) fn obstruction(&self, from: IVec2, to: IVec2) -> i32 {
        const SAMPLES: i32 = 10;
        let (start, end) = (self.floor(from), self.floor(to));
        let rises = (1..SAMPLES).map(|step| {
            self.floor(from + (to - from) * step / SAMPLES) - start - (end - start) * step / SAMPLES
        });
        rises.fold(0, i32::max)
    }

    /// From -1 to 1: how deep into a patch a column is.
    pub(super) fn patchiness(&self, column: IVec2) -> f32 {
        self.sample(column, PATCH_WIDTH, -57.3)
    }

    /// Each layer reads a different part of the same noise.
    fn sample(&self, column: IVec2, width: f32, layer: f32) -> f32 {
        let at = column.as_vec2() / width + layer;
        self.noise.get_noise_2d(at.x, at.y)
    }
}
