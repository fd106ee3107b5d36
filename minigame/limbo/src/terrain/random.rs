//! Randomness seeded by position, so that a chunk is the same each time it is generated.

use crate::prelude::*;

pub(crate) fn one_of<T>(choices: &[T], at: IVec3) -> &T {
    &choices[rng_at(at).random_range(0..choices.len() as u32) as usize]
}

/// From 0 to 1.
pub(crate) fn chance(at: IVec3) -> f64 {
    rng_at(at + IVec3::Y * 64).random()
}

fn rng_at(at: IVec3) -> Rng {
    let seed = at.to_array().into_iter().fold(0, |bits, n| bits << 21 | n as u64 & 0x1f_ffff);
    Rng::seed_from_u64(seed)
}
