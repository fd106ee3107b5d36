use super::*;

const SHOP: &str = r#"
variables.bought = { type = "integer" }
[commands.buy]
cooldown = "1h"
do = [{ charge = { money = 30 } }, { add = { bought = 1 } }, { give = { bread = 70 } }, { message = "Enjoy" }]
[commands.both]
do = [{ charge = { money = 5 } }, { add = { bought = 1 } }, { give = { apple = 1, bread = 1 } }]
[commands.sell]
do = [{ rcon = "clear {player} diamond 1", expect = "Removed 1 " }, { pay = { money = 50 } }]
[commands.team]
arguments = [{ name = "team", type = "word" }]
do = [{ rcon = "team join {team} {player}" }]
"#;

fn gave(_: &str) -> RconReply {
    Ok("Gave 70 [Bread] to Ana".to_owned())
}

fn state(player: &Player) -> (u64, String) {
    (player.balance("money"), variable(player, "bought"))
}

#[test]
fn the_charge_is_stored_before_the_command_is_sent_and_thanks_come_after() {
    let (mut kit, ana) = start(SHOP);
    assert_eq!(reply(&mut kit, &ana, "buy"), "");
    assert_eq!((state(&ana), kit.writes(&ana)), ((70, "1".to_owned()), 1));
    assert!(reply(&mut kit, &ana, "buy").contains("again in"));
    let admin = kit.join("Admin");
    assert!(reply(&mut kit, &admin, "deliveries").contains("No delivery"));
    assert!(reply(&mut kit, &admin, "deliveries refund Ana 1").contains("no delivery 1"));

    let sent = kit.answer_rcon(gave);
    assert_eq!(sent, ["execute unless data entity Ana Inventory[34] run give Ana bread 70"]);
    assert_eq!(last_message(&kit, &ana), "Enjoy");
    kit.crash();
    let admin = kit.join("Admin");
    assert!(reply(&mut kit, &admin, "deliveries").contains("No delivery"));
}

#[test]
fn a_definite_failure_gives_back_the_money_the_variables_and_the_cooldown() {
    let (mut kit, ana) = start(SHOP);
    for (answer, told) in [
        (Err(RconError::NotSent), "cannot be reached"),
        (Ok(""), "no room"),
        (Ok("No entity was found"), "could not do that"),
        (
            Ok("Unknown or incomplete command, see below for errorgive<--[HERE]"),
            "could not do that",
        ),
    ] {
        kit.command(&ana, "buy");
        assert_eq!(kit.answer_rcon(|_| answer.map(str::to_owned)).len(), 1);
        let message = last_message(&kit, &ana);
        assert!(message.contains(told) && message.contains("not charged"), "{message}");
        assert_eq!(state(&ana), (100, "0".to_owned()));
    }
}

#[test]
fn a_reward_cannot_be_spent_until_its_delivery_is_settled() {
    let (mut kit, ana) = start(
        r#"variables = { credits = { type = "integer" }, other = { type = "integer" } }
        commands.sell.do = [{ rcon = "clear {player} diamond 1", expect = "Removed 1 " }, { add = { credits = 1 } }]
        commands.spend.do = [{ if = "{credits} > 0", do = [{ add = { credits = -1 } }, { pay = { money = 9 } }] }]
        commands.other.do = [{ add = { other = 1 } }]"#,
    );
    for (answer, balance) in [("No items were found on player Ana", 100), ("Removed 1 item", 109)] {
        kit.command(&ana, "sell");
        assert!(reply(&mut kit, &ana, "spend").contains("still open"));
        assert_eq!(reply(&mut kit, &ana, "other"), "");
        kit.answer_rcon(|_| Ok(answer.to_owned()));
        kit.command(&ana, "spend");
        assert_eq!((ana.balance("money"), variable(&ana, "credits")), (balance, "0".to_owned()));
    }
    assert_eq!(variable(&ana, "other"), "2");
}

#[test]
fn a_reply_that_is_neither_expected_nor_a_complaint_is_left_to_staff() {
    let (mut kit, ana) = start(SHOP);
    let admin = kit.join("Admin");
    for (answer, listed) in [
        ("", "No delivery"),
        ("No items were found on player Ana", "No delivery"),
        ("Removed 10 item(s) from player Ana", "Ana 3 in test"),
    ] {
        kit.command(&ana, "sell");
        kit.answer_rcon(|_| Ok(answer.to_owned()));
        assert!(reply(&mut kit, &admin, "deliveries").contains(listed), "{answer}");
        assert_eq!(ana.balance("money"), 100);
    }
}

#[test]
fn the_first_give_looks_for_room_for_the_whole_list() {
    let (mut kit, ana) = start(
        r#"commands.kit.do = [{ give = { bread = 70 } }, { give = { apple = 1, stone = 1 } }]
        commands.heap.do = [{ give = { iron_sword = 20, iron_axe = 20 } }]"#,
    );
    kit.command(&ana, "kit");
    let sent = kit.answer_rcon(gave);
    assert_eq!(sent[0], "execute unless data entity Ana Inventory[32] run give Ana bread 70");
    assert!(sent.len() == 3 && sent[1..].iter().all(|it| it.contains("Inventory[35]")));
    assert!(reply(&mut kit, &ana, "heap").contains("no room"));
    assert_eq!(kit.answer_rcon(gave), [""; 0]);
}

#[test]
fn an_unknown_or_partial_outcome_is_left_to_staff_and_settled_once() {
    let (mut kit, ana) = start(SHOP);
    let admin = kit.join("Admin");
    kit.command(&ana, "sell");
    assert_eq!(kit.answer_rcon(|_| Err(RconError::Unknown)).len(), 1);
    kit.command(&ana, "both");
    kit.answer_one_rcon(gave);
    kit.answer_one_rcon(|_| Ok(String::new()));
    assert!(last_message(&kit, &ana).contains("delivery 2"));
    let list = reply(&mut kit, &admin, "deliveries");
    assert!(
        list.contains("Ana 1 in test, charged 0: clear Ana") && list.contains("charged 5 money")
    );

    for line in ["confirm Ana 1", "refund Ana 2", "confirm Ana 1", "refund Ana 2"] {
        kit.command(&admin, &format!("deliveries {line}"));
    }
    assert_eq!(state(&ana), (150, "0".to_owned()));
    assert!(reply(&mut kit, &ana, "deliveries").contains("permission"));
}

#[test]
fn after_a_crash_staff_find_the_delivery_though_its_file_and_its_player_are_gone() {
    let (mut kit, ana) = start(SHOP);
    kit.command(&ana, "buy");
    kit.edit(FILE, "");
    kit.crash();
    let admin = kit.join("Admin");
    assert!(reply(&mut kit, &admin, "deliveries").contains("Ana 1 in test, charged 30 money"));
    assert!(reply(&mut kit, &admin, "deliveries refund Ana 1").contains("is refunded"));
    assert_eq!(kit.answer_rcon(gave), [""; 0]);
    kit.crash();
    assert_eq!(kit.join("Ana").balance("money"), 100);
}

#[test]
fn a_delivery_is_settled_across_a_reload() {
    let (mut kit, ana) = start(SHOP);
    kit.command(&ana, "buy");
    reload(&mut kit, FILE, "");
    kit.answer_rcon(|_| Err(RconError::NotSent));
    assert_eq!(ana.balance("money"), 100);
}

#[test]
fn nothing_is_sent_unless_the_charge_is_on_disk() {
    let (mut kit, ana) = start(SHOP);
    kit.break_store(true);
    ["buy", "buy"].iter().for_each(|line| kit.command(&ana, line));
    assert_eq!((kit.answer_rcon(gave).len(), state(&ana)), (0, (100, "0".to_owned())));
}

#[test]
fn open_deliveries_are_bounded() {
    let (mut kit, ana) = start(SHOP);
    (0..9).for_each(|_| kit.command(&ana, "sell"));
    assert!(last_message(&kit, &ana).contains("Too many"));
    assert_eq!(kit.answer_rcon(gave).len(), 8);
}

#[test]
fn only_a_plain_word_reaches_the_backend() {
    let (mut kit, ana) = start(SHOP);
    for typed in ["@a", "a\"b", "red;op", "{player}", "red Bea"] {
        assert_ne!(reply(&mut kit, &ana, &format!("team {typed}")), "");
    }
    kit.command(&ana, "team red");
    assert_eq!(kit.answer_rcon(gave), ["team join red Ana"]);
}

#[test]
fn one_players_many_purchases_do_not_all_go_before_anothers() {
    let (mut kit, ana) =
        start("commands.buy.do = [{ give = { bread = 1 } }, { pay = { money = 1 } }]");
    let bob = kit.join("Bob");
    [&ana, &ana, &ana, &ana, &bob].into_iter().for_each(|buyer| kit.command(buyer, "buy"));
    let sent = std::iter::from_fn(|| kit.answer_one_rcon(gave));
    let is_bobs = Vec::from_iter(sent.map(|command| command.contains("give Bob")));
    assert_eq!(is_bobs, [false, false, true, false, false]);
}
