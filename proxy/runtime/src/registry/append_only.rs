//! Dimensions and biomes. Worlds refer to them by index and outlive a reload, so the list only
//! grows: one that was changed is added again, under another name.

use std::collections::BTreeSet;

use vestibule_model::{Biome, Dimension};

use super::taken;

/// Each is sent to a client whenever it enters a hosted world.
const MAX_ENTRIES: usize = 1024;

#[derive_where::derive_where(Default)]
#[derive(Clone)]
pub(crate) struct AppendOnlyList<T> {
    as_declared: Vec<T>,
    as_sent: Vec<T>,
    /// Those declared since the last reload began.
    taken: BTreeSet<String>,
}

pub(crate) trait Named: Clone + PartialEq {
    const KIND: &str;

    fn name(&mut self) -> &mut String;
}

impl<T: Named> AppendOnlyList<T> {
    pub(crate) fn all(&self) -> &[T] {
        &self.as_sent
    }

    pub(crate) fn for_reload(&self) -> Self {
        Self { taken: BTreeSet::new(), ..self.clone() }
    }

    /// Its index, and what is wrong with it.
    pub(crate) fn declare(&mut self, mut entry: T) -> (u16, Option<String>) {
        let name = entry.name().clone();
        let is_usable = is_identifier(&name) && self.taken.insert(name.clone());
        let fault = (!is_usable).then(|| taken(T::KIND, &name));
        if let Some(index) = self.as_declared.iter().position(|known| *known == entry) {
            return (index as u16, fault);
        }
        let index = self.as_sent.len();
        if index == MAX_ENTRIES {
            let kind = T::KIND;
            return (0, Some(format!("there is no room for the {kind} `{name}` until a restart")));
        }
        self.as_declared.push(entry.clone());
        if self.as_sent.iter_mut().any(|known| *known.name() == name) {
            // No declared name has a dot.
            *entry.name() = format!("{name}.{index}");
        }
        self.as_sent.push(entry);
        (index as u16, fault)
    }
}

impl Named for Dimension {
    const KIND: &str = "dimension";

    fn name(&mut self) -> &mut String {
        &mut self.name
    }
}

impl Named for Biome {
    const KIND: &str = "biome";

    fn name(&mut self) -> &mut String {
        &mut self.name
    }
}

fn is_identifier(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && name.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'_')
}

#[cfg(test)]
mod tests {
    use super::*;
    use vestibule_model::Color;

    #[test]
    fn a_changed_entry_is_added_and_an_unchanged_one_keeps_its_place() {
        let biome = |sky| Biome::new("moor", sky, Color::GRAY);
        let mut first = AppendOnlyList::default();
        assert_eq!(first.declare(biome(Color::BLUE)), (0, None));
        assert!(first.declare(biome(Color::BLUE)).1.is_some());

        let mut second = first.for_reload();
        assert_eq!(second.declare(biome(Color::RED)), (1, None));
        assert_eq!(second.for_reload().declare(biome(Color::RED)), (1, None));
        assert_eq!(Vec::from_iter(second.all().iter().map(|it| &it.name)), ["moor", "moor.1"]);
    }
}
