//! The light of hosted worlds. A client takes what comes with a chunk as it is, and works light
//! out for itself only around blocks that change later.

mod flood;
mod profile;
mod walls;

#[cfg(test)]
mod tests;

use glam::{IVec2, IVec3};

pub use self::profile::LightProfile;

const FULL: u8 = 15;

/// One height of a chunk: a row for each z, with a bit for each x.
pub(super) type Layer = [u16; 16];
pub(super) const DARK: Layer = [0; 16];
pub(super) const BRIGHT: Layer = [u16::MAX; 16];

/// The x of each set bit of a row.
pub(super) fn columns(mut row: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let x = row.trailing_zeros() as usize;
        row &= row.checked_sub(1)?;
        Some(x)
    })
}

/// The light at one height: a mask for each of the four bits of a level.
pub(super) type Levels = [Layer; 4];

/// The light in one chunk, from the sky and from lamps.
#[derive(Debug)]
pub struct ChunkLight {
    min_y: i32,
    /// Both go from the bottom, in whole sections. Above them is open sky.
    pub(super) sky: Vec<Levels>,
    pub(super) lamps: Vec<Levels>,
}

impl ChunkLight {
    /// Lights the chunk at `position`. Light comes from no further than the eight around it.
    pub fn new<'a>(position: IVec2, profile_at: impl FnMut(IVec2) -> &'a LightProfile) -> Self {
        let around = Self::sources(position).map(profile_at);
        // As the game does, stop one section above the highest block. That section may lie above
        // the world, where there is one for light alone.
        let height_over = |top: usize| (top.saturating_sub(1) / 16 + 2) * 16;
        let (own, height) = (around[4], height_over(flood::top(&around)));
        let mut sky: Vec<_> = (0..height).map(|y| [own.slice(y).sunlit; 4]).collect();
        let mut lamps = vec![[DARK; 4]; height];
        flood::sky(&around, &mut sky);
        flood::lamps(&around, &mut lamps);

        // What is higher only because of the chunks around need not be sent, unless they light it.
        let is_lamplit = |y: &usize| lamps[*y] != [DARK; 4];
        let least = height_over(own.top());
        let height = (least..height).rfind(is_lamplit).map_or(least, |y| (y / 16 + 1) * 16);
        sky.truncate(height);
        lamps.truncate(height);
        Self { min_y: own.min_y, sky, lamps }
    }

    /// The chunks whose blocks decide the light at `position`, row by row, with itself in the
    /// middle. They are also those whose light its own blocks can change.
    pub fn sources(position: IVec2) -> [IVec2; 9] {
        std::array::from_fn(|index| position + IVec2::new(index as i32 % 3, index as i32 / 3) - 1)
    }

    /// The level of the sky's light and of lamps' light, from 0 to 15, at a block of the chunk.
    pub fn at(&self, block: IVec3) -> (u8, u8) {
        let y = block.y.saturating_sub(self.min_y).max(0) as usize;
        let (x, z) = (block.x & 15, block.z as usize & 15);
        let level = |bits: &Levels| bits.iter().rfold(0, |all, bit| all << 1 | bit[z] >> x & 1);
        let level = |levels: &[Levels]| levels.get(y).map(|bits| level(bits) as u8);
        (level(&self.sky).unwrap_or(FULL), level(&self.lamps).unwrap_or(0))
    }
}
