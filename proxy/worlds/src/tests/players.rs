use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{Attribute, Avatar, Effect, GameMode, Input, Item, block, item};
use vestibule_wire::{FromClientPlay, Keys};

use super::rig::{Rig, SPAWN};
use crate::Action;
use crate::limits::TIMEOUT_TICKS;

#[test]
fn a_refused_move_is_a_teleport_that_must_be_confirmed() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    let step = SPAWN + 0.3 * DVec3::X;
    rig.walk(&ann, SPAWN + 40.0 * DVec3::X);
    rig.walk(&ann, step);
    rig.tick(1);
    assert_eq!(ann.heard().names(), ["player_position"]);
    for (teleport, position) in [(1, SPAWN), (2, step)] {
        rig.say(&ann, FromClientPlay::TeleportAccepted(teleport));
        rig.walk(&ann, step);
        assert_eq!(rig.avatar(&ann, |avatar| avatar.position()), position);
    }
}

#[test]
fn a_place_inside_the_floor_is_no_footing() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    let step = SPAWN + 0.3 * DVec3::X;
    for depth in [0.0, 0.098, 0.5] {
        rig.walk(&ann, step - depth * DVec3::ONE);
    }
    assert_eq!(rig.avatar(&ann, |avatar| avatar.position()), step);
}

#[test]
fn a_set_back_avoids_what_has_been_built_on_the_footing() {
    let edge = SPAWN + 0.4 * DVec3::X;
    let far = edge + 30.0 * DVec3::Z;
    // A wall beside them, a block around their feet, and a tower over them and the spawn.
    for (surface, column, height, expected) in [
        (far, 1, 9, far.with_x(SPAWN.x)),
        (far, 0, 1, far + DVec3::Y),
        (edge, 0, 9, SPAWN + 9.0 * DVec3::Y),
    ] {
        let mut rig = Rig::new();
        let ann = rig.join("Ann");
        rig.avatar(&ann, move |avatar| avatar.teleport(surface));
        rig.say(&ann, FromClientPlay::TeleportAccepted(2));
        rig.stage(move |stage| {
            for y in 0..height {
                stage.set_block(surface.as_ivec3() + IVec3::new(column, y, 0), block!("stone"));
            }
        });
        rig.walk(&ann, surface + 40.0 * DVec3::X);
        assert_eq!(rig.avatar(&ann, |avatar| avatar.position()), expected);
    }
}

#[test]
fn a_teleport_that_is_never_confirmed_is_repeated() {
    let mut rig = Rig::new();
    let ann = rig.connect("Ann");
    rig.tick(TIMEOUT_TICKS + 1);
    assert_eq!(ann.heard().count("player_position"), 2);
}

#[test]
fn a_teleport_leaves_the_gaze_alone_and_a_turn_does_not() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    let mut relative = |change: fn(&mut Avatar)| {
        rig.avatar(&ann, change);
        ann.heard().bodies("player_position")[0].last() != Some(&0)
    };
    assert!(relative(|avatar| avatar.teleport(SPAWN)));
    assert!(!relative(|avatar| avatar.turn(90.0)));
}

#[test]
fn the_void_returns_a_player_to_the_spawn() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    rig.avatar(&ann, |avatar| avatar.teleport(SPAWN.with_y(-60.0)));
    rig.say(&ann, FromClientPlay::TeleportAccepted(2));
    ann.heard();
    rig.walk(&ann, DVec3::new(9.0, -70.0, 9.0));
    assert_eq!(rig.avatar(&ann, |avatar| avatar.position()), SPAWN);
    assert_eq!(ann.heard().names(), ["player_position"]);
}

#[test]
fn a_launch_lets_a_player_fly_that_far() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    rig.avatar(&ann, |avatar| avatar.launch(DVec3::new(0.0, 2.0, 0.0)));
    rig.walk(&ann, SPAWN + 10.0 * DVec3::Y);
    rig.tick(1);
    assert_eq!(ann.heard().names(), ["set_entity_motion"]);
}

#[test]
fn each_change_to_a_body_is_sent_once() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    let mut after = |change: fn(&mut Avatar)| {
        rig.avatar(&ann, change);
        rig.tick(25);
        ann.heard().names()
    };
    assert_eq!(after(|ann| ann.health = 0.0), ["set_health"]);
    assert_eq!(after(|ann| ann.level = 3), ["set_experience"]);
    assert_eq!(after(|ann| _ = ann.effects.insert(Effect::Haste, 2)), ["update_mob_effect"]);
    assert_eq!(after(|ann| ann.effects.clear()), ["remove_mob_effect"]);
    assert_eq!(
        after(|ann| _ = ann.attributes.insert(Attribute::Gravity, 0.1)),
        ["update_attributes"]
    );
    assert_eq!(after(|ann| ann.attributes.clear()), ["update_attributes"]);
    let bread = after(|ann| ann.inventory.storage[3] = Some(Item::new(item!("bread"))));
    assert_eq!(bread, ["set_player_inventory"]);
}

#[test]
fn a_changed_speed_keeps_up_with_the_sprint() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    rig.say(&ann, FromClientPlay::Sprinting(true));
    rig.tick(1);
    assert_eq!(ann.heard().count("update_attributes"), 0);
    rig.avatar(&ann, |avatar| avatar.attributes.insert(Attribute::MovementSpeed, 0.2));
    rig.say(&ann, FromClientPlay::Sprinting(false));
    rig.tick(1);
    let heard = ann.heard();
    let [sprinting, walking] = heard.bodies("update_attributes")[..] else { panic!("not two") };
    assert!(sprinting.len() > walking.len());
}

#[test]
fn keys_become_inputs_and_a_dropped_item_comes_back() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    for (jump, forward) in [(true, false), (true, true), (false, true), (true, true)] {
        rig.say(&ann, FromClientPlay::Keys(Keys { jump, forward, ..Keys::default() }));
    }
    rig.say(&ann, FromClientPlay::Drop);
    rig.tick(1);
    assert_eq!(rig.inputs(), [Input::Jump, Input::Jump, Input::Drop]);
    rig.act(&ann, Action::ResendInventory);
    rig.tick(1);
    assert_eq!(ann.heard().names(), ["container_set_content"; 2]);
}

#[test]
fn players_see_each_other_come_act_and_go() {
    let mut rig = Rig::new();
    let (ann, bob) = (rig.join("Ann"), rig.join("Bob"));
    assert_eq!(ann.heard().names()[..2], ["player_info_update", "add_entity"]);

    rig.walk(&bob, SPAWN + 0.2 * DVec3::X);
    rig.say(&bob, FromClientPlay::Keys(Keys { sneak: true, ..Keys::default() }));
    rig.say(&bob, FromClientPlay::Swing { main_hand: true });
    rig.say(&bob, FromClientPlay::HeldSlot(4));
    rig.avatar(&bob, |bob| bob.inventory.hotbar[4] = Some(Item::new(item!("bow"))));
    rig.tick(3);
    assert_eq!(
        ann.heard().names(),
        ["move_entity_pos", "set_entity_data", "set_equipment", "swing_animation"]
    );

    rig.avatar(&bob, |bob| bob.mode = GameMode::Spectator);
    assert_eq!(ann.heard().names(), ["player_info_update", "remove_entities"]);
    rig.quit(&bob);
    rig.tick(1);
    assert_eq!(ann.heard().names(), ["player_info_update"]);
}

#[test]
fn an_account_that_reconnects_loses_its_old_body_before_it_gets_a_new_one() {
    let mut rig = Rig::new();
    let (ann, _bob) = (rig.join("Ann"), rig.join("Bob"));
    ann.heard();
    rig.connect("Bob");
    rig.tick(1);
    let expected = ["remove_entities", "player_info_update", "player_info_update", "add_entity"];
    assert_eq!(ann.heard().names()[..4], expected);
}
