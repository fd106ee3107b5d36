use std::sync::atomic::Ordering::Relaxed;

use vestibule_api::glam::DVec3;
use vestibule_api::{GameMode, Input};
use vestibule_wire::FromClientPlay::{Loaded, SwapHands, TeleportAccepted};

use super::rig::{Rig, SPAWN};
use crate::Action;
use crate::limits::LOADING_TICKS;

fn change_scene(rig: &mut Rig) {
    rig.stage(|stage| stage.set_scene(stage.scene().clone()));
}

#[test]
fn a_world_waits_for_its_player_at_first_and_after_each_change_of_scene() {
    let mut rig = Rig::new();
    let ann = rig.connect("Ann");
    for _ in 0..2 {
        assert!(!rig.world_ticks() && !rig.world_ticks());
        rig.say(&ann, SwapHands);
        rig.say(&ann, Loaded);
        rig.say(&ann, SwapHands);
        assert_eq!(rig.inputs(), [Input::SwapHands]);
        assert!(rig.world_ticks());
        change_scene(&mut rig);
    }
}

#[test]
fn the_wait_has_a_deadline() {
    let mut rig = Rig::new();
    let ann = rig.connect("Ann");
    rig.tick(LOADING_TICKS);
    assert!(!rig.world_ticks());
    assert!(rig.world_ticks());
    assert_eq!(ann.socket.loads.load(Relaxed), 1);
}

#[test]
fn walking_ends_the_wait_and_standing_does_not() {
    let mut rig = Rig::new();
    let ann = rig.connect("Ann");
    rig.tick(1);
    rig.say(&ann, TeleportAccepted(1));
    rig.walk(&ann, SPAWN);
    assert!(!rig.world_ticks());
    rig.walk(&ann, SPAWN + 0.1 * DVec3::X);
    assert!(rig.world_ticks());
}

#[test]
fn a_newcomer_stops_nobody_and_a_spectator_starts_nothing() {
    let mut rig = Rig::new();
    let (ann, bob) = (rig.join("Ann"), rig.connect("Bob"));
    assert!(rig.world_ticks());
    rig.avatar(&ann, |ann| ann.mode = GameMode::Spectator);
    assert!(!rig.world_ticks());
    rig.say(&bob, Loaded);
    assert!(rig.world_ticks());
}

#[test]
fn a_late_report_of_the_scene_before_does_not_count() {
    let mut rig = Rig::new();
    let (ann, bob) = (rig.join("Ann"), rig.connect("Bob"));
    rig.tick(1);
    change_scene(&mut rig);
    rig.quit(&ann);
    for (teleport, ticks) in [(1, false), (2, true)] {
        rig.say(&bob, TeleportAccepted(teleport));
        rig.say(&bob, Loaded);
        assert_eq!(rig.world_ticks(), ticks);
        assert_eq!(bob.socket.loads.load(Relaxed), usize::from(ticks));
    }
}

#[test]
fn typing_ends_the_wait_unless_it_was_in_the_scene_before() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    change_scene(&mut rig);
    rig.act(&ann, Action::Typed);
    assert!(!rig.world_ticks());
    rig.say(&ann, TeleportAccepted(2));
    rig.act(&ann, Action::Typed);
    assert!(rig.world_ticks());
    assert_eq!(ann.socket.loads.load(Relaxed), 2);
}
