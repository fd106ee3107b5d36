use vestibule_api::glam::{DVec3, ivec3};
use vestibule_api::{Call, GameMode, Input, block};

use super::{Shift, kit};
use crate::Pickaxe;
use crate::mine::Pit;

const NO_LEVELS: &str = "progression.max-level = 1";
const PIT_BOTTOM: DVec3 = DVec3::new(2.5, Pit::TOP as f64 - 4.0, 2.5);

#[test]
fn a_player_starts_on_the_ore_able_to_dig_and_can_leave() {
    let mut shift = Shift::new("");
    assert_eq!(shift.stage(|stage| stage.avatars()[0].mode), GameMode::Survival);
    let underfoot = (shift.position() - DVec3::Y).floor().as_ivec3();
    assert!(shift.ore().iter().any(|(at, _)| *at == underfoot));

    shift.command("mine leave");
    let view = shift.kit.view(&shift.player);
    assert!(!shift.kit.is_hosted(&shift.player));
    assert!(view.action_bar().is_none() && view.bars().is_empty());
    shift.command("mine leave");
    assert!(shift.was_told("not in a mine"));
}

#[test]
fn the_gate_runs_an_action_that_opens_a_mine_but_not_in_a_fight() {
    let mut kit = kit("").start().unwrap();
    let player = kit.join("Ana");
    kit.hurt(&player);
    for may_leave in [false, true] {
        kit.module(|_: &mut Pickaxe, cx| {
            let action = cx.exhibits()[0].action.clone().unwrap();
            cx.act(&action, Call::new(&player)).unwrap();
        });
        assert_eq!(kit.is_hosted(&player), may_leave);
        kit.tick(200);
    }
}

#[test]
fn mines_are_private_and_follow_the_seed() {
    let ore = |seed| Shift::in_kit(kit("").seed(seed).start().unwrap()).ore();
    assert_eq!(ore(1), ore(1));
    assert_ne!(ore(1), ore(2));

    let mut shift = Shift::new("");
    shift.mine(10);
    shift.player = shift.kit.join("Bea");
    shift.command("mine");
    assert_eq!((shift.ore().len(), shift.progress()), (405, (1, 0, 0)));
}

#[test]
fn only_ore_is_dug_and_only_once() {
    let mut shift = Shift::new("");
    let (ore, wall) = (ivec3(0, Pit::TOP, 4), ivec3(0, Pit::TOP, 5));
    for at in [ore, ore, wall, ivec3(0, Pit::TOP - 5, 0), ivec3(0, Pit::TOP + 1, 0)] {
        shift.kit.input(&shift.player, Input::Dig(at, block!("stone")));
    }
    assert_eq!(shift.progress(), (1, 10, 1));
    assert!(shift.stage(|stage| stage.block(ore).is_air() && stage.block(wall).is_solid()));
    assert!(shift.was_told("Only the ore"));
}

#[test]
fn it_refills_at_sixty_percent_with_the_player_lifted_out_first() {
    let mut shift = Shift::new(NO_LEVELS);
    let first_fill = shift.ore();
    shift.kit.walk(&shift.player, PIT_BOTTOM, 0.0);
    shift.mine(242);
    shift.kit.tick(10);
    assert_eq!((shift.ore().len(), shift.position()), (163, PIT_BOTTOM));
    assert!(shift.kit.view(&shift.player).bars()[0].0.contains("59% mined"));

    shift.mine(1);
    shift.kit.tick(1);
    assert_eq!((shift.ore().len(), shift.position()), (162 + 81, Pit::SPAWN));
    // Nor is anyone buried who gets back in while it fills.
    shift.kit.walk(&shift.player, PIT_BOTTOM, 0.0);
    shift.kit.tick(4);
    assert_eq!((shift.ore().len(), shift.position()), (405, Pit::SPAWN));
    assert_ne!(shift.ore(), first_fill);
    assert_eq!(shift.kit.view(&shift.player).bars()[0].1, 1.0);
}

#[test]
fn it_grows_and_gets_richer_with_the_level() {
    let has_iron = |shift: &mut Shift| shift.ore().iter().any(|ore| ore.1 == block!("iron_ore"));
    let mut shift = Shift::new("progression.experience-per-block = 500");
    shift.mine(1);
    assert!(!has_iron(&mut shift));
    shift.kit.walk(&shift.player, PIT_BOTTOM, 0.0);
    shift.mine(1);
    assert!(shift.was_told("grown to tier 2") && has_iron(&mut shift));
    assert_eq!(shift.position(), Pit::SPAWN);

    let mut shift = shift.after_crash();
    shift.kit.input(&shift.player, Input::Dig(ivec3(5, Pit::TOP - 5, 5), block!("stone")));
    assert_eq!(shift.progress().2, 3);
}

#[test]
fn it_grows_around_a_miner_who_stays_in_their_hole() {
    let mut shift = Shift::new("progression.experience-per-block = 500");
    let hole = ivec3(2, Pit::TOP, 2);
    let feet = hole.as_dvec3() + DVec3::new(0.5, 0.0, 0.5);
    shift.kit.input(&shift.player, Input::Dig(hole, block!("stone")));
    shift.kit.tick(1);
    shift.kit.walk(&shift.player, feet, 0.0);
    shift.mine(1);
    assert!(shift.was_told("grown to tier 2"));
    assert_eq!(shift.position(), feet);
    assert_eq!(shift.stage(|stage| (stage.scene_number(), stage.block(hole).is_air())), (0, true));
}

#[test]
fn the_feather_and_the_command_lift_to_firm_ground_and_the_compass_leaves() {
    let ways_up: [fn(&mut Shift); 3] = [
        |shift| shift.right_click(7),
        |shift| shift.command("mine"),
        |shift| {
            shift.kit.walk(&shift.player, DVec3::Y, 0.0);
            shift.kit.tick(1);
        },
    ];
    let mut shift = Shift::new(NO_LEVELS);
    shift.mine(200);
    for way_up in ways_up {
        shift.kit.walk(&shift.player, PIT_BOTTOM, 0.0);
        way_up(&mut shift);
        let underfoot = (shift.position() - DVec3::Y).floor().as_ivec3();
        assert_eq!(underfoot.y, Pit::TOP);
        assert!(shift.stage(|stage| stage.block(underfoot).is_solid()));
    }
    assert_eq!(shift.ore().len(), 205);
    shift.right_click(8);
    assert!(!shift.kit.is_hosted(&shift.player));
}
