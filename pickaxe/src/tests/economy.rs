use vestibule_api::Text;

use super::{Shift, assert_has, stone_pit, sure};
use crate::rules::{Enchant, Progress};

fn last_message(shift: &Shift) -> &str {
    shift.kit.view(&shift.player).messages().last().unwrap()
}

#[test]
fn without_auto_sell_a_backpack_fills_and_is_paid_for_once() {
    let mut shift = Shift::new(&(stone_pit(9, 5) + "economy.backpack-size = 8"));
    shift.browse(&["Auto-sell"]);
    assert_has(&shift.pickaxe(), "Auto-sell: off");
    shift.mine(8);
    assert!(!shift.was_told("backpack is full"));
    shift.mine(2);
    assert!(shift.was_told("backpack is full"));
    assert_eq!(shift.balances(), (4, 10), "the two that did not fit are sold");

    shift.right_click(6);
    shift.command("sell");
    assert!(shift.was_told("Sold 8 items for $16") && shift.was_told("backpack is empty"));
    let mut shift = shift.after_crash();
    shift.command("sell");
    assert_eq!(shift.balances(), (20, 10));
    assert_has(&shift.pickaxe(), "Money earned: $20");
}

#[test]
fn a_sale_that_cannot_be_paid_removes_nothing_and_mining_never_overflows() {
    let config = stone_pit(9, 5) + "autosell-default = false";
    let mut shift =
        Shift::new(&config).funded("money", u64::MAX - 1).funded("tokens", u64::MAX - 1);
    shift.mine(3);
    shift.command("sell");
    assert!(shift.was_told("more than a balance can hold"));
    assert_eq!(shift.player.record::<Progress>().backpack["stone"], 3);
    assert_eq!(shift.balances(), (u64::MAX - 1, u64::MAX));
}

#[test]
fn the_largest_numbers_that_the_config_allows_do_not_overflow() {
    let config = "progression.experience-per-block = 1e9\neconomy = { tokens-per-block = 1e9, prices.stone = 1e9 }\n";
    let huge = [Enchant::Fortune, Enchant::Merchant, Enchant::ExpBoost, Enchant::Jackhammer];
    let config = stone_pit(9, 5) + config + &huge.map(|enchant| sure(enchant, 1e6)).concat();
    let mut shift = huge.into_iter().fold(Shift::new(&config), |shift, it| shift.with(it, 1));
    shift.mine(1);
    assert_eq!((shift.progress().0, shift.balances().0), (500, u64::MAX));
}

#[test]
fn a_payment_reaches_someone_online_or_not() {
    let mut shift = Shift::new("").funded("money", 1500).funded("tokens", 9);
    let bea = shift.kit.join("Bea");
    shift.command("pay bea 1200");
    assert!(shift.kit.view(&bea).was_told("Ana paid you $1,200."));
    shift.kit.quit(&bea);
    shift.command("pay Bea 4 tokens");
    let mut shift = shift.after_crash();
    shift.command("balance Bea");
    assert_eq!(last_message(&shift), "Bea: $1,200 and 4 tokens");
    shift.command("balance");
    assert_eq!(last_message(&shift), "Ana: $300 and 5 tokens");
    assert_eq!(shift.kit.complete(&shift.player, "pay a"), ["Ana"]);
}

#[test]
fn a_bad_payment_says_why_and_moves_nothing() {
    let mut shift = Shift::new("").funded("money", 10);
    let bea = shift.kit.join("Bea");
    bea.update(|ledger| ledger.deposit("money", u64::MAX - 5)).unwrap();
    let not_a_number = ["-5", "0", "1.5", "1e-3", "NaN", "lots", "99999999999999999999"];
    let not_a_number = not_a_number.map(|it| (format!("Bea {it}"), "is not a whole number from 1"));
    let others = [
        ("Bea 11", "You need 1 more money"),
        ("Bea 6", "more than a balance can hold"),
        ("Ana 1", "with yourself"),
        ("Nobody 1", "has ever joined"),
        ("Bea 1 gems", "is not one of: money, tokens"),
    ];
    for (words, reason) in not_a_number.into_iter().chain(others.map(|(a, b)| (a.into(), b))) {
        shift.command(&format!("pay {words}"));
        assert_has(last_message(&shift), reason);
    }
    assert_eq!((shift.balances().0, bea.balance("money")), (10, u64::MAX - 5));
}

#[test]
fn the_top_list_remembers_those_who_left_and_follows_a_leader_who_spends() {
    let mut shift = Shift::new("").funded("money", 100);
    for number in 1..=20 {
        let rival = shift.kit.join(&format!("Rival{number}"));
        rival.update(|ledger| ledger.deposit("money", number)).unwrap();
        shift.kit.quit(&rival);
    }
    shift.kit.tick(220);
    let mut shift = shift.after_crash();
    let top = shift.player.read(Text::markup("%pickaxe_top_money%")).to_string();
    assert!(
        top.starts_with("1. Ana • $100\n2. Rival20 • $20") && top.lines().count() == 10,
        "{top}"
    );

    shift.command("pay Rival1 100");
    shift.command("baltop");
    assert_has(last_message(&shift), "1. Rival1 • $101\n2. Rival20");
    assert!(last_message(&shift).ends_with("10. Rival12 • $12"));
    shift.command("baltop level");
    assert_has(last_message(&shift), "Nobody yet");
}

#[test]
fn without_currencies_nothing_is_earned_or_bought() {
    let mut shift = Shift::new("systems.currencies = false");
    shift.mine(3);
    shift.browse(&["Efficiency", "Buy 1"]);
    assert_eq!((shift.balances(), shift.progress().1), ((0, 0), 30));
    assert!(shift.was_told("switched off") && !shift.pickaxe().contains("Money"));
}

#[test]
fn staff_view_and_set_an_account_online_or_not() {
    for is_online in [true, false] {
        let mut shift = Shift::new("");
        let admin = shift.kit.join("Admin");
        if !is_online {
            shift.kit.quit(&shift.player);
        }
        for words in ["level ana 12", "enchant Ana vein 7", "balance Ana tokens 5000", "view Ana"] {
            shift.kit.command(&admin, &format!("pickaxe admin {words}"));
        }
        let messages = shift.kit.view(&admin).messages();
        assert_eq!(messages[0], "The pickaxe of Ana is now level 12.");
        for part in ["Ana: $0 and 5,000 tokens", "Level 12/500", "Vein 7"] {
            assert_has(&messages[3], part);
        }
        assert!(!is_online || shift.pickaxe().contains("Vein 7"));
        let shift = shift.after_crash();
        assert_eq!((shift.progress().0, shift.balances()), (12, (0, 5000)));
    }
}

#[test]
fn staff_commands_refuse_others_and_bad_numbers() {
    let mut shift = Shift::new("enchants.nuke.max-level = 0");
    shift.command("pickaxe admin level Ana 9");
    assert_has(last_message(&shift), "permission");
    let ana = std::mem::replace(&mut shift.player, shift.kit.join("Admin"));
    let faults = [
        ("level Ana 501", "from 1 to 500"),
        ("balance Ana money -1", "cannot go below 0"),
        ("enchant Ana speed 11", "Speed goes up to level 10"),
        ("enchant Ana nuke 1", "switched off"),
        ("view Nobody", "has ever joined"),
    ];
    for (words, reason) in faults {
        shift.command(&format!("pickaxe admin {words}"));
        assert_has(last_message(&shift), reason);
    }
    assert_eq!(*ana.record::<Progress>(), Progress::default());
}
