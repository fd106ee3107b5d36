//! Whatever happens in whatever order, no peer's rule is broken and the player gets there.

use proptest::prelude::*;
use vestibule_api::{BarColor, BossBar, Sidebar, Text};
use vestibule_module::Show;
use vestibule_wire::packet::ClientboundPlay;

use super::peers::BACKEND_ENTITY;
use super::rig::{Rig, menu};
use crate::hosted::OWN_ENTITY_ID;
use crate::session::Event;

#[derive(Clone, Debug)]
enum Step {
    ClientReplies,
    BackendReplies,
    JoiningReplies,
    JoiningDies,
    GoToBackend,
    GoToWorld,
    BackendDies,
    BackendReconfigures,
    BackendAsksKeepAlive,
    BackendSays(ClientboundPlay),
    Second,
    Show(&'static str, Show),
}

fn step() -> impl Strategy<Value = Step> {
    use ClientboundPlay::{BundleDelimiter, ClearDialog, OpenScreen, Respawn};
    let said = prop::sample::select(vec![BundleDelimiter, ClearDialog, OpenScreen, Respawn]);
    prop_oneof![
        12 => Just(Step::ClientReplies),
        12 => Just(Step::BackendReplies),
        6 => Just(Step::JoiningReplies),
        1 => Just(Step::JoiningDies),
        2 => Just(Step::GoToBackend),
        1 => Just(Step::GoToWorld),
        1 => Just(Step::BackendDies),
        1 => Just(Step::BackendReconfigures),
        1 => Just(Step::BackendAsksKeepAlive),
        3 => said.prop_map(Step::BackendSays),
        2 => Just(Step::Second),
        6 => (prop::sample::select(vec!["a", "b"]), show()).prop_map(|(owner, show)| Step::Show(owner, show)),
    ]
}

fn show() -> impl Strategy<Value = Show> {
    let bar =
        prop::option::of((0..3u8).prop_map(|n| BossBar::new(n, f32::from(n) / 2.0, BarColor::Red)));
    let sidebar =
        prop::option::of((0..20u8).prop_map(|n| (0..n).fold(Sidebar::new(n), Sidebar::line)));
    prop_oneof![
        bar.prop_map(|bar| Show::Bar("bar".to_owned(), bar)),
        sidebar.prop_map(Show::Sidebar),
        Just(Show::Message(Text::plain("hello"))),
        Just(menu(1, Text::default())),
        Just(Show::Forget),
    ]
}

fn take(rig: &mut Rig, step: Step) {
    match (step, &mut rig.backend) {
        (Step::ClientReplies, _) => drop(rig.client_replies()),
        (Step::BackendReplies, _) => drop(rig.backend_replies()),
        (Step::JoiningReplies, _) => drop(rig.joining_replies()),
        (Step::JoiningDies, _) => rig.kill_joining(),
        (Step::GoToBackend, _) => rig.go_to_backend(),
        (Step::GoToWorld, _) => rig.go_to_world(),
        (Step::BackendDies, _) => rig.kill_backend(),
        (Step::BackendReconfigures, Some(backend)) => backend.reconfigure(),
        (Step::BackendAsksKeepAlive, Some(backend)) => backend.ask_keep_alive(),
        (Step::BackendSays(id), Some(backend)) => backend.say(id, &[]),
        (Step::Second, _) => rig.wait(1),
        (Step::Show(owner, show), _) => rig.show(owner, show),
        (_, None) => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: prop::test_runner::RngSeed::Fixed(775),
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_player_ends_where_they_were_last_sent(steps in prop::collection::vec(step(), 0..120)) {
        let mut rig = Rig::new();
        rig.go_to_backend();
        steps.into_iter().for_each(|step| take(&mut rig, step));
        rig.show("a", Show::Forget);
        rig.show("b", Show::Forget);
        rig.show("c", Show::Bar("last".to_owned(), Some(BossBar::new("", 1.0, BarColor::Blue))));
        rig.settle();

        prop_assert!(!rig.events.iter().any(|event| matches!(event, Event::Fault(_))));
        let entity = if rig.wants_backend { BACKEND_ENTITY } else { OWN_ENTITY_ID as u8 };
        prop_assert_eq!(rig.client.entity, Some(entity));
        prop_assert_eq!((rig.client.bars.len(), rig.client.objectives.len()), (1, 0));
    }
}
