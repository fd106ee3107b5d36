//! Light spreads by flooding: each step lights every neighbour of the last step's blocks one level
//! less. It runs over a chunk and the eight around it, a row of 48 blocks to an operation, and
//! follows only the light that can still reach the middle chunk.

use std::ops::{Range, RangeInclusive};

use super::profile::{Lamp, LightProfile, Slice};
use super::walls::Walls;
use super::{FULL, Layer, Levels};

/// The rows at one height, one for each z. A row has a bit for each x.
pub(super) const SIDE: usize = 48;
/// The middle chunk's rows, and its bits in a row.
const MIDDLE: Range<usize> = 16..32;
/// The most blocks that light crosses.
const REACH: usize = FULL as usize - 1;

/// Adds the sky's light to the shade of the middle chunk.
pub(super) fn sky(around: &[&LightProfile; 9], levels: &mut [Levels]) {
    let own = around[4];
    let is_shaded = |y: &usize| own.slice(*y).open != own.slice(*y).sunlit;
    let mut shaded = (own.floor()..own.top()).filter(is_shaded);
    let Some(low) = shaded.next() else { return };
    let high = shaded.next_back().unwrap_or(low);

    let mut flood = Flood::new(around, low..=high, top(around) + 1);
    let sunlit = rows(around, flood.heights.clone(), |slice| &slice.sunlit);
    for row in SIDE..sunlit.len() - SIDE {
        flood.unlit[row] &= !sunlit[row];
        if flood.unlit[row] != 0 {
            // The rows at the edge, where `row + 1` wraps, are out of the middle's reach.
            let ([east, up, south], [.., north]) =
                (flood.walls.open(row), flood.walls.open(row - 1));
            let along = (sunlit[row] & east) << 1 | sunlit[row] >> 1 & east;
            let across = sunlit[row - 1] & north | sunlit[row + 1] & south;
            flood.enter(row, along | across | sunlit[row + SIDE] & up);
        }
    }
    for level in (1..FULL).rev() {
        flood.step(level, levels);
    }
}

/// Adds the light of the lamps that reach the middle chunk.
pub(super) fn lamps(around: &[&LightProfile; 9], levels: &mut [Levels]) {
    let mut lamps = Vec::new();
    for (index, profile) in (0..).zip(around) {
        let (x, z) = (index % 3 * 16, index / 3 * 16);
        let moved = profile.lamps.iter().map(|it| Lamp { x: x + it.x, z: z + it.z, ..*it });
        lamps.extend(moved.filter(|it| gap(it.x.into()) + gap(it.z.into()) < it.level.into()));
    }
    let heights = lamps.iter().map(|lamp| usize::from(lamp.y));
    let (Some(low), Some(high)) = (heights.clone().min(), heights.max()) else { return };

    let mut flood = Flood::new(around, low..=high, levels.len());
    lamps.sort_unstable_by_key(|lamp| lamp.level);
    for level in (1..=FULL).rev() {
        // Each lamp joins in when the level has fallen to its own.
        while let Some(lamp) = lamps.pop_if(|lamp| lamp.level == level) {
            let (row, bit) = (flood.row(lamp.y.into(), lamp.z.into()), 1 << lamp.x);
            flood.unlit[row] |= if lamp.is_opaque { bit } else { 0 };
            flood.enter(row, bit);
        }
        flood.step(level, levels);
    }
}

/// The height just above the highest block.
pub(super) fn top(around: &[&LightProfile; 9]) -> usize {
    around.iter().map(|profile| profile.top()).max().unwrap_or(0)
}

/// How far an x or a z is from the middle chunk.
fn gap(axis: usize) -> usize {
    axis.abs_diff(axis.clamp(MIDDLE.start, MIDDLE.end - 1))
}

/// One of the slices' masks at each of `heights`, with an empty height under and over them.
fn rows(
    around: &[&LightProfile; 9],
    heights: Range<usize>,
    mask: fn(&Slice) -> &Layer,
) -> Vec<u64> {
    let mut rows = vec![0; (heights.len() + 2) * SIDE];
    for (y, plane) in heights.zip(rows[SIDE..].as_chunks_mut::<SIDE>().0) {
        for (rows, chunks) in plane.as_chunks_mut().0.iter_mut().zip(around.as_chunks::<3>().0) {
            let [west, middle, east] = chunks.map(|profile| mask(profile.slice(y)));
            let row =
                |z| u64::from(west[z]) | u64::from(middle[z]) << 16 | u64::from(east[z]) << 32;
            *rows = std::array::from_fn::<_, 16, _>(row);
        }
    }
    rows
}

struct Flood {
    heights: Range<usize>,
    walls: Walls,
    /// By row: the blocks that let light pass and have none yet.
    unlit: Vec<u64>,
    /// By row: the blocks that take the next step's level.
    front: Vec<u64>,
    /// The rows of the front that have any.
    pending: Vec<usize>,
}

impl Flood {
    /// Covers the heights under `ceiling` that light can cross on its way to or from `heights`.
    fn new(around: &[&LightProfile; 9], heights: RangeInclusive<usize>, ceiling: usize) -> Self {
        let floor = around.iter().map(|profile| profile.floor()).min().unwrap_or(0);
        // An opaque lamp may lie in the floor.
        let base = heights.start().saturating_sub(REACH).max(floor).min(*heights.start());
        let heights = base..ceiling.min(heights.end() + REACH + 1);
        let unlit = rows(around, heights.clone(), |slice| &slice.open);
        let walls = Walls::new(around, &heights);
        Self { heights, walls, front: vec![0; unlit.len()], unlit, pending: Vec::new() }
    }

    fn row(&self, y: usize, z: usize) -> usize {
        (y - self.heights.start + 1) * SIDE + z
    }

    /// Adds those of a row's `blocks` that are unlit to the front.
    #[inline]
    fn enter(&mut self, row: usize, blocks: u64) {
        let new = blocks & self.unlit[row];
        if new != 0 {
            self.unlit[row] &= !new;
            if self.front[row] == 0 {
                self.pending.push(row);
            }
            self.front[row] |= new;
        }
    }

    /// Gives the front its level, and moves it on.
    fn step(&mut self, level: u8, levels: &mut [Levels]) {
        let take = |row: usize| (row, std::mem::take(&mut self.front[row]));
        for (row, blocks) in self.pending.drain(..).map(take).collect::<Vec<_>>() {
            let (y, z) = (self.heights.start + row / SIDE - 1, row % SIDE);
            let Some(reach) = usize::from(level - 1).checked_sub(gap(z)) else { continue };
            let width = MIDDLE.len() + 2 * reach;
            let blocks = blocks & (((1 << width) - 1) << (MIDDLE.start - reach));
            if MIDDLE.contains(&z) {
                for (bit, layer) in levels[y].iter_mut().enumerate() {
                    let own = (blocks >> MIDDLE.start) as u16;
                    layer[z - MIDDLE.start] |= own * u16::from(level >> bit & 1);
                }
            }
            if blocks != 0 && level > 1 {
                let [east, up, south] = self.walls.open(row);
                let (north, down) = (self.walls.open(row - 1)[2], self.walls.open(row - SIDE)[1]);
                self.enter(row, (blocks & east) << 1 | blocks >> 1 & east);
                for (next, open) in
                    [(row - 1, north), (row + 1, south), (row - SIDE, down), (row + SIDE, up)]
                {
                    self.enter(next, blocks & open);
                }
            }
        }
    }
}
