use std::collections::HashMap;

use serde_json::Value;
use vestibule_model::block;

use super::*;
use crate::decode::{Decoded, MAX_STRING, Reader};
use crate::nbt;
use crate::testing::{id, version, written};

type Entries = Vec<(String, Option<Value>)>;

fn name(body: &mut Reader<'_>) -> Decoded<String> {
    Ok(body.string(MAX_STRING)?.trim_start_matches("minecraft:").to_owned())
}

fn sent(known_pack: bool, dimensions: &[Dimension], biomes: &[Biome]) -> HashMap<String, Entries> {
    let packets = written::<ClientConfig>(|out| out.registries(known_pack, dimensions, biomes));
    let registry = |(_, body): &(u32, Vec<u8>)| {
        let mut body = Reader::new(body);
        let registry = name(&mut body).unwrap();
        let entries = body.list(usize::MAX, |entry| Ok((name(entry)?, entry.optional(nbt::read)?)));
        body.finish().unwrap();
        (registry, entries.unwrap())
    };
    packets
        .iter()
        .filter(|(sent, _)| *sent == id(ClientboundConfig::RegistryData))
        .map(registry)
        .collect()
}

/// Members by `registry#tag`.
fn tags() -> HashMap<String, Vec<u32>> {
    let registries = Reader::new(&version(1).registries.tags).list(usize::MAX, |body| {
        let registry = name(body)?;
        body.list(usize::MAX, |body| {
            Ok((format!("{registry}#{}", name(body)?), body.list(usize::MAX, Reader::varint)?))
        })
    });
    registries.unwrap().into_iter().flatten().collect()
}

#[test]
fn the_entries_that_a_client_insists_on_are_there() {
    let registries = sent(true, &[], &[]);
    let has =
        |registry: &str, entry: &str| registries[registry].iter().any(|(name, _)| name == entry);
    for animal in ["cat", "chicken", "cow", "pig", "wolf"] {
        assert!(!registries[&format!("{animal}_variant")].is_empty());
        assert!(!registries[&format!("{animal}_sound_variant")].is_empty());
    }
    for kind in ["frog", "zombie_nautilus", "painting"] {
        assert!(!registries[&format!("{kind}_variant")].is_empty());
    }
    assert!(["temperate", "warm", "cold"].iter().all(|climate| has("chicken_variant", climate)));
    assert!(has("instrument", "ponder_goat_horn") && has("worldgen/biome", "plains"));
    let counts =
        ["damage_type", "trim_material", "jukebox_song"].map(|name| registries[name].len());
    assert_eq!(counts, [50, 11, 21]);
}

#[test]
fn the_tags_that_a_client_insists_on_are_there() {
    let tags = tags();
    let banners =
        "bordure_indented creeper field_masoned flow flower globe guster mojang piglin skull";
    for pattern in banners.split(' ') {
        assert!(tags.contains_key(&format!("banner_pattern#pattern_item/{pattern}")), "{pattern}");
    }
    for tag in ["is_fire", "is_explosion", "bypasses_shield"] {
        assert!(tags.contains_key(&format!("damage_type#{tag}")), "{tag}");
    }
    for tag in ["block#climbable", "block#incorrect_for_wooden_tool", "fluid#water", "fluid#lava"] {
        assert!(!tags[tag].is_empty(), "{tag}");
    }
    assert_eq!(tags["block#mineable/pickaxe"].len(), 482);
    assert!(tags["block#mineable/pickaxe"].contains(&version(1).state_id(block!("stone")).into()));
}

#[test]
fn every_tag_that_an_entry_names_is_sent() {
    let (tags, all) = (tags(), format!("{:?}", sent(false, &[], &[])));
    let named: Vec<_> =
        all.split("#minecraft:").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert!(named.contains(&"in_overworld") && named.contains(&"quick_actions"));
    for tag in named {
        assert!(tags.keys().any(|sent| sent.ends_with(&format!("#{tag}"))), "{tag}");
    }
}

#[test]
fn only_a_known_pack_spares_the_games_own_data() {
    let dimensions = [Dimension::new("mine", 64, Sky::Fog)];
    let with_data = |known_pack| {
        let entries: Entries = sent(known_pack, &dimensions, &[]).into_values().flatten().collect();
        (entries.iter().filter(|(_, nbt)| nbt.is_some()).count(), entries.len())
    };
    assert_eq!(with_data(true).0, 1);
    assert_eq!(with_data(false).0, with_data(false).1);
}

#[test]
fn declared_entries_sit_at_their_ids_under_valid_unique_names() {
    let mut tall = Dimension::new("Tall Place", 64, Sky::End);
    tall.height = 5000;
    let biome = Biome::new("grey", Color::GRAY, Color::BLACK).fog_distance(f32::NAN, -3.0);
    let registries = sent(true, std::slice::from_ref(&tall), &[biome.clone(), biome]);

    let (name, nbt) =
        &registries["dimension_type"][dimension_id(DimensionId::new(0, &tall), version(1))];
    assert_eq!(
        (&name[..], &nbt.as_ref().unwrap()["height"]),
        ("vestibule:tall_place", &2032.into())
    );
    let (name, nbt) = &registries["worldgen/biome"]
        [usize::from(BiomeIds::new(2, version(1)).of(BiomeId::new(1)))];
    assert_eq!(name, "vestibule:grey/1");
    assert_eq!(nbt.as_ref().unwrap()["attributes"]["minecraft:visual/fog_end_distance"], 1.0);
}

#[test]
fn a_dimension_starts_where_its_chunks_do_and_where_the_game_allows() {
    for (min_y, allowed) in [(-80, -80), (-1, -16), (i32::MIN, -2032), (i32::MAX, 2032 - 64)] {
        let mut dimension = Dimension::new("test", 64, Sky::Day);
        dimension.min_y = min_y;
        let registries = sent(true, std::slice::from_ref(&dimension), &[]);
        let (_, nbt) = registries["dimension_type"].last().unwrap();
        assert_eq!(nbt.as_ref().unwrap()["min_y"], allowed);
        assert_eq!(DimensionId::new(0, &dimension).min_y(), allowed);
    }
}
