//! How modules meet: actions, events, currencies and exhibits.

use vestibule_api::{Call, Exhibit, ExhibitKind, Refusal};

use crate::probe::{Game, Probes, Rival, Room, probe, proxy_with};

probe!(Inn, "inn", |setup| {
    setup.currency("gold", "gold");
    setup.action("rest", |inn, _, call| inn.note(call.integer("nights").ok_or(Refusal::Full)?));
    setup.on_event("game.won", |inn, _, call| inn.note(call.player.name()));
    setup.on_event("game.won", |inn, _, call| inn.note(call.text("map").unwrap()));
    setup.on_event("absent.won", |inn, _, _| inn.note("never"));
    setup.exhibit(Exhibit::new(ExhibitKind::Shrine, "Inn").action("inn.rest"));
});

#[test]
fn an_action_runs_in_its_own_module_and_its_refusal_goes_to_the_player() {
    let (mut kit, ana) = proxy_with::<Inn>();
    let mut act = |action, call| kit.with(Game, |_, cx| cx.act(action, call));
    assert_eq!(act("inn.rest", Call::new(&ana).with("nights", 2)), Ok(()));
    assert_eq!(act("inn.dine", Call::new(&ana)), Err(Refusal::Gone));
    assert_eq!(act("inn.rest", Call::new(&ana)), Ok(()));
    assert_eq!(kit.notes(Inn), ["2"]);
    assert!(kit.view(&ana).was_told("no room"));
}

#[test]
fn an_event_bears_its_publisher_s_name_and_reaches_every_listener() {
    let (mut kit, ana) = proxy_with::<Inn>();
    let won = |map| Call::new(&ana).with("map", map);
    kit.with(Rival, |_, cx| cx.publish("won", won("rival's")));
    kit.with(Game, |_, cx| cx.publish("won", won("ice")));
    kit.play(Game, &ana).unwrap();
    kit.world(&ana, |_: &mut Room<Game>, cx| cx.publish("won", won("lava")));
    assert_eq!(kit.notes(Inn), ["Ana", "ice", "Ana", "lava"]);
}

#[test]
fn a_balance_goes_neither_below_zero_nor_past_its_limit() {
    let (_kit, ana) = proxy_with::<Inn>();
    ana.update(|ledger| {
        assert_eq!(ledger.deposit("gold", 10), Ok(()));
        let short = Refusal::Funds { currency: "gold".into(), missing: 1 };
        assert_eq!(ledger.withdraw("gold", 11), Err(short));
        assert_eq!(ledger.deposit("gold", u64::MAX), Err(Refusal::Overflow));
        assert_eq!(ledger.deposit("gems", 1), Err(Refusal::UnknownCurrency));
        assert_eq!(ledger.withdraw("gold", 3), Ok(()));
    });
    assert_eq!((ana.balance("gold"), ana.balance("gems")), (7, 0));
}

#[test]
fn every_module_sees_the_exhibits() {
    let (mut kit, _) = proxy_with::<Inn>();
    let exhibits = kit.with(Game, |_, cx| cx.exhibits().to_vec());
    let actions: Vec<_> = exhibits.iter().map(|exhibit| exhibit.action.as_deref()).collect();
    assert_eq!(actions, [Some("inn.rest")]);
}
