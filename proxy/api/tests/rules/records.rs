use serde::{Deserialize, Serialize};
use vestibule_api::testkit::Kit;
use vestibule_api::{Ledger, Outcome, Player, Record, Text};

use crate::probe::{Game, Probes, Room, probe, proxy_with};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Swords(u32);

impl Record for Swords {
    const NAME: &'static str = "smith.swords";
}

probe!(Smith, "smith", |setup| {
    setup.currency("gold", "gold");
    setup.record::<Swords>();
});

/// Ana has 15 gold, safely stored.
fn smithy() -> (Kit, Player) {
    let (mut kit, ana) = proxy_with::<Smith>();
    ana.update(|ledger| ledger.deposit("gold", 15)).unwrap();
    kit.tick(20);
    (kit, ana)
}

/// Hands over the sword first, so that a refusal has something to undo.
fn trade(ledger: &mut Ledger<'_>) -> Outcome {
    ledger.record::<Swords>().0 += 1;
    ledger.withdraw("gold", 10)
}

fn buy(kit: &mut Kit, player: &Player) {
    kit.with(Smith, |_, cx| {
        cx.transact(player, trade, |smith, _, sold| sold.and_then(|()| smith.note("sold")));
    });
}

fn goods(player: &Player) -> (u64, u32) {
    (player.balance("gold"), player.record::<Swords>().0)
}

fn goods_after_crash(kit: &mut Kit) -> (u64, u32) {
    kit.crash();
    goods(&kit.join("Ana"))
}

#[test]
fn a_confirmed_transaction_survives_a_crash() {
    let (mut kit, ana) = smithy();
    buy(&mut kit, &ana);
    assert_eq!(kit.notes(Smith), ["sold"]);
    assert_eq!(goods_after_crash(&mut kit), (5, 1));
}

#[test]
fn a_transaction_takes_effect_at_once_so_gold_is_not_spent_twice() {
    let (mut kit, ana) = smithy();
    kit.with(Smith, |_, cx| (0..2).for_each(|_| cx.transact(&ana, trade, |_, _, sold| sold)));
    assert_eq!(kit.view(&ana).messages(), ["You need 5 more gold."]);
    assert_eq!((goods(&ana), goods_after_crash(&mut kit)), ((5, 1), (5, 1)));
}

#[test]
fn running_progress_is_saved_within_a_second() {
    for (ticks, stored) in [(19, (15, 0)), (20, (5, 1))] {
        let (mut kit, ana) = smithy();
        ana.update(trade).unwrap();
        kit.tick(ticks);
        assert_eq!(goods_after_crash(&mut kit), stored);
    }
}

#[test]
fn a_transaction_that_the_store_fails_is_kept_whole_or_lost_whole() {
    for (recovers, stored) in [(true, (5, 1)), (false, (15, 0))] {
        let (mut kit, ana) = smithy();
        kit.break_store(true);
        buy(&mut kit, &ana);
        assert_eq!(kit.last_message(&ana), "That went through, but could not be saved yet.");
        assert_eq!((goods(&ana), kit.notes(Smith).len()), ((5, 1), 0));
        kit.break_store(!recovers);
        kit.tick(20);
        assert_eq!(goods_after_crash(&mut kit), stored);
    }
}

#[test]
fn a_store_known_to_fail_refuses_transactions_and_keeps_progress_for_later() {
    let (mut kit, ana) = smithy();
    kit.break_store(true);
    ana.update(|ledger| ledger.deposit("gold", 1)).unwrap();
    kit.tick(20);
    buy(&mut kit, &ana);
    assert!(kit.last_message(&ana).ends_with("so nothing was changed."));
    assert_eq!(goods(&ana), (16, 0));

    kit.quit(&ana);
    kit.break_store(false);
    kit.tick(20);
    let ana = kit.join("Ana");
    buy(&mut kit, &ana);
    assert_eq!(goods_after_crash(&mut kit), (6, 1));
}

#[test]
fn two_connections_of_an_account_share_one_set_of_records() {
    let (mut kit, first) = smithy();
    let second = kit.join("Ana");
    buy(&mut kit, &first);
    buy(&mut kit, &second);
    assert_eq!((goods(&second), goods(&kit.join("Bea"))), ((5, 1), (0, 0)));
}

#[test]
fn a_transaction_outlives_the_world_that_made_it() {
    let (mut kit, ana) = smithy();
    kit.play(Game, &ana).unwrap();
    kit.world(&ana, |_: &mut Room<Game>, cx| {
        cx.dismiss(&ana);
        cx.transact(&ana, trade, |_, _, _| Err(Text::plain("too late").into()));
    });
    assert!(kit.view(&ana).messages().is_empty());
    assert_eq!(goods_after_crash(&mut kit), (5, 1));
}

fn pay(kit: &mut Kit, payer: &Player, payee: &str, gold: u64) {
    let from = payer.clone();
    kit.with(Smith, |_, cx| {
        cx.find_player(payer, payee, move |_, cx, to| {
            let hand_over = |own: &mut Ledger<'_>, theirs: &mut Ledger<'_>| {
                theirs.deposit("gold", gold)?;
                own.withdraw("gold", gold)
            };
            cx.transact_with(&from, &to, hand_over, |_, _, paid| paid);
            Ok(())
        });
    });
}

#[test]
fn a_payment_reaches_an_account_that_is_away_whole_or_not_at_all() {
    let (mut kit, ana) = smithy();
    let bo = kit.join("Bo");
    kit.quit(&bo);
    for (payee, gold) in [("bo", 10), ("bo", 10), ("Ana", 1), ("Cy", 1)] {
        pay(&mut kit, &ana, payee, gold);
    }
    let refusals = ["5 more gold", "with yourself", "ever joined"];
    assert!(refusals.iter().all(|refusal| kit.view(&ana).was_told(refusal)));
    assert_eq!(goods_after_crash(&mut kit).0, 5);
    assert_eq!(kit.join("Bo").balance("gold"), 10);
}

probe!(Armoury, "armoury", |setup| {
    let forged = setup.shared::<Swords>();
    let shown = forged.clone();
    setup.placeholder("armoury_swords", move |_| shown.get().0);
    setup.command(vestibule_api::Command::new("forge").run(move |_, _, _| {
        forged.update(|swords| swords.0 += 1);
        Ok(())
    }));
});

#[test]
fn a_shared_record_is_everyones_and_survives_a_crash() {
    let (mut kit, ana) = proxy_with::<Armoury>();
    kit.command(&ana, "forge");
    kit.tick(20);
    kit.crash();
    assert_eq!(kit.join("Bo").read(Text::markup("%armoury_swords%")).to_string(), "1");
}
