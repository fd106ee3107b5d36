use vestibule_wire::packet::{ClientboundPlay, ServerboundPlay};

use super::peers::{BACKEND_ENTITY, frame, string};
use super::rig::Rig;
use crate::limits;
use crate::session::{BackendError, Event, Fault};

#[test]
fn a_packet_that_nobody_asked_for_passes_unread() {
    let mut rig = Rig::on_backend();
    rig.backend_sends(ClientboundPlay::LevelChunkWithLight, b"not a chunk");
    assert_eq!(
        rig.client.seen.last(),
        Some(&(ClientboundPlay::LevelChunkWithLight, b"not a chunk".to_vec()))
    );
}

#[test]
fn only_the_backends_commands_reach_it() {
    let mut rig = Rig::on_backend();
    rig.client_sends(ServerboundPlay::ChatCommand, &string("hub"));
    rig.client_sends(ServerboundPlay::ChatCommand, &string("seed"));
    assert!(matches!(rig.events.last(), Some(Event::Command(line)) if line == "hub"));
    assert_eq!(rig.backend.unwrap().seen, [(ServerboundPlay::ChatCommand, string("seed"))]);
}

#[test]
fn only_the_players_own_damage_is_a_fight() {
    let mut rig = Rig::on_backend();
    let hurts = |rig: &Rig| rig.events.iter().filter(|e| matches!(e, Event::Hurt(_))).count();
    rig.backend_sends(ClientboundPlay::DamageEvent, &[BACKEND_ENTITY + 1]);
    rig.backend_sends(ClientboundPlay::SetHealth, &5f32.to_be_bytes());
    assert_eq!(hurts(&rig), 0);
    rig.backend_sends(ClientboundPlay::DamageEvent, &[BACKEND_ENTITY]);
    assert_eq!(hurts(&rig), 1);
}

#[test]
fn a_backend_that_falls_silent_is_left() {
    let mut rig = Rig::on_backend();
    for _ in 0..=limits::SILENCE.as_secs() {
        rig.wait(1);
        rig.settle();
    }
    assert!(
        rig.events.iter().any(|event| matches!(event, Event::BackendLost(_, BackendError::Silent)))
    );
    assert!(rig.client.entity.is_some_and(|entity| entity != BACKEND_ENTITY));
}

#[test]
fn a_client_that_does_not_follow_a_switch_is_timed_out() {
    let mut rig = Rig::on_backend();
    rig.go_to_world();
    rig.wait(limits::PHASE_CHANGE.as_secs());
    assert!(!rig.events.iter().any(|event| matches!(event, Event::Fault(_))));
    rig.wait(1);
    assert!(matches!(rig.events.last(), Some(Event::Fault(Fault::TimedOut))));
}

#[test]
fn a_client_cannot_change_phase_by_itself() {
    let mut rig = Rig::on_backend();
    rig.client_sends(ServerboundPlay::ConfigurationAcknowledged, &[]);
    assert!(matches!(rig.events.last(), Some(Event::Fault(Fault::OutOfTurn))));
}

#[test]
fn a_flood_is_refused_and_a_burst_after_lag_is_not() {
    let mut rig = Rig::on_backend();
    let tick_end = frame(ServerboundPlay::ClientTickEnd, &[]);
    rig.client.owed.push_back(tick_end.repeat(3000));
    rig.settle();
    assert_eq!(rig.backend.as_ref().unwrap().seen.len(), 3000);
    rig.client.owed.push_back(tick_end.repeat(100_000));
    rig.settle();
    assert!(matches!(rig.events.last(), Some(Event::Fault(Fault::Flooding))));
}
