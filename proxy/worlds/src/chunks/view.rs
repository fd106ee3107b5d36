use std::cmp::Reverse;
use std::collections::HashMap;

use vestibule_api::glam::IVec2;

/// The chunks that a client has, and those that it should get next.
#[derive(Debug, Default)]
pub(super) struct View {
    area: Option<Area>,
    /// Whether each is still up to date.
    held: HashMap<IVec2, bool>,
    /// The nearest last.
    wanted: Vec<IVec2>,
    reordered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Area {
    pub(super) centre: IVec2,
    pub(super) distance: u8,
}

impl Area {
    /// The game's own disc. It has a rim of one chunk more than is drawn, because the client
    /// draws no chunk until it has all its neighbours.
    fn contains(self, chunk: IVec2) -> bool {
        let beyond = ((chunk - self.centre).abs() - 2).max(IVec2::ZERO);
        beyond.as_i64vec2().length_squared() < i64::from(self.distance).pow(2)
    }

    /// Whether a chunk is inside it, or next to one that is.
    pub(super) fn is_lit_by(self, chunk: IVec2) -> bool {
        self.contains(chunk - (chunk - self.centre).signum())
    }

    fn chunks(self) -> impl Iterator<Item = IVec2> {
        let rim = i32::from(self.distance) + 1;
        let square = (-rim..=rim).flat_map(move |x| (-rim..=rim).map(move |z| IVec2::new(x, z)));
        square.map(move |offset| self.centre + offset).filter(move |chunk| self.contains(*chunk))
    }
}

impl View {
    pub(super) fn area(&self) -> Option<Area> {
        self.area
    }

    /// Returns the chunks for the client to forget.
    pub(super) fn move_to(&mut self, area: Area) -> impl Iterator<Item = IVec2> {
        (self.area, self.reordered) = (Some(area), true);
        self.held.extract_if(move |chunk, _| !area.contains(*chunk)).map(|(chunk, _)| chunk)
    }

    pub(super) fn holds(&self, chunk: IVec2) -> bool {
        self.held.contains_key(&chunk)
    }

    pub(super) fn is_underfoot(&self, chunk: IVec2) -> bool {
        self.area.is_some_and(|area| (chunk - area.centre).abs().max_element() <= 1)
    }

    /// Has a chunk sent again, if the client has it.
    pub(super) fn outdate(&mut self, chunk: IVec2) {
        if let Some(current) = self.held.get_mut(&chunk) {
            (*current, self.reordered) = (false, true);
        }
    }

    pub(super) fn outdate_all(&mut self) {
        self.held.values_mut().for_each(|current| *current = false);
        self.reordered = true;
    }

    pub(super) fn is_complete(&mut self) -> bool {
        self.wanted().is_empty()
    }

    /// The nearest chunk that the client lacks, which it is then taken to have.
    pub(super) fn take_nearest(&mut self) -> Option<IVec2> {
        let chunk = self.wanted().pop()?;
        self.held.insert(chunk, true);
        Some(chunk)
    }

    fn wanted(&mut self) -> &mut Vec<IVec2> {
        if let (true, Some(area)) = (std::mem::take(&mut self.reordered), self.area) {
            self.wanted.clear();
            self.wanted.extend(area.chunks().filter(|chunk| self.held.get(chunk) != Some(&true)));
            self.wanted.sort_by_key(|chunk| Reverse(chunk.distance_squared(area.centre)));
        }
        &mut self.wanted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(x: i32) -> Area {
        Area { centre: IVec2::new(x, -3), distance: 2 }
    }

    fn rest(view: &mut View) -> Vec<IVec2> {
        std::iter::from_fn(|| view.take_nearest()).collect()
    }

    fn filled(area: Area) -> (View, Vec<IVec2>) {
        let mut view = View::default();
        assert_eq!(view.move_to(area).count(), 0);
        let chunks = rest(&mut view);
        (view, chunks)
    }

    #[test]
    fn chunks_come_nearest_first() {
        let (_, chunks) = filled(around(0));
        assert_eq!(chunks.len(), 49);
        assert!(chunks.is_sorted_by_key(|chunk| chunk.distance_squared(around(0).centre)));
    }

    #[test]
    fn a_step_swaps_one_row_for_another() {
        let (mut view, _) = filled(around(0));
        assert_eq!(view.move_to(around(1)).map(|chunk| chunk.x).collect::<Vec<_>>(), [-3; 7]);
        assert_eq!(rest(&mut view).iter().map(|chunk| chunk.x).collect::<Vec<_>>(), [4; 7]);
    }

    #[test]
    fn an_outdated_chunk_is_sent_again_or_forgotten() {
        let (mut view, chunks) = filled(around(0));
        view.outdate(chunks[5]);
        view.outdate(IVec2::splat(99));
        assert_eq!(rest(&mut view), [chunks[5]]);
        view.outdate_all();
        assert_eq!(view.move_to(around(1_000_000)).count(), 49);
    }
}
