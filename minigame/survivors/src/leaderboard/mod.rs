//! The six leaderboards: one for each mode at each difficulty.

mod board;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use vestibule_api::{Erasure, Module, Setup, TICKS_PER_SECOND, Text, tr};

pub(crate) use self::board::Entry;
use self::board::{AnyBoard, Board};
use crate::mode::{Difficulty, Mode};
use crate::units::clock;

const SHOWN: usize = 10;
/// How long the hologram shows one board before it turns to the next.
pub(crate) const PAGE_TICKS: u32 = 10 * TICKS_PER_SECOND;

#[derive(Clone)]
pub(crate) struct Leaderboards {
    boards: Arc<[Box<dyn AnyBoard>; 6]>,
    page: Arc<AtomicUsize>,
}

impl Leaderboards {
    pub(crate) fn declare(setup: &mut Setup<'_, impl Module>) -> Self {
        let boards: [Box<dyn AnyBoard>; 6] = [
            Box::new(setup.shared::<Board<0>>()),
            Box::new(setup.shared::<Board<1>>()),
            Box::new(setup.shared::<Board<2>>()),
            Box::new(setup.shared::<Board<3>>()),
            Box::new(setup.shared::<Board<4>>()),
            Box::new(setup.shared::<Board<5>>()),
        ];
        let leaderboards = Self { boards: Arc::new(boards), page: Arc::default() };
        let hologram = leaderboards.clone();
        setup.placeholder("survivors_top", move |_| hologram.current_page());
        leaderboards
    }

    /// Returns the entry's rank, from 1, if it is good enough to be kept.
    pub(crate) fn post(&self, mode: Mode, difficulty: Difficulty, entry: Entry) -> Option<usize> {
        self.board(mode, difficulty).post(mode, entry)
    }

    pub(crate) fn turn_page(&self) {
        self.page.fetch_add(1, Relaxed);
    }

    fn current_page(&self) -> Text {
        let mut pages = self.pages();
        pages.swap_remove(self.page.load(Relaxed) % pages.len())
    }

    /// One for each board that has entries, or else one that says that none has.
    pub(crate) fn pages(&self) -> Vec<Text> {
        let boards =
            Mode::ALL.iter().flat_map(|&mode| Difficulty::ALL.iter().map(move |&d| (mode, d)));
        let pages = boards.filter_map(|(mode, difficulty)| {
            let entries = self.board(mode, difficulty).top(SHOWN);
            let heading =
                tr!("survivors.top.board", mode = mode.name(), difficulty = difficulty.name());
            let lines = (1_u32..).zip(&entries).map(|(rank, entry)| {
                let line =
                    tr!(format!("survivors.top.{}", mode.key()), rank = rank, wave = entry.wave);
                line.arg("name", entry.name.as_str()).arg("time", clock(entry.seconds))
            });
            (!entries.is_empty()).then(|| Text::join([heading].into_iter().chain(lines), "\n"))
        });
        let pages: Vec<_> = pages.collect();
        if pages.is_empty() { vec![tr!("survivors.top.empty")] } else { pages }
    }

    fn board(&self, mode: Mode, difficulty: Difficulty) -> &dyn AnyBoard {
        &*self.boards[mode as usize * Difficulty::ALL.len() + difficulty as usize]
    }
}

pub(crate) fn erase(erasure: &Erasure<'_>) {
    use board::erase;
    for erase in [erase::<0>, erase::<1>, erase::<2>, erase::<3>, erase::<4>, erase::<5>] {
        erase(erasure);
    }
}
