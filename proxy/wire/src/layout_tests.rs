//! Each change of layout, byte for byte, on the releases either side of it.

use bytes::BytesMut;
use glam::{DVec3, IVec3};
use vestibule_model::{
    Animation, Appearance, CommandKind, CommandNode, Dimension, DimensionId, GameMode, Inventory,
    Particles, Shape, Sky, entity, item, particle,
};

use crate::packet::{ClientboundLogin, ClientboundPlay, ServerboundPlay};
use crate::testing::{body_in, receive_in, version, written_in};
use crate::*;

const ON: Compression = Compression::from_threshold(256);

fn arrival() -> Arrival {
    let dimension = DimensionId::new(0, &Dimension::new("a", 64, Sky::Fog));
    Arrival { dimension, scene: 0, mode: GameMode::Adventure }
}

#[test]
fn a_login_ends_with_a_session_and_then_with_options() {
    let profile = Profile::offline("Al");
    let ending = |minor| {
        let mut sent =
            written_in::<ClientLogin>(minor, |out| out.accept(&profile, Compression::OFF));
        sent.remove(0).1.split_off(16 + 3 + 1)
    };
    assert_eq!([1, 2, 3, 4].map(|minor| ending(minor).len()), [0, 16, 16, 17]);
}

#[test]
fn compression_starts_at_once_or_with_the_acknowledgement() {
    for (minor, during_login) in [(3, ON), (4, Compression::OFF)] {
        let (mut sent, mut leg) = (BytesMut::new(), LoginLeg::new(version(minor)));
        let mut client = Writer::<ClientLogin>::new(&mut sent, leg.format());
        client.accept(&Profile::offline("Al"), ON);
        assert_eq!(client.format().compression, during_login);

        let mut unread = &sent[..];
        let read = [(); 2].map(|()| {
            let frame = Frames::new(unread, leg.format(), Limits::PROTOCOL).next_frame();
            let frame = frame.unwrap().unwrap();
            unread = &unread[frame.raw().len()..];
            leg.read(&frame, &mut BytesMut::new()).unwrap()
        });
        assert_eq!(read, [None, Some(FromBackendLogin::Finished)]);
        assert_eq!(
            (leg.format().compression, leg.format_after_login().compression),
            (during_login, ON)
        );
    }
}

#[test]
fn a_backend_may_start_compression_before_its_login_ends() {
    let (mut leg, mut answer) = (LoginLeg::new(version(4)), BytesMut::new());
    let mut hear = |kind, body: &[u8]| receive_in(4, kind, body, |it| leg.read(it, &mut answer));
    assert_eq!(hear(ClientboundLogin::SetupCompression, &[0x80, 2]), Ok(None));
    assert_eq!(hear(ClientboundLogin::ApplyOptions, &[2]), Ok(None));
    assert_eq!((&answer[..], leg.format().compression), (&[1, 5][..], ON));
}

#[test]
fn a_respawn_changes_its_modes_and_loses_its_seed() {
    let after_the_name = |minor| {
        body_in(minor, ClientboundPlay::Respawn, |out| out.respawn(&arrival())).split_off(13)
    };
    assert_eq!(after_the_name(2), [0, 0, 0, 0, 0, 0, 0, 0, 2, 0xff, 0, 1, 0, 0, 0, 0]);
    assert_eq!(after_the_name(3), [0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 1, 0, 0, 0, 0]);
    assert_eq!(after_the_name(4), [2, 0, 1, 0, 0, 0, 0]);
}

#[test]
fn a_backends_login_gets_the_proxys_online_mode() {
    for minor in 1..=4 {
        let login = |online_mode| {
            body_in(minor, ClientboundPlay::Login, |out| out.login(1, 2, &arrival(), online_mode))
        };
        let relayed = receive_in(minor, ClientboundPlay::Login, &login(false), |frame| {
            body_in(minor, ClientboundPlay::Login, |out| out.forward_login(frame, true).unwrap())
        });
        assert_eq!(relayed, login(true));
        assert_eq!(relayed == login(false), minor == 1);
    }
}

#[test]
fn a_move_says_first_that_it_is_on_the_ground() {
    let from = Pose { on_ground: true, ..Pose::default() };
    let sent = |minor, kind, to| body_in(minor, kind, |out| out.move_entity(9, &from, &to));
    let (step, turn) = (Pose { position: DVec3::X, ..from }, Pose { pitch: 90.0, ..from });
    assert_eq!(sent(2, ClientboundPlay::MoveEntityPos, step), [9, 0x10, 0, 0, 0, 0, 0, 1]);
    assert_eq!(sent(3, ClientboundPlay::MoveEntityPos, step), [9, 1, 0x10, 0, 0, 0, 0, 0]);
    assert_eq!(sent(3, ClientboundPlay::MoveEntityRot, turn), [9, 1, 0, 64]);
    let leap = Pose { position: DVec3::X * 50.0, ..from };
    let size = |minor| sent(minor, ClientboundPlay::EntityPositionSync, leap).len();
    assert_eq!([2, 3, 4].map(size), [1 + 48 + 9, 2 + 24 + 9, 2 + 24 + 13]);
}

#[test]
fn a_swing_does_not_wake_the_player() {
    let swing = |minor, kind| body_in(minor, kind, |out| out.animate_player(9, Animation::Swing));
    assert_eq!(swing(2, ClientboundPlay::Animate), [9, 0]);
    assert_eq!(swing(3, ClientboundPlay::SwingAnimation), [9, 0, 1, 6]);
}

#[test]
fn a_slimes_size_moves_behind_its_age() {
    let slime = Appearance::new(Shape::Mob(entity!("sulfur_cube"))).with(|it| it.slime_size = 77);
    let index = |minor| {
        let add = |out: &mut Writer<'_, ClientPlay>| out.add_entity(1, &slime, &Pose::default());
        let data = body_in(minor, ClientboundPlay::SetEntityData, add);
        data.windows(3).find(|entry| entry[1..] == [1, 77]).unwrap()[0]
    };
    assert_eq!([1, 2, 3].map(index), [16, 18, 18]);
}

#[test]
fn particles_begin_with_their_kind() {
    let sent = |minor, kind| {
        let particles = Particles::new(kind);
        body_in(minor, ClientboundPlay::LevelParticles, |out| {
            out.particles(DVec3::ZERO, &particles)
        })
    };
    let flame = sent(3, particle!("flame"));
    assert_eq!(u32::from(flame[0]), version(3).particle(particle!("flame")).unwrap().id);
    assert_eq!(flame.len(), 1 + 2 + 24 + 12 + 12 + 2);
    assert_eq!([3, 4].map(|minor| sent(minor, particle!("current_down")).len()), [53, 57]);
    assert_eq!([1, 2].map(|minor| sent(minor, particle!("geyser_base")).len()), [47, 55]);
}

#[test]
fn a_clients_actions_mean_the_same_under_their_new_numbers() {
    let read =
        |minor, kind, body: &[u8]| receive_in(minor, kind, body, FromClientPlay::read).unwrap();
    let action = |minor, number| {
        read(minor, ServerboundPlay::PlayerAction, &[&[number][..], &[0; 10]].concat())
    };
    let finish = FromClientPlay::Dig { stage: DigStage::Finish, at: IVec3::ZERO, sequence: 0 };
    assert_eq!((action(3, 1), action(3, 3)), (FromClientPlay::Ignored, finish));
    assert!((1..8).all(|number| action(2, number) == action(3, number + 1)));
    assert_eq!(read(3, ServerboundPlay::Punch, &[]), read(2, ServerboundPlay::Swing, &[0]));

    let accepted = read(3, ServerboundPlay::AcceptTeleportation, &[&[7][..], &[0; 32]].concat());
    let at = Movement { position: Some(DVec3::ZERO), look: Some((0.0, 0.0)), on_ground: false };
    assert_eq!(accepted, FromClientPlay::TeleportAcceptedAt(7, at));
}

#[test]
fn nothing_is_sent_whose_layout_is_unknown() {
    let mut inventory = Inventory::default();
    inventory.hotbar[0] = Some(item!("stone").into());
    let slot = body_in(4, ClientboundPlay::SetPlayerInventory, |out| {
        out.update_inventory(&Inventory::default(), &inventory);
    });
    assert_eq!(slot, [0, 1, 1, 0, 0], "an item has no tooltip_display");
}

#[test]
fn suggestions_go_by_number_from_26_4() {
    let node = |name: &str, kind, children| CommandNode {
        name: name.into(),
        kind,
        executable: false,
        suggests: true,
        children,
    };
    let ours = [node("a", CommandKind::Literal, vec![node("b", CommandKind::Rest, vec![])])];
    let tree = body_in(4, ClientboundPlay::Commands, |out| out.commands(&ours));
    assert_eq!(tree, [3, 0, 1, 2, 0x12, 0, 1, b'b', 20, 0, 1, 1, 1, 1, b'a', 0]);
}
