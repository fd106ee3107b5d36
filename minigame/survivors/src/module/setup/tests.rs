use vestibule_api::testkit::Kit;
use vestibule_api::{Call, Language, Player};

use crate::Survivors;
use crate::testing::joined;

fn at_the_first_dialog() -> (Kit, Player) {
    let (mut kit, player) = joined();
    kit.command(&player, "mbs start");
    (kit, player)
}

fn is_reserved(kit: &mut Kit, player: &Player) -> bool {
    kit.module(|_: &mut Survivors, cx| cx.holds(player))
}

#[test]
fn three_dialogs_lead_to_the_world() {
    let (mut kit, player) = at_the_first_dialog();
    for buttons in [
        &["Challenge", "Endless", "Cancel"][..],
        &["Easy", "Medium", "Hard", "Cancel"],
        &["Reaper", "Mystic", "Duelist", "Marksman", "Cancel"],
    ] {
        assert!(is_reserved(&mut kit, &player) && !kit.is_hosted(&player));
        assert_eq!(kit.view(&player).buttons(), buttons);
        kit.press(&player, buttons[1]);
    }
    assert!(kit.is_hosted(&player));
    assert_eq!(kit.view(&player).dialog(), None);
}

#[test]
fn each_dialog_can_be_cancelled() {
    for answered in 0..3 {
        let (mut kit, player) = at_the_first_dialog();
        ["Endless", "Hard"].iter().take(answered).for_each(|label| kit.press(&player, label));
        kit.press(&player, "Cancel");
        assert!(kit.view(&player).was_told("Match cancelled"));
        assert!(!is_reserved(&mut kit, &player) && kit.view(&player).dialog().is_none());
    }
}

#[test]
fn a_second_start_is_refused_until_they_quit() {
    let (mut kit, player) = at_the_first_dialog();
    kit.command(&player, "mbs start");
    assert!(kit.view(&player).was_told("already in a match"));
    kit.command(&player, "mbs quit");
    assert_eq!(kit.view(&player).dialog(), None);
    kit.command(&player, "mbs quit");
    assert!(kit.view(&player).was_told("not in a match"));
}

#[test]
fn a_set_up_has_thirty_minutes_of_its_own() {
    let (mut kit, player) = at_the_first_dialog();
    kit.tick(10 * 1200);
    kit.command(&player, "mbs quit");
    kit.command(&player, "mbs start");
    kit.tick(30 * 1200 - 1);
    assert!(is_reserved(&mut kit, &player));
    kit.tick(1);
    assert!(kit.view(&player).was_told("more than 30 min"));
    assert!(!is_reserved(&mut kit, &player) && kit.view(&player).dialog().is_none());
}

#[test]
fn being_hurt_while_choosing_frees_the_reservation() {
    let (mut kit, player) = at_the_first_dialog();
    kit.press(&player, "Endless");
    kit.press(&player, "Easy");
    kit.hurt(&player);
    kit.press(&player, "Reaper");
    let view = kit.view(&player);
    assert!(view.was_told("while in a fight") && view.was_told("could not start"));
    assert!(!is_reserved(&mut kit, &player) && !kit.is_hosted(&player));
}

#[test]
fn a_disconnect_leaves_nothing_behind() {
    let (mut kit, player) = at_the_first_dialog();
    kit.quit(&player);
    assert!(kit.module(|survivors: &mut Survivors, _| survivors.choosing.is_empty()));
}

#[test]
fn the_gate_starts_a_set_up_in_the_players_language() {
    let (mut kit, player) = joined();
    kit.speak(&player, Language::Spanish);
    kit.module(|_: &mut Survivors, cx| {
        let mut actions = cx.exhibits().iter().filter_map(|exhibit| exhibit.action.clone());
        let action = actions.find(|action| action.starts_with("survivors")).unwrap();
        cx.act(&action, Call::new(&player)).unwrap();
    });
    assert_eq!(kit.view(&player).buttons(), ["Desafío", "Sin fin", "Cancelar"]);
}

#[test]
fn the_bare_command_is_help() {
    let (mut kit, player) = joined();
    kit.command(&player, "mbs");
    assert!(kit.view(&player).was_told("/mbs start") && kit.view(&player).was_told("/mbs quit"));
}
