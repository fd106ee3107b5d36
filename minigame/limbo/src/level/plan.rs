//! Which rooms a level has, and which of them are joined.

use std::str::FromStr;

use strum::IntoStaticStr;
use vestibule_api::rand::seq::IndexedRandom;

use crate::prelude::*;

/// This bounds the memory that a level takes.
const MAX_ROOMS_ACROSS: i32 = 10;
const START: Cell = Cell { at: IVec2::ZERO, kind: RoomKind::Start, depth: 0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
pub(crate) enum RoomKind {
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
    pub(super) kind: RoomKind,
    /// The passages between it and the start.
    pub(super) depth: i32,
}

impl Plan {
    /// A route of `fights` rooms to the boss, and a memory somewhere off it.
    pub(crate) fn generate(fights: u32, most_waves: u32, rng: &mut Rng) -> Self {
        let mut plan = Self { cells: vec![START], passages: Vec::new() };
        for last in 0..=fights as usize {
            let waves = rng.random_range(most_waves.div_ceil(2)..=most_waves);
            let is_end = last == fights as usize;
            // The route never turns back, so the way ahead is always free.
            let ways = [IVec2::Y, IVec2::X, IVec2::NEG_X].map(|way| (last, way));
            plan.branch(
                &ways,
                if is_end { RoomKind::Boss } else { RoomKind::Fight { waves } },
                rng,
            );
        }
        let ways = (1..=fights as usize).flat_map(|from| super::SIDES.map(|way| (from, way)));
        plan.branch(&ways.collect::<Vec<_>>(), RoomKind::Memory, rng);
        plan
    }

    pub(crate) fn fights(&self) -> usize {
        self.cells.iter().filter(|cell| matches!(cell.kind, RoomKind::Fight { .. })).count()
    }

    /// Adds a room at the end of one of `ways`, if any is free.
    fn branch(&mut self, ways: &[(usize, IVec2)], kind: RoomKind, rng: &mut Rng) {
        let ends = ways.iter().map(|&(from, way)| (from, self.cells[from].at + way));
        let free: Vec<_> = ends.filter(|(_, at)| self.index_of(*at).is_none()).collect();
        if let Some(&(from, at)) = free.choose(rng) {
            self.attach(from, at, kind);
        }
    }

    fn attach(&mut self, from: usize, at: IVec2, kind: RoomKind) {
        self.passages.push([from, self.cells.len()]);
        self.cells.push(Cell { at, kind, depth: self.cells[from].depth + 1 });
    }

    fn index_of(&self, at: IVec2) -> Option<usize> {
        self.cells.iter().position(|cell| cell.at == at)
    }
}

/// Rooms are `S`, `M`, `B` and digits; `-` and `|` join them. Down the page is +z.
impl FromStr for Plan {
    type Err = String;

    fn from_str(drawing: &str) -> Result<Self, String> {
        let symbols = symbols(drawing)?;
        let only = |wanted: char| {
            let mut found = symbols.iter().filter(|(_, symbol)| **symbol == wanted);
            let only = found.next().filter(|_| found.next().is_none());
            only.map(|(at, _)| IVec2::from(*at)).ok_or(format!("it needs exactly one `{wanted}`"))
        };
        let (start, boss) = (only('S')?, only('B')?);
        let plan = trace(&symbols, start);
        let is_reached = |at: IVec2| plan.cells.iter().any(|cell| start + cell.at * 2 == at);
        if !is_reached(boss) {
            return Err("there is no way from the start `S` to the boss `B`".to_owned());
        }
        let mut rooms = symbols.iter().filter(|(_, symbol)| room_kind(**symbol).is_some());
        let Some(([_, row], room)) = rooms.find(|(at, _)| !is_reached(IVec2::from(**at))) else {
            return Ok(plan);
        };
        Err(format!("there is no way to the room `{room}` in row {}", row + 1))
    }
}

type Symbols = BTreeMap<[i32; 2], char>;

fn symbols(drawing: &str) -> Result<Symbols, String> {
    let mut symbols = Symbols::new();
    for (row, line) in (0..).zip(drawing.lines()) {
        for (column, symbol) in (0..).zip(line.chars()).filter(|(_, symbol)| *symbol != ' ') {
            if room_kind(symbol).is_none() && !"-|".contains(symbol) {
                let row = row + 1;
                return Err(format!("`{symbol}` in row {row} is none of S, B, M, 1-9, - and |"));
            }
            if row.max(column) >= MAX_ROOMS_ACROSS * 2 {
                return Err(format!("it is more than {MAX_ROOMS_ACROSS} rooms across"));
            }
            symbols.insert([column, row], symbol);
        }
    }
    Ok(symbols)
}

/// All that can be reached from `start`. Nothing lies beyond the boss, whose fall ends the level.
fn trace(symbols: &Symbols, start: IVec2) -> Plan {
    let symbol = |at: IVec2| symbols.get(&(start + at).to_array()).copied();
    let mut plan = Plan { cells: vec![START], passages: Vec::new() };
    let mut from = 0;
    while let Some(&cell) = plan.cells.get(from) {
        for way in super::SIDES.into_iter().filter(|_| cell.kind != RoomKind::Boss) {
            let link = if way.x == 0 { '|' } else { '-' };
            let linked = symbol(cell.at * 2 + way) == Some(link);
            let beyond = symbol((cell.at + way) * 2).and_then(room_kind).filter(|_| linked);
            match (beyond, plan.index_of(cell.at + way)) {
                (Some(kind), None) => plan.attach(from, cell.at + way, kind),
                (Some(_), Some(later)) if later > from => plan.passages.push([from, later]),
                _ => {}
            }
        }
        from += 1;
    }
    plan
}

fn room_kind(symbol: char) -> Option<RoomKind> {
    match symbol {
        'S' => Some(RoomKind::Start),
        'M' => Some(RoomKind::Memory),
        'B' => Some(RoomKind::Boss),
        '1'..='9' => symbol.to_digit(10).map(|waves| RoomKind::Fight { waves }),
        _ => None,
    }
}
