use vestibule_api::{ActionBar, Priority, Sidebar, Text, Title, sound};
use vestibule_model::Answer;
use vestibule_module::{ActorId, Order, Show, Ticket, WorldId};
use vestibule_wire::packet::{ClientboundPlay, ServerboundPlay};

use super::peers::string;
use super::rig::{Rig, dialog, menu};
use crate::hosted::SceneEvent;
use crate::limits;
use crate::session::Event;

const WORLD: ActorId = ActorId::World(WorldId(0));

fn sidebar(lines: &[&str], priority: Priority) -> Show {
    let sidebar = lines.iter().fold(Sidebar::new("title"), |sidebar, &line| sidebar.line(line));
    Show::Sidebar(Some(sidebar.priority(priority)))
}

fn last_body(rig: &Rig, wanted: ClientboundPlay) -> Vec<u8> {
    rig.client.seen.iter().rfind(|(id, _)| *id == wanted).unwrap().1.clone()
}

/// What the client would send for the first button of the dialog that it was last shown.
fn press(rig: &Rig) -> Vec<u8> {
    let nbt = last_body(rig, ClientboundPlay::ShowDialog);
    let start = nbt.windows(10).position(|bytes| bytes == b"vestibule:").unwrap();
    [&nbt[start - 1..start + usize::from(nbt[start - 1])], &[1, 0]].concat()
}

fn answers(rig: &Rig) -> Vec<(u64, Answer)> {
    let answer = |event: &Event| match event {
        Event::Answer(_, Ticket(ticket), answer) => Some((*ticket, answer.clone())),
        _ => None,
    };
    rig.events.iter().filter_map(answer).collect()
}

#[test]
fn a_sidebar_rewrites_only_the_lines_that_changed() {
    let mut rig = Rig::on_backend();
    rig.show("a", sidebar(&["one", "two", "three"], Priority::Normal));
    rig.client.seen.clear();
    rig.show("a", sidebar(&["one", "2"], Priority::Normal));
    let ids: Vec<_> = rig.client.seen.iter().map(|(id, _)| *id).collect();
    assert_eq!(ids, [ClientboundPlay::SetScore, ClientboundPlay::ResetScore]);
}

#[test]
fn the_backends_sidebar_comes_back_when_ours_goes() {
    let mut rig = Rig::on_backend();
    let theirs = [&[1], string("theirs").as_slice()].concat();
    rig.show("a", sidebar(&["ours"], Priority::Normal));
    rig.backend_sends(ClientboundPlay::SetDisplayObjective, &theirs);
    assert_ne!(last_body(&rig, ClientboundPlay::SetDisplayObjective), theirs);
    rig.show("a", sidebar(&["ours"], Priority::Low));
    assert_eq!(last_body(&rig, ClientboundPlay::SetDisplayObjective), theirs);
}

#[test]
fn a_low_action_bar_gives_way_to_the_backends_and_then_returns() {
    let mut rig = Rig::on_backend();
    rig.show("a", Show::ActionBar(Some(ActionBar::new("ours").priority(Priority::Low))));
    rig.backend_sends(ClientboundPlay::SetActionBarText, b"theirs");
    rig.wait(2);
    assert_eq!(last_body(&rig, ClientboundPlay::SetActionBarText), b"theirs");
    rig.wait(1);
    assert_ne!(last_body(&rig, ClientboundPlay::SetActionBarText), b"theirs");
}

#[test]
fn a_stale_or_repeated_press_does_nothing() {
    let mut rig = Rig::on_backend();
    rig.show("a", dialog(1, Text::default(), true));
    let stale = press(&rig);
    rig.show("a", dialog(2, Text::default(), true));
    let fresh = press(&rig);
    for body in [&stale, &fresh, &fresh] {
        rig.client_sends(ServerboundPlay::CustomClickAction, body);
    }
    assert_eq!(answers(&rig), [(2, Answer::Button { index: 0, values: Vec::new() })]);
    assert!(rig.backend.unwrap().seen.is_empty());
}

#[test]
fn a_dialog_with_no_escape_returns_after_a_backends_chest_and_after_a_switch() {
    let mut rig = Rig::on_backend();
    rig.show("a", dialog(1, Text::default(), false));
    rig.backend_sends(ClientboundPlay::OpenScreen, &[1]);
    assert_eq!(rig.client.count(ClientboundPlay::ShowDialog), 1);
    rig.client_sends(ServerboundPlay::ContainerClose, &[1]);
    assert_eq!(rig.client.count(ClientboundPlay::ShowDialog), 2);
    rig.go_to_world();
    rig.settle();
    assert_eq!(rig.client.count(ClientboundPlay::ShowDialog), 1);
    assert_eq!(answers(&rig), []);
}

#[test]
fn a_click_in_our_menu_is_undone_and_the_backend_only_resends_the_inventory() {
    let mut rig = Rig::on_backend();
    rig.show("a", menu(1, Text::default()));
    let window = last_body(&rig, ClientboundPlay::OpenScreen)[0];
    rig.client_sends(ServerboundPlay::ContainerClick, &[window, 0, 0, 4, 0, 1, 0, 0]);
    assert_eq!(answers(&rig), [(1, Answer::Slot { index: 4, right: false, shift: true })]);
    assert_eq!(rig.client.count(ClientboundPlay::ContainerSetContent), 2);
    let (id, click) = rig.backend.unwrap().seen.pop().unwrap();
    assert_eq!((id, click[0]), (ServerboundPlay::ContainerClick, 0));
}

#[test]
fn a_sound_that_a_respawn_cuts_off_is_played_after_the_loading_screen_or_its_deadline() {
    for loads in [true, false] {
        let mut rig = in_world();
        rig.show("a", Show::Sound(sound!("ambient.cave").into()));
        rig.wait(1);
        rig.show("a", Show::Sound(sound!("block.bell.use").into()));
        rig.client.seen.clear();
        rig.go_to_world();
        assert_eq!(rig.client.count(ClientboundPlay::Respawn), 1);
        assert_eq!(rig.client.count(ClientboundPlay::SoundEntity), 0);
        if !loads {
            rig.client.owed.clear();
            for _ in 0..limits::LOADING.as_secs() {
                rig.settle();
                assert_eq!(rig.client.count(ClientboundPlay::SoundEntity), 0);
                rig.wait(1);
            }
        }
        rig.settle();
        assert_eq!(rig.client.count(ClientboundPlay::SoundEntity), 1);
    }
}

fn in_world() -> Rig {
    let mut rig = Rig::new();
    rig.go_to_world();
    rig.settle();
    rig
}

/// Shows a title, a notice and a sound.
fn greet(rig: &mut Rig, owner: ActorId) {
    let (title, sound) = (Title::new("hello"), sound!("block.bell.use").into());
    for show in [Show::Title(title), Show::Notice(Text::plain("hello")), Show::Sound(sound)] {
        rig.order(Order::Show(owner, show));
    }
}

/// How many of each came since the last call.
fn greetings(rig: &mut Rig) -> [usize; 3] {
    use ClientboundPlay::{SetActionBarText, SetTitleText, SoundEntity};
    let counts = [SetTitleText, SetActionBarText, SoundEntity].map(|id| rig.client.count(id));
    rig.client.seen.clear();
    counts
}

#[test]
fn a_title_from_just_before_a_change_of_scene_is_shown_after_it() {
    for (seconds_before, again) in [(0, 1), (1, 0)] {
        let mut rig = in_world();
        rig.order(Order::Show(WORLD, Show::Title(Title::new("hello"))));
        rig.wait(seconds_before);
        rig.world_says(SceneEvent::Respawned);
        assert_eq!(greetings(&mut rig), [1, 0, 0]);
        rig.world_says(SceneEvent::Loaded);
        assert_eq!(greetings(&mut rig), [again, 0, 0]);
    }
}

#[test]
fn of_a_world_that_never_loaded_only_the_last_sounds_come_along() {
    for (owner, seconds_before, expected) in
        [(WORLD, 1, [0, 0, 0]), (WORLD, 0, [0, 0, 1]), (ActorId::HOST, 0, [1, 1, 1])]
    {
        let mut rig = in_world();
        rig.world_says(SceneEvent::Respawned);
        greet(&mut rig, owner);
        rig.wait(seconds_before);
        rig.go_to_backend();
        rig.settle();
        assert_eq!(greetings(&mut rig), expected);
    }
}

#[test]
fn what_a_world_shows_as_its_player_leaves_is_forgotten_but_for_sounds() {
    let mut rig = in_world();
    rig.go_to_world();
    greet(&mut rig, WORLD);
    rig.order(Order::Show(WORLD, Show::Forget));
    rig.settle();
    assert_eq!(greetings(&mut rig), [0, 0, 1]);
}

#[test]
fn a_worlds_sound_is_replayed_whether_it_comes_before_the_respawn_or_after() {
    let mut rig = in_world();
    rig.session.handle_replay(vec![sound!("ambient.cave").into()]);
    rig.go_to_world();
    rig.session.handle_replay(vec![sound!("block.bell.use").into()]);
    assert_eq!(greetings(&mut rig), [0, 0, 0]);
    rig.settle();
    assert_eq!(greetings(&mut rig), [0, 0, 2]);
}

#[test]
fn in_a_world_only_the_world_says_that_the_client_has_loaded() {
    let mut rig = in_world();
    rig.world_believes = false;
    rig.go_to_world();
    greet(&mut rig, WORLD);
    rig.client_sends(ServerboundPlay::PlayerLoaded, &[]);
    rig.client_sends(ServerboundPlay::ChatCommand, &string("hub"));
    assert_eq!(greetings(&mut rig), [0, 0, 0]);
    rig.world_says(SceneEvent::Loaded);
    assert_eq!(greetings(&mut rig), [1, 1, 1]);
}
