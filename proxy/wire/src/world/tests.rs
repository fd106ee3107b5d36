use azalea_core::position::ChunkSectionPos;
use azalea_protocol::packets::game::{
    ClientboundAddEntity, ClientboundLogin, ClientboundMoveEntityPos,
    ClientboundSectionBlocksUpdate, ClientboundSetEntityData, ClientboundSetEquipment,
};
use glam::{DVec3, IVec2, IVec3};
use proptest::{collection::vec, prelude::*};
use vestibule_model::{
    Animation, Appearance, Dimension, DimensionId, GameMode, Shape, Sky, block, entity, item,
};

use super::*;
use crate::packet::ClientboundPlay;
use crate::testing::{body, by_azalea, id, kinds, written};
use crate::{ClientPlay, Pose, Profile, Writer};

fn at(x: f64) -> Pose {
    Pose { position: DVec3::new(x, 64.0, 0.0), ..Pose::default() }
}

fn indices(write: impl FnOnce(&mut Writer<'_, ClientPlay>)) -> Vec<u8> {
    let data: ClientboundSetEntityData = by_azalea(&body(ClientboundPlay::SetEntityData, write));
    data.packed_items.0.iter().map(|item| item.index).collect()
}

#[test]
fn login_names_a_level_for_each_scene() {
    let dimension = DimensionId::new(1, &Dimension::new("Deep Mine", 64, Sky::Fog));
    let arrival = Arrival { dimension, scene: 9, mode: GameMode::Survival };
    let login: ClientboundLogin =
        by_azalea(&body(ClientboundPlay::Login, |out| out.login(7, 6, &arrival, true)));
    assert_eq!((login.player_id.0, login.chunk_radius), (7, 6));
    assert_eq!(login.common.dimension.to_string(), "vestibule:deep_mine/9");
}

#[test]
fn relative_flags_are_big_endian() {
    let flags = |look| {
        body(ClientboundPlay::PlayerPosition, |out| out.teleport(1, DVec3::ZERO, look))
            .split_off(57)
    };
    assert_eq!(flags(None), [0, 0, 0, 0x18]);
    assert_eq!(flags(Some((90.0, 0.0))), [0; 4]);
}

#[test]
fn a_negative_x_leaves_a_forgotten_chunks_z_alone() {
    let sent = body(ClientboundPlay::ForgetLevelChunk, |out| out.forget_chunk(IVec2::new(-2, 3)));
    assert_eq!(sent, [0, 0, 0, 3, 0xff, 0xff, 0xff, 0xfe]);
}

#[test]
fn player_info_has_the_fields_that_it_announces() {
    let profile = Profile::offline("Al");
    let sent = body(ClientboundPlay::PlayerInfoUpdate, |out| {
        out.list_player(&profile, GameMode::Adventure)
    });
    assert_eq!(sent, [&[0x0d, 1], &profile.id.as_bytes()[..], b"\x02Al\0\x02\x01"].concat());
}

#[test]
fn block_changes_are_grouped_by_section() {
    let changes =
        [(-1, 17, -20), (40, 0, 0), (-16, 31, -17)].map(|at| (IVec3::from(at), block!("stone")));
    assert_eq!(
        kinds(|out| out.blocks(changes)),
        [ClientboundPlay::SectionBlocksUpdate, ClientboundPlay::BlockUpdate]
    );
    let sent: ClientboundSectionBlocksUpdate =
        by_azalea(&body(ClientboundPlay::SectionBlocksUpdate, |out| out.blocks(changes)));
    let first = sent.states[0].pos;
    assert_eq!(
        (sent.section_pos, first.x, first.y, first.z),
        (ChunkSectionPos::new(-1, 1, -2), 15, 1, 12)
    );
}

#[test]
fn each_shape_gets_only_its_own_metadata() {
    let own =
        |shape| indices(|out| out.add_entity(1, &Appearance::new(shape), &at(0.0))).split_off(4);
    assert_eq!(own(Shape::Mob(entity!("arrow"))), [4]);
    assert_eq!(own(Shape::Mob(entity!("slime"))), [4, 16]);
    assert_eq!(own(Shape::Mob(entity!("hoglin"))), [4, 15]);
    // These live, but what they have at 15 is not a mob's flags.
    assert_eq!(own(Shape::Mob(entity!("armor_stand"))), [4]);
    assert_eq!(own(Shape::Mob(entity!("mannequin"))), [4, 17, 19]);
    assert_eq!(own(Shape::Drop(item!("emerald").into())), [8]);
    assert_eq!(own(Shape::Hitbox { width: 1.0, height: f32::NAN }), [8, 9]);
    assert_eq!(own(Shape::Block(block!("stone"))), [9, 10, 11, 12, 13, 15, 16, 17, 22, 23]);
    assert_eq!(own(Shape::Text("Hi".into())), [9, 10, 11, 12, 13, 15, 16, 17, 22, 23, 24, 25]);
}

#[test]
fn a_display_is_told_to_glide_only_when_its_transform_changes() {
    let before = Appearance::new(Shape::Text("1".into()));
    let changed = |after| indices(|out| out.update_entity(1, &before, &after, &at(0.0)));
    assert_eq!(changed(before.clone().scaled(2.0)), [12, 8]);
    assert_eq!(changed(Appearance::new(Shape::Text("2".into()))), [23]);
}

#[test]
fn only_the_living_are_scaled_equipped_or_animated() {
    let dressed = |kind| {
        let look = Appearance::new(Shape::Mob(kind)).scaled(2.0);
        look.with(|look| look.held = Some(item!("bow").into()))
    };
    let sent = |kind| {
        kinds(|out| {
            out.add_entity(1, &dressed(kind), &at(0.0));
            out.animate_entity(1, &dressed(kind), Animation::Swing);
        })
    };
    let bundle = ClientboundPlay::BundleDelimiter;
    assert_eq!(
        sent(entity!("snowball")),
        [bundle, ClientboundPlay::AddEntity, ClientboundPlay::SetEntityData, bundle]
    );
    assert_eq!(
        sent(entity!("zombie"))[3..],
        [
            ClientboundPlay::UpdateAttributes,
            ClientboundPlay::SetEquipment,
            bundle,
            ClientboundPlay::Animate
        ]
    );
}

#[test]
fn equipment_runs_from_the_hands_to_the_head() {
    let knight = Appearance::new(Shape::Mob(entity!("zombie"))).with(|look| {
        look.held = Some(item!("bow").into());
        look.armor[0] = Some(item!("iron_helmet").into());
    });
    let sent: ClientboundSetEquipment =
        by_azalea(&body(ClientboundPlay::SetEquipment, |out| out.add_entity(1, &knight, &at(0.0))));
    let slots: Vec<_> = sent.slots.slots.iter().map(|(slot, _)| format!("{slot:?}")).collect();
    assert_eq!(slots, ["Mainhand", "Head"]);
}

#[test]
fn another_kind_replaces_the_entity() {
    let [slime, painting] =
        [entity!("slime"), entity!("painting")].map(|kind| Appearance::new(Shape::Mob(kind)));
    let sent = written::<ClientPlay>(|out| out.update_entity(1, &slime, &painting, &at(f64::NAN)));
    let added: ClientboundAddEntity = by_azalea(&sent[2].1);
    assert_eq!(
        (sent[0].0, added.position.x, added.data),
        (id(ClientboundPlay::RemoveEntities), 0.0, 3)
    );
}

#[test]
fn a_move_takes_the_smallest_packet() {
    let sent = |pose| kinds(|out| out.move_entity(1, &at(0.0), &pose));
    assert_eq!(sent(at(0.000_01)), []);
    assert_eq!(sent(at(7.9)), [ClientboundPlay::MoveEntityPos]);
    assert_eq!(sent(at(8.0)), [ClientboundPlay::EntityPositionSync]);
    assert_eq!(sent(Pose { pitch: 30.0, ..at(0.0) }), [ClientboundPlay::MoveEntityRot]);
    assert_eq!(
        sent(Pose { yaw: 30.0, ..at(1.0) }),
        [ClientboundPlay::MoveEntityPosRot, ClientboundPlay::RotateHead]
    );
}

proptest! {
    #[test]
    fn small_moves_do_not_drift(steps in vec(-0.01..0.01f64, 1..100)) {
        let (mut x, mut seen) = (0.0, 0.0);
        for step in steps {
            for (_, body) in written::<ClientPlay>(|out| out.move_entity(1, &at(x), &at(x + step))) {
                seen += f64::from(by_azalea::<ClientboundMoveEntityPos>(&body).delta.xa) / 4096.0;
            }
            x += step;
        }
        prop_assert!((x - seen).abs() <= 0.5 / 4096.0);
    }
}

#[test]
fn what_would_block_a_player_is_shown_as_what_does_not() {
    let added = |kind| {
        let look = Appearance::new(Shape::Mob(kind));
        written::<ClientPlay>(|out| out.add_entity(1, &look, &at(0.0)))
    };
    for (solid, shown) in [
        (entity!("shulker"), entity!("guardian")),
        (entity!("happy_ghast"), entity!("ghast")),
        (entity!("oak_chest_boat"), entity!("minecart")),
        (entity!("bamboo_raft"), entity!("minecart")),
    ] {
        assert_eq!(added(solid), added(shown));
    }
}
