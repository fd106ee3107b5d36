use vestibule_model::{
    Block, EntityKind, ItemKind, ParticleKind, block, entity, item, particle, sound,
};

use super::*;
use crate::packet::{ClientboundPlay, ServerboundPlay};
use crate::testing::{table_of_26_4, version};

fn each<T>(of: impl Fn(&Protocol) -> T) -> [T; 3] {
    [1, 2, 3].map(|minor| of(version(minor)))
}

#[test]
fn each_version_has_its_own_ids() {
    assert_eq!(each(Protocol::number), [775, 776, 777]);
    assert_eq!(each(Protocol::state_count), [29_873, 32_366, 35_723]);
    assert_eq!(each(|it| it.packet_id(ClientboundPlay::KeepAlive)), [44, 44, 45].map(Some));
    assert_eq!(each(|it| it.packet_id(ServerboundPlay::Punch)), [None, None, Some(46)]);
    assert_eq!(each(|it| it.entity(entity!("player")).id), [155, 156, 159]);
    assert_eq!(each(|it| it.id_in(BuiltIn::Attribute, "scale")), [25, 30, 30].map(Some));
    assert_eq!(
        each(|it| it.id_in(BuiltIn::DataComponentType, "fireworks")),
        [69, 69, 71].map(Some)
    );
    assert_eq!(
        each(|it| it.id_in(BuiltIn::BlockEntityType, "bed").is_some()),
        [true, false, false]
    );
    let stairs: Block = "oak_stairs[half=top, facing=east]".parse().unwrap();
    assert_eq!(version(1).state_id(stairs), 3968);
}

#[test]
fn every_state_and_item_that_a_version_has_leads_back_to_itself() {
    for protocol in [1, 2, 3].map(version) {
        for id in 0..protocol.state_count() as u32 {
            assert_eq!(u32::from(protocol.state_id(protocol.block_of_state(id).unwrap())), id);
        }
        for shown in ItemKind::all().map(|kind| protocol.item(kind)) {
            assert_eq!(protocol.item_of_id(shown.id), Some(shown.kind));
        }
    }
    assert_eq!(version(1).block_of_id(8), Some(block!("grass_block")));
    assert_eq!((version(1).block_of_id(9999), version(3).block_of_state(u32::MAX)), (None, None));
}

#[test]
fn a_stand_in_block_is_walked_on_and_lit_as_the_block_is() {
    for block in Block::all() {
        let traits = |it: Block| (it.is_solid(), it.is_cube(), it.blocks_light(), it.is_air());
        let shown = version(1).shown_block(block);
        assert_eq!(traits(shown), traits(block), "{block:?} as {shown:?}");
        assert!(shown.name() != "stone" || shown == block, "{block:?} has no stand-in of its own");
        assert_eq!(version(3).shown_block(block), block);
    }
    let state = "[facing=west,half=top,shape=inner_left,waterlogged=true]";
    let [stairs, shown] = ["red_wool", "red_nether_brick"].map(|it| format!("{it}_stairs{state}"));
    assert_eq!(version(2).shown_block(stairs.parse().unwrap()), shown.parse().unwrap());
}

#[test]
fn everything_newer_has_a_stand_in_of_its_own() {
    let oldest = version(1);
    let is_paper = |kind: &ItemKind| oldest.item(*kind).kind == item!("paper");
    assert_eq!(Vec::from_iter(ItemKind::all().filter(is_paper)), [item!("paper")]);
    let is_marker = |kind: &EntityKind| oldest.entity(*kind).kind == entity!("marker");
    assert_eq!(Vec::from_iter(EntityKind::all().filter(is_marker)), [entity!("marker")]);
    assert!(ParticleKind::all().all(|kind| oldest.particle(kind).is_some()));
    let [new, old] = [sound!("block.cinnabar.break"), sound!("block.stone.break")];
    assert_eq!(each(|it| it.sound_id(new) == it.sound_id(old)), [true, false, false]);
}

#[test]
fn an_added_version_may_drop_things_and_give_a_block_another_property() {
    let (added, jukebox) = (version(4), block!("jukebox"));
    assert_eq!(added.sound_id(sound!("intentionally_empty")), None);
    assert_eq!(added.particle(particle!("item_snowball")).unwrap().kind, particle!("snowflake"));
    assert!(Block::all().all(|block| added.shown_block(block) == block));
    let default = u32::from(added.state_id(jukebox));
    let every_mode = [default - 1, default, default + 1].map(|id| added.block_of_state(id));
    assert_eq!(every_mode, [Some(jukebox); 3]);
}

#[test]
fn a_table_that_cannot_be_used_says_why() {
    let why = |change: fn(&mut Table)| {
        let mut table = table_of_26_4();
        change(&mut table);
        Protocol::new(&table).unwrap_err().to_string()
    };
    assert!(why(|it| it.release = "26.5".into()).starts_with("it is of 26.5, and"));
    assert!(why(|it| it.release = "26.4-pre-1".into()).starts_with("it is of 26.4-pre-1, and"));
    assert!(why(|it| it.release = "26.3".into()).contains("login/clientbound packet Hello"));
    assert!(why(|it| drop(it.built_in.remove("menu"))).contains("no registry `menu`"));
    assert!(why(|it| drop(it.blocks.pop())).contains("blocks and their states disagree"));
    assert!(why(|it| it.blocks[0].properties.push(Default::default())).contains("disagree"));
    let bytes = table_of_26_4().to_bytes();
    assert!(matches!(Table::from_bytes(&bytes[..bytes.len() - 1]), Err(TableError::Damaged(_))));
}

#[test]
fn a_version_is_spoken_only_once_it_is_added() {
    let mut versions = Versions::default();
    assert_eq!(
        (versions.names().as_str(), versions.get(779).is_some()),
        ("26.1, 26.2, 26.3", false)
    );
    versions.add(Protocol::new(&table_of_26_4()).unwrap());
    assert_eq!(versions.names(), "26.1, 26.2, 26.3, 26.4.1");
    assert!(versions.get(779).is_some_and(|it| !it.is_verified()) && versions.get(778).is_none());
}
