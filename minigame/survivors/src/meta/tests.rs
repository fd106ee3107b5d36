use strum::IntoEnumIterator;
use vestibule_api::Player;
use vestibule_api::testkit::Kit;

use super::*;
use crate::testing::{defaults, fresh, joined};

fn with_echoes(echoes: u64) -> (Kit, Player) {
    let (kit, player) = joined();
    player.update(|ledger| ledger.deposit(ECHOES, echoes)).unwrap();
    (kit, player)
}

#[test]
fn each_track_has_its_prices_and_its_values() {
    let row = |track: Track| {
        let prices: Vec<_> = (0..).map_while(|level| track.price(level, defaults())).collect();
        let [first, last] = [0, prices.len()].map(|level| track.display(level, defaults()));
        format!("{} {first} {last} {prices:?}", track.into_str())
    };
    let expected = [
        "hp 10 18 [15, 30, 60, 120]",
        "luck 0 8 [15, 30, 60, 120]",
        "speed 1.00× 1.20× [15, 30, 60, 120]",
        "weaponslots 1 2 [120]",
        "passiveslots 2 6 [40, 80, 160, 320]",
        "extralives 0 2 [100, 300]",
        "bantokens 0 3 [20, 40, 80]",
        "rerolltokens 0 3 [20, 40, 80]",
    ];
    assert_eq!(Track::iter().map(row).collect::<Vec<_>>(), expected);
}

#[test]
fn a_purchase_reopens_the_shrine_and_outlasts_a_crash() {
    let (mut kit, player) = with_echoes(40);
    kit.command(&player, "mbs meta");
    assert!(kit.view(&player).dialog().unwrap().contains("Health 0/4: 10 → 12 · 15 echoes"));
    kit.press(&player, "Health");
    assert!(kit.view(&player).dialog().unwrap().contains("Health 1/4: 12 → 14 · 30 echoes"));
    kit.press(&player, "Health");
    assert!(kit.view(&player).dialog().unwrap().contains("5 more"));

    kit.crash();
    let player = kit.join("Alex");
    assert_eq!(player.balance(ECHOES), 25);
    assert_eq!(Perks::of(&player.record(), defaults()), Perks { health: 12.0, ..fresh() });
}

#[test]
fn nothing_is_charged_past_a_cap_or_while_the_store_fails() {
    let (mut kit, player) = with_echoes(500);
    (0..2).for_each(|_| kit.command(&player, "mbs meta upgrade weaponslots"));
    assert!(kit.view(&player).was_told("can go no higher"));
    assert_eq!(player.balance(ECHOES), 380);

    kit.break_store(true);
    player.update(|ledger| ledger.deposit(ECHOES, 1)).unwrap();
    kit.tick(20);
    kit.command(&player, "mbs meta upgrade hp");
    assert_eq!(player.balance(ECHOES), 381);
}
