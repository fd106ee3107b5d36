//! Which rooms a level has, and which of them are joined.

use std::collections::BTreeMap;
use std::str::FromStr;

use vestibule_api::Rng;
use vestibule_api::glam::{IVec2, ivec2};
use vestibule_api::rand::Rng as _;
use vestibule_api::rand::seq::IndexedRandom;

/// Along each side of a drawing. It bounds the memory that a level takes.
const MOST_ROOMS_ACROSS: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Start,
    Fight { waves: u32 },
    Memory,
    Boss,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan {
    /// The start comes first, and every other room after one that leads to it.
    pub(super) cells: Vec<Cell>,
    /// Between neighbours on the grid, by their indices.
    pub(super) passages: Vec<[usize; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cell {
    /// On the grid of rooms, with the start at the origin.
    pub(super) at: IVec2,
    pub(super) purpose: Purpose,
    /// The passages between it and the start.
    pub(super) depth: i32,
}

impl Plan {
    /// A route of `fights` rooms to the boss, and a memory somewhere off it.
    pub(crate) fn generate(fights: u32, most_waves: u32, rng: &mut Rng) -> Self {
        let start = Cell { at: IVec2::ZERO, purpose: Purpose::Start, depth: 0 };
        let mut plan = Self { cells: vec![start], passages: Vec::new() };
        for last in 0..=fights as usize {
            let waves = rng.random_range(most_waves.div_ceil(2)..=most_waves);
            let is_end = last == fights as usize;
            // The route never turns back, so the way ahead is always free.
            let ways = [IVec2::Y, IVec2::X, IVec2::NEG_X].map(|way| (last, way));
            plan.branch(ways, if is_end { Purpose::Boss } else { Purpose::Fight { waves } }, rng);
        }
        let ways = (1..=fights as usize).flat_map(|from| super::SIDES.map(|way| (from, way)));
        plan.branch(ways, Purpose::Memory, rng);
        plan
    }

    pub(crate) fn fights(&self) -> usize {
        self.cells.iter().filter(|cell| matches!(cell.purpose, Purpose::Fight { .. })).count()
    }

    /// Adds a room at the end of one of `ways`, if any is free.
    fn branch(
        &mut self,
        ways: impl IntoIterator<Item = (usize, IVec2)>,
        purpose: Purpose,
        rng: &mut Rng,
    ) {
        let ends = ways.into_iter().map(|(from, way)| (from, self.cells[from].at + way));
        let free: Vec<_> = ends.filter(|(_, at)| self.index_of(*at).is_none()).collect();
        if let Some(&(from, at)) = free.choose(rng) {
            self.attach(from, at, purpose);
        }
    }

    fn attach(&mut self, from: usize, at: IVec2, purpose: Purpose) {
        self.passages.push([from, self.cells.len()]);
        self.cells.push(Cell { at, purpose, depth: self.cells[from].depth + 1 });
    }

    fn index_of(&self, at: IVec2) -> Option<usize> {
        self.cells.iter().position(|cell| cell.at == at)
    }
}

/// Rooms are `S`, `M`, `B` and digits; `-` and `|` join them. Down the page is +z.
impl FromStr for Plan {
    type Err = String;

    fn from_str(drawing: &str) -> Result<Self, String> {
        let marks = marks(drawing)?;
        let only = |wanted: char| {
            let mut found = marks.iter().filter(|(_, mark)| **mark == wanted);
            let only = found.next().filter(|_| found.next().is_none());
            only.map(|(at, _)| IVec2::from(*at)).ok_or(format!("it needs exactly one `{wanted}`"))
        };
        let (start, boss) = (only('S')?, only('B')?);
        let plan = trace(&marks, start);
        let is_reached = |at: IVec2| plan.cells.iter().any(|cell| start + cell.at * 2 == at);
        if !is_reached(boss) {
            return Err("there is no way from the start `S` to the boss `B`".to_owned());
        }
        let mut rooms = marks.iter().filter(|(_, mark)| purpose(**mark).is_some());
        match rooms.find(|(at, _)| !is_reached(IVec2::from(**at))) {
            Some(([_, row], room)) => {
                Err(format!("there is no way to the room `{room}` in row {}", row + 1))
            }
            None => Ok(plan),
        }
    }
}

type Marks = BTreeMap<[i32; 2], char>;

fn marks(drawing: &str) -> Result<Marks, String> {
    let mut marks = Marks::new();
    for (row, line) in (0..).zip(drawing.lines()) {
        for (column, mark) in (0..).zip(line.chars()).filter(|(_, mark)| *mark != ' ') {
            if purpose(mark).is_none() && !"-|".contains(mark) {
                return Err(format!(
                    "`{mark}` in row {} is none of S, B, M, 1-9, - and |",
                    row + 1
                ));
            }
            if row.max(column) >= MOST_ROOMS_ACROSS * 2 {
                return Err(format!("it is more than {MOST_ROOMS_ACROSS} rooms across"));
            }
            marks.insert([column, row], mark);
        }
    }
    Ok(marks)
}

/// All that can be reached from `start`. Nothing lies beyond the boss, whose fall ends the level.
fn trace(marks: &Marks, start: IVec2) -> Plan {
    let mark = |at: IVec2| marks.get(&(start + at).to_array()).copied();
    let first = Cell { at: IVec2::ZERO, purpose: Purpose::Start, depth: 0 };
    let mut plan = Plan { cells: vec![first], passages: Vec::new() };
    let mut from = 0;
    while let Some(&cell) = plan.cells.get(from) {
        let ways =
            [(ivec2(0, 1), '|'), (ivec2(1, 0), '-'), (ivec2(-1, 0), '-'), (ivec2(0, -1), '|')];
        for (way, link) in ways.into_iter().filter(|_| cell.purpose != Purpose::Boss) {
            let linked = mark(cell.at * 2 + way) == Some(link);
            let beyond = mark((cell.at + way) * 2).and_then(purpose).filter(|_| linked);
            match (beyond, plan.index_of(cell.at + way)) {
                (Some(purpose), None) => plan.attach(from, cell.at + way, purpose),
                (Some(_), Some(later)) if later > from => plan.passages.push([from, later]),
                _ => {}
            }
        }
        from += 1;
    }
    plan
}

fn purpose(mark: char) -> Option<Purpose> {
    match mark {
        'S' => Some(Purpose::Start),
        'M' => Some(Purpose::Memory),
        'B' => Some(Purpose::Boss),
        '1'..='9' => mark.to_digit(10).map(|waves| Purpose::Fight { waves }),
        _ => None,
    }
}
