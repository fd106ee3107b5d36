use super::*;
use crate::{block, entity, item};

#[test]
fn every_name_finds_its_own_row() {
    assert!(ItemKind::all().all(|kind| kind.name().parse() == Ok(kind)));
    assert!(EntityKind::all().all(|kind| kind.name().parse() == Ok(kind)));
    assert!(SoundKind::all().all(|kind| kind.name().parse() == Ok(kind)));
    assert!(ParticleKind::all().all(|kind| kind.name().parse() == Ok(kind)));
}

#[test]
fn owners_may_spell_a_name_in_three_ways() {
    for text in ["stone", "minecraft:stone", "STONE"] {
        assert_eq!(text.parse(), Ok(block!("stone")));
        assert_eq!(text.parse(), Ok(item!("stone")));
    }
}

#[test]
fn an_unknown_name_is_reported_with_its_kind() {
    let error = serde_json::from_str::<SoundKind>("\"boing\"").unwrap_err();
    assert!(error.to_string().starts_with("there is no sound called `boing`"));
    for text in ["oak_log[axis=w]", "oak_log[axis=x", "oak_log[lit=true]", "oak_log[axis]"] {
        assert_eq!(text.parse::<Block>(), Err(UnknownName::new("block state", text, Vec::new)));
    }
}

#[test]
fn properties_select_the_state() {
    assert_eq!("oak_log[axis=x]".parse::<Block>().unwrap().property("axis"), Some("x"));
    let stairs: Block = "oak_stairs[half=top, facing=east]".parse().unwrap();
    let text = format!("{stairs:?}");
    assert_eq!(text, "oak_stairs[facing=east,half=top,shape=straight,waterlogged=false]");
    assert!(!stairs.holds_fluid() && stairs.with("waterlogged", "true").unwrap().holds_fluid());
}

#[test]
fn light_follows_the_state() {
    let lamp = block!("redstone_lamp");
    assert_eq!((lamp.light_emitted(), lamp.with("lit", "true").unwrap().light_emitted()), (0, 15));
    assert_eq!(block!("light").with("level", "7").unwrap().light_emitted(), 7);
    assert_eq!(block!("torch").light_emitted(), 14);
    for (state, level) in [
        ("candle[candles=3,lit=true]", 9),
        ("candle[candles=3]", 0),
        ("sea_pickle[pickles=2]", 9),
        ("sea_pickle[pickles=2,waterlogged=false]", 0),
        ("cave_vines[berries=true]", 14),
        ("respawn_anchor[charges=3]", 11),
        ("glow_lichen[up=true]", 7),
        ("weathered_copper_bulb[lit=true]", 8),
    ] {
        assert_eq!(state.parse::<Block>().unwrap().light_emitted(), level, "{state}");
    }
}

#[test]
fn how_light_passes_follows_the_state() {
    let optics = |state: &str| {
        let block: Block = state.parse().unwrap();
        (block.blocks_light(), block.dims_light(), block.light_cover())
    };
    let open = Cover::default();
    assert_eq!(["glass", "barrier", "bamboo"].map(optics), [(false, false, open); 3]);
    let dimming = ["water", "oak_leaves", "ladder[waterlogged=true]", "shulker_box"];
    assert_eq!(dimming.map(optics), [(false, true, open); 4]);
    let opaque = ["tinted_glass", "oak_slab[type=double]", "snow[layers=8]"];
    assert_eq!(opaque.map(optics), [(true, true, open); 3]);

    let sides = |state| optics(state).2.map(|sides| sides.map(u8::count_ones));
    assert_eq!(sides("oak_slab[type=top]"), [[2, 2], [0, 4], [2, 2]]);
    assert_eq!(sides("oak_stairs[facing=west]"), [[4, 2], [4, 2], [3, 3]]);
}

#[test]
fn rows_carry_the_games_facts() {
    let ore = block!("iron_ore");
    assert!(ore.is_solid() && ore.blocks_light() && ore.needs_tool() && ore.is_mined_by_pickaxe());
    assert_eq!((ore.hardness(), block!("bedrock").hardness()), (Some(3.0), None));
    assert!(Block::AIR.is_air() && block!("water").is_fluid() && !block!("water").is_solid());
    assert!(block!("barrier").is_cube() && !block!("stone_slab").is_cube());
    assert_eq!(item!("diamond_pickaxe").pickaxe_speed(), Some(8.0));
    assert_eq!(item!("ender_pearl").stack_size(), 16);
    assert!(entity!("armor_stand").is_living() && !entity!("item").is_living());
    assert!(block!("cinnabar").is_mined_by_pickaxe() && entity!("sulfur_cube").is_living());
}
