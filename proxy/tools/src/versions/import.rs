//! From the data generator's output to a table. The built-in tables are made by this too.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use vestibule_wire::{BlockStates, Table};
use walkdir::WalkDir;

use super::{About, tags};

/// The registries that a server sends, if its version has them. No report says which those are.
const SYNCED: [&str; 34] = [
    "banner_pattern",
    "block_sound_set",
    "block_transformer",
    "cat_sound_variant",
    "cat_variant",
    "chat_type",
    "chicken_sound_variant",
    "chicken_variant",
    "cow_sound_variant",
    "cow_variant",
    "damage_type",
    "decorated_pot_pattern",
    "dialog",
    "dimension_type",
    "dispense_behavior",
    "enchantment",
    "frog_variant",
    "instrument",
    "jukebox_song",
    "painting_variant",
    "pig_sound_variant",
    "pig_variant",
    "sulfur_cube_archetype",
    "test_environment",
    "test_instance",
    "timeline",
    "trim_material",
    "trim_pattern",
    "wolf_sound_variant",
    "wolf_variant",
    "world_clock",
    "worldgen/biome",
    "worldgen/block_state_provider",
    "zombie_nautilus_variant",
];

/// Fields of an entry that a server keeps to itself. They name registries that no client has.
const UNSENT_FIELDS: [&str; 5] =
    ["carvers", "features", "spawn_conditions", "spawn_costs", "spawners"];
const UNSENT_ATTRIBUTE: &str = "minecraft:gameplay/natural_mob_spawns";

type Report<T> = BTreeMap<String, T>;

#[derive(Deserialize)]
struct Numbered {
    protocol_id: usize,
}

#[derive(Deserialize)]
struct Registry {
    entries: Report<Numbered>,
}

#[derive(Deserialize)]
struct Block {
    #[serde(default)]
    properties: Report<Vec<String>>,
    states: Vec<State>,
}

#[derive(Deserialize)]
struct State {
    id: usize,
    #[serde(default)]
    default: bool,
    #[serde(default)]
    properties: Report<String>,
}

pub(super) fn table(generated: &Path, about: &About) -> Result<Table> {
    let (reports, data) = (generated.join("reports"), generated.join("data/minecraft"));
    ensure!(
        reports.is_dir() && data.is_dir(),
        "{} lacks reports or data/minecraft, which the data generator writes with --all",
        generated.display()
    );
    let built_in = built_in(read(&reports.join("registries.json"))?)?;
    let block_names = built_in.get("block").context("registries.json has no blocks")?;
    let blocks = blocks(read(&reports.join("blocks.json"))?, block_names)?;
    let synced = synced(&data)?;

    let in_code = built_in.iter().map(|(registry, names)| (registry, Vec::from_iter(names)));
    let sent = synced.iter().map(|(registry, entries)| (registry, Vec::from_iter(entries.keys())));
    let mut tags = BTreeMap::new();
    for (registry, names) in in_code.chain(sent) {
        let files = read_all(&data.join("tags").join(registry))?;
        if !files.is_empty() {
            let resolved = tags::resolve(&files, &names);
            tags.insert(registry.clone(), resolved.context(format!("in the tags of {registry}"))?);
        }
    }
    Ok(Table {
        release: about.id.clone(),
        protocol: about.protocol_version,
        packets: packets(read(&reports.join("packets.json"))?)?,
        built_in,
        blocks,
        synced,
        tags,
    })
}

fn packets(report: Report<Report<Report<Numbered>>>) -> Result<Report<Vec<String>>> {
    let streams = report.into_iter().flat_map(|(phase, directions)| {
        directions.into_iter().map(move |(direction, ids)| (format!("{phase}/{direction}"), ids))
    });
    streams.map(|(stream, ids)| Ok((stream.clone(), in_order(ids).context(stream)?))).collect()
}

fn built_in(report: Report<Registry>) -> Result<Report<Vec<String>>> {
    let names = |(name, Registry { entries }): (String, _)| {
        Ok((bare(&name).to_owned(), in_order(entries).context(name)?))
    };
    report.into_iter().map(names).collect()
}

fn in_order(ids: Report<Numbered>) -> Result<Vec<String>> {
    let mut numbered = Vec::from_iter(ids.iter().map(|(name, id)| (id.protocol_id, bare(name))));
    numbered.sort_unstable();
    ensure!(numbered.iter().map(|(id, _)| *id).eq(0..ids.len()), "its ids do not count from 0");
    Ok(numbered.into_iter().map(|(_, name)| name.to_owned()).collect())
}

fn blocks(mut report: Report<Block>, names: &[String]) -> Result<Vec<BlockStates>> {
    let mut next_id = 0;
    let block = |name: &String| {
        let block = report.remove(&format!("minecraft:{name}"));
        let states = block.and_then(|block| block_states(block, next_id));
        let states = states.with_context(|| {
            format!("blocks.json lacks {name}, or does not number its states in a row")
        })?;
        next_id += states.count();
        Ok(states)
    };
    names.iter().map(block).collect()
}

/// `None` unless its states count from `first_id` through its properties, in some order.
fn block_states(Block { properties, mut states }: Block, first_id: usize) -> Option<BlockStates> {
    states.sort_by_key(|state| state.id);
    // The report lists them in another order. The later a property first changes, the slower it is.
    let mut properties = Vec::from_iter(properties);
    properties.sort_by_key(|(name, values)| {
        let changes = |state: &State| state.properties.get(name) != values.first();
        std::cmp::Reverse(states.iter().position(changes))
    });
    let block = BlockStates { default: states.iter().position(|state| state.default)?, properties };
    let is_in_place = |(place, state): (usize, &State)| {
        let has = |(name, value)| state.properties.get::<str>(name).is_some_and(|it| it == value);
        state.id == first_id + place && block.values(place).all(has)
    };
    (states.len() == block.count() && states.iter().enumerate().all(is_in_place)).then_some(block)
}

fn synced(data: &Path) -> Result<Report<Report<Value>>> {
    let mut registries = Report::new();
    for registry in SYNCED {
        let mut entries: Report<Value> = read_all(&data.join(registry))?;
        for fields in entries.values_mut().filter_map(Value::as_object_mut) {
            fields.retain(|name, _| !UNSENT_FIELDS.contains(&name.as_str()));
            if let Some(Value::Object(attributes)) = fields.get_mut("attributes") {
                attributes.remove(UNSENT_ATTRIBUTE);
            }
        }
        if !entries.is_empty() {
            registries.insert(registry.to_owned(), entries);
        }
    }
    Ok(registries)
}

/// Each JSON file under a folder, if there is one, by its path there without the extension.
fn read_all<T: DeserializeOwned>(folder: &Path) -> Result<Report<T>> {
    let mut files = Report::new();
    for entry in folder.is_dir().then(|| WalkDir::new(folder)).into_iter().flatten() {
        let path = entry?.into_path();
        let name = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
        if let Some(name) = name.strip_suffix(".json") {
            files.insert(name.to_owned(), read(&path)?);
        }
    }
    Ok(files)
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || anyhow::Ok(serde_json::from_slice(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Without its namespace, which is `minecraft` but for a few argument types.
pub(super) fn bare(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, path)| path)
}
