//! Turns the block states of a file's palette into the catalog's.

mod unknown;
mod upgrade;

use vestibule_model::{Block, block};

pub(crate) use self::unknown::UnknownBlocks;
use crate::error::{BuildError, Result};
use crate::limits::MAX_PALETTE;
use crate::nbt::{Compound, Fields, List};

/// No block of the game has more than seven.
const MAX_PROPERTIES: usize = 32;

/// A block as it was saved.
struct State<'a> {
    /// Without `minecraft:`.
    name: &'a str,
    properties: Vec<(&'a str, &'a str)>,
}

impl<'a> State<'a> {
    /// From `minecraft:oak_log[axis=x]`.
    fn parse(text: &'a str) -> Self {
        let (name, pairs) = text.split_once('[').unwrap_or((text, ""));
        let pairs = pairs.trim_end_matches(']').split(',').filter_map(|it| it.split_once('='));
        let pairs = pairs.take(MAX_PROPERTIES).map(|(key, value)| (key.trim(), value.trim()));
        Self { name: name.trim().trim_start_matches("minecraft:"), properties: pairs.collect() }
    }

    /// A property that is missing keeps its default, and so does one that is not known.
    fn resolve(mut self, data_version: i32) -> Entry {
        upgrade::upgrade(&mut self, data_version);
        let (mut block, mut unknown) = match self.name.parse() {
            Ok(block) => (block, None),
            Err(_) => (unknown::stand_in(self.name), Some(unknown::label(self.name))),
        };
        for (key, value) in self.properties {
            match block.with(key, value) {
                Some(changed) => block = changed,
                None if unknown.is_some() => {}
                None => unknown = Some(unknown::label(&format!("{}[{key}={value}]", self.name))),
            }
        }
        let is_nothing = block.is_air() || block == block!("structure_void");
        Entry { block: if is_nothing { Block::AIR } else { block }, unknown, uses: 0 }
    }
}

struct Entry {
    block: Block,
    /// What was saved, if `block` only stands in for it.
    unknown: Option<String>,
    uses: u64,
}

/// The blocks that a file's numbers stand for.
pub(crate) struct Palette(Vec<Option<Entry>>);

impl Palette {
    /// From a compound of states as text, each with its number.
    pub(crate) fn from_numbered(states: Compound<'_>, data_version: i32) -> Result<Self> {
        check_length(states.iter().count())?;
        let mut entries = Vec::new();
        for (state, number) in states.iter() {
            let index = number.int().and_then(|number| usize::try_from(number).ok());
            let index = index.ok_or_else(|| BuildError::damaged("its palette has a bad number"))?;
            check_length(index + 1)?;
            entries.resize_with(entries.len().max(index + 1), || None);
            entries[index] = Some(State::parse(&state.to_string_lossy()).resolve(data_version));
        }
        Ok(Self(entries))
    }

    /// From a list in the game's own form. Since 26.3, a block in its default state is only a name.
    pub(crate) fn from_list(states: List<'_>, data_version: i32) -> Result<Self> {
        let (names, states) = (states.strings().unwrap_or_default(), states.compounds());
        let states = states.unwrap_or_default();
        check_length(names.len() + states.len())?;
        let names =
            names.iter().map(|it| State::parse(&it.to_string_lossy()).resolve(data_version));
        let states = states.into_iter().map(|state| resolve_compound(state, data_version));
        Ok(Self(names.map(Some).chain(states).collect()))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_all_air(&self) -> bool {
        let is_air = |entry: &Entry| entry.block == Block::AIR && entry.unknown.is_none();
        self.0.iter().flatten().all(is_air)
    }

    /// The block with this number, which is counted as used once more.
    #[inline]
    pub(crate) fn take(&mut self, index: usize) -> Result<Block> {
        let Some(Some(entry)) = self.0.get_mut(index) else {
            return Err(BuildError::damaged("a block is not in its palette"));
        };
        entry.uses += 1;
        Ok(entry.block)
    }
}

fn resolve_compound(saved: Compound<'_>, data_version: i32) -> Option<Entry> {
    // In a list of mixed types, a name stands under the empty key.
    let name = ["Name", "id", ""].into_iter().find_map(|key| saved.text(key))?;
    let fields = saved.compound("Properties").or_else(|| saved.compound("properties"));
    let pairs = fields.into_iter().flat_map(|fields| fields.iter().take(MAX_PROPERTIES));
    let pairs: Vec<_> = pairs
        .filter_map(|(key, value)| Some((key.to_string_lossy(), value.string()?.to_string_lossy())))
        .collect();
    let mut state = State::parse(&name);
    state.properties.extend(pairs.iter().map(|(key, value)| (&**key, &**value)));
    Some(state.resolve(data_version))
}

fn check_length(length: usize) -> Result<()> {
    match length <= MAX_PALETTE {
        true => Ok(()),
        false => Err(BuildError::TooMany(MAX_PALETTE as u64, "states in a palette")),
    }
}
