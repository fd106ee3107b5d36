//! What differs between versions of the game. Ids are data, in a [`Table`]. Layouts are code,
//! which asks for a [`Change`] by name.

mod catalog_ids;
mod change;
mod packet_ids;
mod registries;
mod stand_in;
mod table;
mod versions;

#[cfg(test)]
mod tests;

use std::array;
use std::collections::HashMap;

use strum::VariantNames;

use self::catalog_ids::CatalogIds;
pub use self::change::Change;
use self::packet_ids::PacketIds;
use self::registries::Registries;
pub(crate) use self::registries::{BIOMES, DIMENSIONS};
pub use self::table::{BlockStates, Table, TableError};
pub use self::versions::Versions;
use crate::release::Release;

/// One version of the protocol. It lives as long as the process, and [`Versions`] finds it.
#[derive(derive_more::Debug)]
#[debug("{} (protocol {number})", self.name())]
pub struct Protocol {
    number: i32,
    release: Release,
    /// The releases that share it, oldest first.
    names: Vec<String>,
    packets: PacketIds,
    catalog: CatalogIds,
    built_in: [NamedIds; BuiltIn::VARIANTS.len()],
    pub(crate) registries: Registries,
}

/// The registries, besides the catalog's, whose ids we read or write, under the game's names.
#[derive(Clone, Copy, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum BuiltIn {
    CommandArgumentType,
    Attribute,
    BlockEntityType,
    DataComponentType,
    MobEffect,
    Menu,
    NumberFormatType,
    StatType,
    /// It came with 26.4. Those from here on may be missing from a table.
    CommandSuggestionType,
}

impl Protocol {
    /// Fails if the table is of a release whose layouts are unknown, or lacks what we need.
    pub fn new(table: &Table) -> Result<Self, TableError> {
        let release = table.release.parse()?;
        let built_in =
            array::from_fn(|index| table.names(BuiltIn::VARIANTS[index]).map(NamedIds::new));
        let required = &built_in[..BuiltIn::CommandSuggestionType as usize];
        if let Some(Err(missing)) = required.iter().find(|ids| ids.is_err()) {
            return Err(missing.clone());
        }
        Ok(Self {
            number: table.protocol,
            release,
            names: versions::release_names(table),
            packets: PacketIds::new(table, release)?,
            catalog: CatalogIds::new(table)?,
            built_in: built_in.map(Result::unwrap_or_default),
            registries: Registries::new(table)?,
        })
    }

    /// What a handshake calls it.
    pub fn number(&self) -> i32 {
        self.number
    }

    /// What players call it, such as `26.2`.
    pub fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    /// Whether its layouts are those of a finished release, and not of that release's previews.
    pub fn is_verified(&self) -> bool {
        self.release.is_verified()
    }

    /// Whether this version has the change.
    #[inline]
    pub fn has(&self, change: Change) -> bool {
        self.release >= change.release()
    }

    /// A client has the core pack of its own release alone, so each of these must be offered.
    pub(crate) fn release_names(&self) -> &[String] {
        &self.names
    }

    /// `None` if this version has no such entry, so that nothing about it can be sent.
    pub(crate) fn id_in(&self, registry: BuiltIn, name: &str) -> Option<u32> {
        self.built_in[registry as usize].ids.get(name).copied()
    }

    pub(crate) fn name_in(&self, registry: BuiltIn, id: u32) -> Option<&str> {
        self.built_in[registry as usize].names.get(id as usize).map(String::as_str)
    }
}

#[derive(Default)]
struct NamedIds {
    names: Vec<String>,
    ids: HashMap<String, u32>,
}

impl NamedIds {
    fn new(names: &[String]) -> Self {
        Self { names: names.to_vec(), ids: names.iter().cloned().zip(0..).collect() }
    }
}
