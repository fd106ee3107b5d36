//! A failing module fails alone.

use vestibule_api::{Button, Call, Command, Dialog, Input, Ledger, Outcome, Text};

use crate::probe::{Game, Lobby, Probes, Rival, Room, probe, proxy, proxy_with};

const APOLOGY: &str = "Something went wrong on our side, so that was stopped.";

fn fail<T>() -> T {
    panic!("this module fails on purpose")
}

probe!(Faulty, "faulty", |setup| {
    setup.currency("gold", "gold");
    setup.command(Command::new("fail").run(|_, _, _| fail()));
    setup.command(Command::new("earn").run(|_, cx, call| {
        let pay_and_fail = |ledger: &mut Ledger<'_>| -> Outcome {
            ledger.deposit("gold", 1)?;
            fail()
        };
        cx.transact(&call.player, pay_and_fail, |_, _, paid| paid);
        Ok(())
    }));
    setup.on_event("game.won", |_, _, _| fail());
    setup.on_event("game.won", |faulty, _, _| faulty.note("heard"));
    setup.placeholder("faulty_value", |_| fail::<Text>());
});

#[test]
fn a_panic_in_a_module_ends_the_activity_of_the_player_that_it_served() {
    let (mut kit, ana) = proxy_with::<Faulty>();
    let bea = kit.join("Bea");
    kit.play(Faulty, &ana).unwrap();
    kit.play(Faulty, &bea).unwrap();
    kit.command(&ana, "fail");
    assert_eq!([kit.place(&ana), kit.place(&bea)], ["backend", "faulty"]);
    assert_eq!([kit.last_message(&ana), kit.last_message(&bea)], [APOLOGY, ""]);
    assert_eq!(kit.play(Faulty, &ana), Ok(()));
}

#[test]
fn a_panic_in_a_dialog_frees_its_player() {
    let (mut kit, ana) = proxy();
    kit.with(Game, |_, cx| {
        cx.reserve(&ana).unwrap();
        let dialog = Dialog::new("Ready?").button(Button::new("Go", |_, _, _| fail()));
        cx.screen(&ana).dialog(dialog.without_escape());
    });
    kit.press(&ana, "Go");
    assert_eq!((kit.view(&ana).dialog(), kit.play(Rival, &ana)), (None, Ok(())));
}

#[test]
fn a_panic_in_a_listener_or_placeholder_costs_other_modules_nothing() {
    let (mut kit, ana) = proxy_with::<Faulty>();
    kit.play(Game, &ana).unwrap();
    kit.world(&ana, |_: &mut Room<Game>, cx| {
        cx.publish("won", Call::new(&ana));
        cx.screen(&ana).message(Text::markup("%faulty_value%"));
    });
    assert_eq!((kit.place(&ana), kit.notes(Faulty)), ("game".into(), vec!["heard".into()]));
    assert!(kit.view(&ana).was_told("%faulty_value%"));
}

#[test]
fn a_panic_in_a_transaction_changes_nothing() {
    let (mut kit, ana) = proxy_with::<Faulty>();
    kit.command(&ana, "earn");
    assert_eq!((ana.balance("gold"), kit.last_message(&ana)), (0, APOLOGY));
    ana.update(|ledger| ledger.deposit("gold", 2)).unwrap();
    assert_eq!(ana.balance("gold"), 2);
}

#[test]
fn a_panic_in_a_module_s_timer_spares_the_next() {
    let (mut kit, _) = proxy();
    kit.with(Game, |_, cx| {
        cx.after(1, |_, _| fail());
        cx.after(1, |game, _| game.note("next").unwrap());
    });
    kit.tick(1);
    assert_eq!(kit.notes(Game), ["next"]);
}

#[test]
fn a_panic_in_a_world_returns_each_of_its_players_to_their_own_origin() {
    let (mut kit, ana) = proxy();
    let [bea, cai] = ["Bea", "Cai"].map(|name| kit.join(name));
    kit.with(Lobby, |_, cx| cx.send_to_hub(&bea)).unwrap();
    let world = kit.with(Game, |game, cx| cx.start(&ana, game.room())).unwrap();
    kit.with(Game, |_, cx| cx.join(&bea, world)).unwrap();
    kit.play(Game, &cai).unwrap();

    kit.input(&ana, Input::Drop);
    assert_eq!([&ana, &bea, &cai].map(|player| kit.place(player)), ["backend", "lobby", "game"]);
    assert_eq!([&ana, &bea, &cai].map(|player| kit.last_message(player)), [APOLOGY, APOLOGY, ""]);
    assert_eq!(kit.play(Rival, &ana), Ok(()));
}

#[test]
fn when_the_hub_panics_the_one_opened_before_it_takes_over() {
    let (mut kit, ana) = proxy();
    kit.with(Rival, |rival, cx| cx.open_hub(rival.room()));
    kit.with(Game, |_, cx| cx.send_to_hub(&ana)).unwrap();
    let bea = kit.join("Bea");
    kit.with(Game, |_, cx| cx.send_to_hub(&bea)).unwrap();
    kit.play(Game, &bea).unwrap();
    assert_eq!(kit.place(&ana), "rival");

    kit.input(&ana, Input::Drop);
    assert_eq!((kit.place(&ana), kit.last_message(&ana)), ("lobby".into(), APOLOGY));
    kit.with(Game, |_, cx| cx.dismiss(&bea));
    assert_eq!(kit.place(&bea), "lobby");
}
