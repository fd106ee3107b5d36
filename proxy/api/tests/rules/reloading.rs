use vestibule_api::testkit::Kit;
use vestibule_api::{BackendEvent, Command, Exhibit, ExhibitKind, Refusal, Text, Watch};

use crate::probe::{Game, Lobby, Probe, Probes, Rival, probe, proxy, proxy_with};

#[test]
fn only_a_module_whose_files_changed_starts_again() {
    let (mut kit, ana) = proxy();
    kit.with(Rival, |_, cx| cx.after(1, |rival, _| drop(rival.note("rang"))));
    kit.with(Game, |_, cx| cx.after(1, |game, _| drop(game.note("rang"))));
    kit.with(Game, |_, cx| cx.reserve(&ana)).unwrap();
    kit.edit("game.toml", "changed = true");
    kit.reload().unwrap();
    kit.tick(1);
    assert_eq!(kit.notes(Rival), ["Ana joined", "rang"]);
    assert_eq!(kit.notes(Game), ["Ana joined"]);
    assert_eq!(kit.play(Rival, &ana), Ok(()), "the reservation went with its screens");
}

#[test]
fn a_fault_anywhere_changes_nothing() {
    let (mut kit, _) = proxy();
    kit.edit("game.toml", "enabled = false");
    kit.edit("rival.toml", "!");
    assert!(kit.reload().unwrap_err().to_string().contains("rival.toml, line 1"));
    assert_eq!(kit.notes(Game), [""; 0]);
}

#[test]
fn a_world_outlasts_a_reload_and_reports_to_the_new_module() {
    let (mut kit, ana) = proxy();
    kit.play(Game, &ana).unwrap();
    kit.edit("game.toml", "changed = true");
    kit.reload().unwrap();
    assert_eq!((kit.place(&ana).as_str(), kit.play(Rival, &ana)), ("game", Err(Refusal::Busy)));
    kit.with(Game, |_, cx| cx.dismiss(&ana));
    assert_eq!(kit.notes(Game), ["Ana joined", "Ana left"]);
}

probe!(Mint, "mint", |setup| {
    setup.currency("coins", Text::plain("coins"));
    setup.command(Command::<Probe<Mint>>::new("mint").run(|mint, _, _| mint.note("minted")));
    setup.exhibit(Exhibit::new(ExhibitKind::Gate, "Mint"));
    setup.watch(&[Watch::Presence], |mint, _, _, event| mint.note(format!("{event:?}")));
});

#[test]
fn switching_a_module_off_ends_its_activities_and_its_last_rewards_can_still_be_paid() {
    let (mut kit, ana) = proxy_with::<Mint>();
    kit.play(Mint, &ana).unwrap();
    kit.edit("mint.toml", "enabled = false");
    kit.reload().unwrap();
    assert_eq!(kit.place(&ana), "backend");
    assert_eq!(kit.complete(&ana, "mi"), [""; 0]);
    assert_eq!(ana.update(|ledger| ledger.deposit("coins", 5)), Ok(()));
}

#[test]
fn a_module_that_is_switched_on_hears_how_things_stand() {
    let (mut kit, ana) = proxy_with::<Mint>();
    kit.edit("mint.toml", "enabled = false");
    kit.reload().unwrap();
    kit.on_backend(&ana, BackendEvent::Died);
    kit.edit("mint.toml", "");
    kit.reload().unwrap();
    assert_eq!(kit.notes(Mint), ["Ana joined", "Arrived", "Died"]);
}

#[test]
fn a_hub_is_closed_when_its_exhibits_change_and_not_otherwise() {
    let (mut kit, ana) = proxy_with::<Mint>();
    kit.with(Game, |_, cx| cx.send_to_hub(&ana)).unwrap();
    kit.edit("game.toml", "changed = true");
    kit.reload().unwrap();
    assert_eq!(kit.notes(Lobby), ["Ana joined", "Ana entered"]);
    kit.edit("mint.toml", "changed = true");
    kit.reload().unwrap();
    assert_eq!(kit.notes(Lobby), ["Ana joined", "Ana left"]);
}

#[test]
fn a_backend_can_have_a_module_off() {
    let builder = Kit::builder().module::<Probe<Mint>>();
    let mut kit = builder.backend("plain", &["mint"]).start().unwrap();
    let ana = kit.join("Ana");
    kit.with(Mint, |_, cx| cx.send_to_server(&ana, "plain")).unwrap();
    kit.on_backend(&ana, BackendEvent::Died);
    kit.command(&ana, "mint");
    assert_eq!(ana.backend().as_deref(), Some("plain"));
    assert_eq!(kit.notes(Mint), ["Ana joined", "Arrived", "Left"]);
}
