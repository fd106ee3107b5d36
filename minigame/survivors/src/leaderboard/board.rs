//! One board, as it is stored.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use vestibule_api::{Erasure, Record, Shared, Uuid};

use crate::mode::Mode;

const KEPT: usize = 100;

const NAMES: [&str; 6] = [
    "survivors.top.challenge.easy",
    "survivors.top.challenge.medium",
    "survivors.top.challenge.hard",
    "survivors.top.endless.easy",
    "survivors.top.endless.medium",
    "survivors.top.endless.hard",
];

/// One match. It is stored as a list, since the names of its fields would double a board's size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Row", into = "Row")]
pub(crate) struct Entry {
    pub(crate) account: Uuid,
    pub(crate) name: String,
    pub(crate) wave: u32,
    pub(crate) seconds: u32,
}

/// A new field goes last, with `#[serde(default)]`, so that the rows already stored still load.
#[derive(Serialize, Deserialize)]
struct Row(Uuid, String, u32, u32);

/// The `N`th board. Each is a record of its own, to keep records small.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Board<const N: usize> {
    /// From the best.
    entries: Vec<Entry>,
}

impl<const N: usize> Record for Board<N> {
    const NAME: &'static str = NAMES[N];
}

pub(super) fn erase<const N: usize>(erasure: &Erasure<'_>) {
    let account = erasure.id();
    erasure
        .shared()
        .update(move |Board::<N> { entries }| entries.retain(|it| it.account != account));
}

/// Any one of the boards.
pub(super) trait AnyBoard: Send + Sync {
    fn top(&self, count: usize) -> Vec<Entry>;

    /// Returns its rank, from 1, if it is good enough to be kept.
    fn post(&self, mode: Mode, entry: Entry) -> Option<usize>;
}

impl<const N: usize> AnyBoard for Shared<Board<N>> {
    fn top(&self, count: usize) -> Vec<Entry> {
        self.get().entries.iter().take(count).cloned().collect()
    }

    fn post(&self, mode: Mode, entry: Entry) -> Option<usize> {
        let rank = Some(entry.index_among(&self.get().entries, mode) + 1).filter(|&r| r <= KEPT)?;
        self.update(move |Board { entries }| {
            entries.insert(entry.index_among(entries, mode), entry.clone());
            entries.truncate(KEPT);
        });
        Some(rank)
    }
}

impl Entry {
    /// The newer wins a tie.
    fn index_among(&self, entries: &[Self], mode: Mode) -> usize {
        let score = |entry: &Self| Reverse((entry.wave, entry.seconds));
        entries.partition_point(|other| match mode {
            Mode::Challenge => other.seconds < self.seconds,
            Mode::Endless => score(other) < score(self),
        })
    }
}

impl From<Row> for Entry {
    fn from(Row(account, name, wave, seconds): Row) -> Self {
        Self { account, name, wave, seconds }
    }
}

impl From<Entry> for Row {
    fn from(entry: Entry) -> Self {
        Self(entry.account, entry.name, entry.wave, entry.seconds)
    }
}
