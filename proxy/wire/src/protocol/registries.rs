//! The game's own registries and tags in one version, ready to send.

use crate::encode::Encode;
use crate::{Table, TableError, nbt};

pub(crate) const DIMENSIONS: &str = "minecraft:dimension_type";
pub(crate) const BIOMES: &str = "minecraft:worldgen/biome";

pub(crate) struct Registries {
    pub(crate) synced: Vec<Registry>,
    /// The body of an update_tags packet.
    pub(crate) tags: Vec<u8>,
}

pub(crate) struct Registry {
    pub(crate) name: String,
    /// Names and NBT.
    pub(crate) entries: Vec<(String, Vec<u8>)>,
}

impl Registries {
    pub(crate) fn new(table: &Table) -> Result<Self, TableError> {
        let entry = |(name, value): (&String, _)| {
            let mut bytes = Vec::new();
            nbt::put_json(&mut bytes, value);
            (namespaced(name), bytes)
        };
        let synced = table.synced.iter().map(|(name, entries)| Registry {
            name: namespaced(name),
            entries: entries.iter().map(entry).collect(),
        });
        let mut tags = Vec::new();
        tags.put_list(&table.tags, |out, (registry, tags)| {
            out.put_string(&namespaced(registry));
            out.put_list(tags, |out, (tag, ids)| {
                out.put_string(&namespaced(tag));
                out.put_list(ids.iter().copied(), Encode::put_varint);
            });
        });
        let registries = Self { synced: synced.collect(), tags };
        match [DIMENSIONS, BIOMES].into_iter().find(|it| registries.count(it) == 0) {
            Some(name) => Err(TableError::Missing(format!("registry `{name}`"))),
            None => Ok(registries),
        }
    }

    pub(crate) fn count(&self, registry: &str) -> usize {
        self.synced.iter().find(|it| it.name == registry).map_or(0, |it| it.entries.len())
    }
}

fn namespaced(name: &str) -> String {
    format!("minecraft:{name}")
}
