//! Nothing is created or lost by waiting deliveries, by luck, or by spending what is not there.

use std::time::Duration;

use RconStatus::{Failed, NotRun, Succeeded, Unchecked};

use super::*;

fn report(status: RconStatus, text: &str) -> Result<RconReport, RconError> {
    Ok(RconReport { status, text: text.to_owned(), is_own_text: false })
}

fn works(_: &str) -> Result<RconReport, RconError> {
    report(Succeeded(1), "")
}

const POINTS: &str = r#"
variables.points = { type = "integer", default = 10 }
variables.claimed = { type = "flag" }
commands.buy.do = [{ add = { points = -10 } }, { give = { bread = 1 } }]
commands.sell.do = [{ rcon = "clear {player} diamond 1" }, { add = { points = 50 } }]
commands.claim.do = [{ if = "{points} > 50", do = [{ set = { claimed = true } }, { pay = { money = 1 } }] }]
commands.look.do = [{ pay = { money = 1 } }, { message = "{points}" }]
on."game.won" = [{ add = { points = "{score}" } }, { pay = { money = 1 } }]
"#;

#[test]
fn a_trigger_that_changes_a_held_variable_runs_afterwards() {
    for (status, points) in [(Succeeded(1), "207"), (NotRun, "217")] {
        let (mut kit, ana) = start(POINTS);
        kit.command(&ana, "buy");
        [100, 7, 100].iter().for_each(|score| win(&mut kit, &ana, *score));
        kit.tick(10);
        assert_eq!((variable(&ana, "points").as_str(), ana.balance("money")), ("0", 100));
        kit.report_rcon(|_| report(status, ""));
        kit.tick(20);
        assert_eq!((variable(&ana, "points").as_str(), ana.balance("money")), (points, 103));
    }
}

#[test]
fn a_postponed_trigger_outlasts_a_crash_and_runs_once() {
    let (mut kit, ana) = start(POINTS);
    kit.command(&ana, "buy");
    win(&mut kit, &ana, 100);
    kit.tick(20);
    kit.crash();
    let admin = kit.join("Admin");
    assert!(reply(&mut kit, &admin, "deliveries refund Ana 1").contains("is refunded"));
    for _ in 0..2 {
        kit.crash();
        let ana = arrive(&mut kit, "Ana");
        assert_eq!((variable(&ana, "points").as_str(), ana.balance("money")), ("110", 101));
    }
}

#[test]
fn a_list_may_show_a_held_variable_but_not_go_by_it() {
    let (mut kit, ana) = start(POINTS);
    kit.command(&ana, "sell");
    assert!(reply(&mut kit, &ana, "claim").contains("still open"));
    assert_eq!(reply(&mut kit, &ana, "look"), "60");
}

#[test]
fn a_trigger_s_payment_waits_for_the_store() {
    let (mut kit, ana) = start(POINTS);
    kit.break_store(true);
    kit.tick(20);
    win(&mut kit, &ana, 5);
    assert_eq!(ana.balance("money"), 100);
    kit.break_store(false);
    kit.tick(220);
    assert_eq!((variable(&ana, "points").as_str(), ana.balance("money")), ("15", 101));
}

#[test]
fn a_game_s_prize_waits_for_the_backend_and_for_room() {
    let (mut kit, ana) = start(r#"on."game.won" = [{ give = { bread = "{score}" } }]"#);
    kit.module::<Game, _>(|_, cx| cx.send_to_hub(&ana)).unwrap();
    win(&mut kit, &ana, 3);
    assert!(last_message(&kit, &ana).contains("is kept"));
    send(&mut kit, &ana, "main");
    for (status, commands) in [(NotRun, 1), (Succeeded(1), 1), (Succeeded(1), 0)] {
        kit.tick(220);
        let sent = kit.report_rcon(|_| report(status, ""));
        assert!(sent.len() == commands && sent.iter().all(|it| it.ends_with("bread 3")));
    }
    assert_eq!(kit.view(&ana).messages().len(), 1);
}

const CRATE: &str = r#"
[commands.crate]
do = [{ charge = { money = 1 } }, { random = [
  { give = { elytra = 1 } }, { give = { bread = 128 } }, { give = { stone = 128 } },
  { give = { apple = 128 } }, { give = { dirt = 128 } },
] }]
"#;

#[test]
fn a_roll_stands_through_a_full_inventory_a_relog_and_a_restart() {
    let mut prizes = std::collections::BTreeSet::new();
    let (mut kit, mut ana) = start(CRATE);
    for round in 0..8 {
        let mut tried = Vec::new();
        for attempt in 0..4 {
            kit.command(&ana, "crate");
            tried.extend(kit.report_rcon(|_| report(NotRun, "")));
            match attempt {
                0 => continue,
                1 => kit.quit(&ana),
                2 => kit.restart(),
                _ => kit.crash(),
            }
            ana = arrive(&mut kit, "Ana");
            // The kit's randomness starts afresh with it, as the proxy's does not.
            for _ in 0..4 * round + attempt {
                kit.module::<FileModule, _>(|_, cx| rand::Rng::random::<u64>(cx.rng()));
            }
        }
        kit.command(&ana, "crate");
        let won = kit.report_rcon(works).remove(0);
        assert_eq!(tried, [won.as_str(); 4]);
        prizes.insert(won);
    }
    assert!(prizes.len() > 1, "a roll that has been used is made anew");
}

#[test]
fn a_roll_stands_when_the_player_cannot_pay_and_while_its_delivery_is_open() {
    let file = r#"commands.bet.do = [{ random = [{ charge = { money = 999 } }, { pay = { money = 1 } }] }]
        commands.box.do = [{ charge = { money = 1 } }, { random = [{ give = { bread = 1 } }, { pay = { money = 1 } }] }]"#;
    let (mut kit, ana) = start(file);
    while reply(&mut kit, &ana, "bet").is_empty() {}
    assert!((0..30).all(|_| reply(&mut kit, &ana, "bet").contains("more")));
    (0..60).for_each(|_| kit.command(&ana, "box"));
    assert!(last_message(&kit, &ana).contains("still open"));
    assert_eq!(kit.report_rcon(works).len(), 1);
}

#[test]
fn spending_what_is_not_there_cancels_the_list() {
    for spend in
        ["add = { keys = -1 }", "add = { keys = '0 - 1' }", "set = { keys = '{keys} - 1' }"]
    {
        let (mut kit, ana) = start(&format!(
            "variables.keys = {{ type = 'integer', default = 2 }}
            commands.open.do = [{{ pay = {{ money = 10 }} }}, {{ {spend} }}]"
        ));
        (0..5).for_each(|_| kit.command(&ana, "open"));
        assert_eq!(last_message(&kit, &ana), "You do not have enough keys.");
        assert_eq!((ana.balance("money"), variable(&ana, "keys").as_str()), (120, "0"), "{spend}");
    }
}

#[test]
fn nobody_pays_for_what_a_variable_has_no_room_for() {
    let (mut kit, ana) = start(
        "variables.keys = { type = 'integer', max = 2 }
        commands.buy.do = [{ charge = { money = 10 } }, { add = { keys = 1 } }]
        commands.snack.do = [{ charge = { money = 1 } }, { add = { keys = 1 } }, { give = { bread = 1 } }]",
    );
    (0..4).for_each(|_| kit.command(&ana, "buy"));
    assert_eq!(last_message(&kit, &ana), "You cannot have that many keys.");
    kit.command(&ana, "snack");
    assert_eq!((kit.report_rcon(works).len(), ana.balance("money")), (1, 79));
}

#[test]
fn a_game_that_refuses_costs_no_key_and_no_cooldown() {
    let (mut kit, ana) = start(
        "variables.keys = { type = 'integer', default = 1 }
        commands.enter = { cooldown = '1h', do = [{ add = { keys = -1 } }, { run = 'game.enter' }] }",
    );
    kit.hurt(&ana);
    assert!(reply(&mut kit, &ana, "enter").contains("in a fight"));
    assert_eq!(variable(&ana, "keys"), "1");
    kit.skip(Duration::from_secs(11));
    assert_eq!(reply(&mut kit, &ana, "enter"), "");
    assert_eq!(variable(&ana, "keys"), "0");
}

#[test]
fn the_check_refuses_a_list_that_cannot_confirm() {
    let file = |stake, rcon| {
        builder(&format!(
            "variables.keys = {{ type = 'integer' }}
            actions.send.do = [{{ {rcon} }}]
            commands.a.do = [{{ run = 'send' }}, {{ {stake} }}]"
        ))
    };
    let plugin = "rcon = 'execute as {player} run crate give {player}'";
    for stake in ["charge = { money = 1 }", "pay = { money = 1 }", "add = { keys = '-2 * 3' }"] {
        let fault = fault(file(stake, plugin));
        assert!(fault.contains("line 3") && fault.contains("add `expect`"), "{stake}: {fault}");
    }
    let pay = "pay = { money = 1 }";
    let query = "rcon = 'data get entity {player} Dimension', expect = 'the_end'";
    assert!(fault(file(pay, query)).contains("ask with `execute if`"));
    for (stake, rcon) in [
        ("add = { keys = 1 }", plugin),
        (pay, "rcon = 'xp add {player} 5'"),
        (pay, "rcon = 'eco take {player} 5', expect = 'taken'"),
        (pay, "rcon = 'lp user {player} parent add vip', expect = ''"),
    ] {
        assert_eq!(fault(file(stake, rcon)), "");
    }
}

/// Where there is a status, it decides, since the text may be another RCON client's.
#[test]
fn money_moves_only_on_a_confirmed_result() {
    let file = r#"
    commands.buy.do = [{ give = { bread = 1 } }, { pay = { money = 1 } }]
    commands.sell.do = [{ rcon = "clear {player} diamond 64", expect = "Removed 64 " }, { pay = { money = 1 } }]
    commands.heal.do = [{ rcon = "execute as {player} run effect give @s speed" }, { pay = { money = 1 } }]
    commands.wins.do = [{ rcon = "scoreboard players get {player} wins", expect = "has 5 " }, { pay = { money = 1 } }]
    commands.test.do = [{ rcon = "execute if entity {player}", expect = "Test failed" }, { pay = { money = 1 } }]
    commands.xp.do = [{ rcon = "xp add {player} -5" }, { pay = { money = 1 } }]
    commands.eco.do = [{ rcon = "eco take {player} 5", expect = "$5 taken" }, { pay = { money = 1 } }]
    commands.call.do = [{ rcon = "function shop:take" }, { pay = { money = 1 } }]
    commands.ask.do = [{ rcon = "function shop:take {n: 1 }", expect = "returned 1" }, { pay = { money = 1 } }]
    commands.rank.do = [{ rcon = "lp user {player} demote", expect = "" }, { pay = { money = 1 } }]"#;
    let (sold, paid, refused, in_doubt) = ("Removed 64 item(s) from player Bea", 0, 1, 2);
    for (line, status, text, is_own_text, verdict) in [
        ("buy", Succeeded(1), "", false, paid),
        ("buy", Succeeded(1), "No player was found", false, paid),
        ("buy", NotRun, "Gave 1 [Bread] to Bea", false, refused),
        ("buy", Unchecked, "Gave 1 [Bread] to Ana", false, in_doubt),
        ("sell", Succeeded(64), "", false, paid),
        ("sell", Succeeded(10), sold, false, refused),
        ("sell", Failed, sold, false, refused),
        ("sell", Unchecked, sold, true, paid),
        ("sell", Unchecked, "Something else", true, in_doubt),
        ("heal", Succeeded(1), "", false, paid),
        ("heal", Failed, "", false, refused),
        ("heal", NotRun, "", false, refused),
        ("heal", Unchecked, "", true, in_doubt),
        ("wins", Succeeded(5), "Ana has 5 [wins]", false, paid),
        ("wins", Succeeded(3), "Ana has 3 [wins]Bea has 5 [wins]", false, in_doubt),
        ("test", Failed, "Test failed", false, paid),
        ("xp", Succeeded(1), "", false, paid),
        ("xp", Failed, "Gave 5 experience points to Bea", false, refused),
        ("xp", Unchecked, "No player was found", true, refused),
        ("xp", Unchecked, "They have too little", true, in_doubt),
        ("xp", Unchecked, "", true, in_doubt),
        ("eco", Unchecked, "§c$5§a taken from Ana", true, paid),
        ("eco", Unchecked, "§cError: §4Player not found.", true, refused),
        ("eco", Unchecked, "Sorry", true, in_doubt),
        ("call", Succeeded(1), "", false, paid),
        ("call", Succeeded(0), "", false, in_doubt),
        ("ask", Succeeded(1), "Function shop:take returned 1", false, paid),
        ("ask", Succeeded(0), "Function shop:take returned 1", false, in_doubt),
        ("rank", Unchecked, "", true, paid),
        ("rank", Unchecked, "No such track", true, in_doubt),
    ] {
        let (mut kit, ana) = start(file);
        kit.command(&ana, line);
        assert_eq!(ana.balance("money"), 100);
        let sent = kit.report_rcon(|_| Ok(RconReport { status, text: text.into(), is_own_text }));
        assert_eq!(sent[0].contains("minecraft:"), matches!(line, "xp" | "call" | "heal"));
        let seen = (ana.balance("money") == 101, last_message(&kit, &ana).contains("delivery 1"));
        assert_eq!(seen, (verdict == paid, verdict == in_doubt), "{line} {status:?} {text}");
    }
}

#[test]
fn a_trade_takes_nothing_unless_all_of_it_can_happen() {
    let file = r#"commands.trade.do = [
      { rcon = "clear {player} diamond 64" }, { rcon = "clear {player} stick 1" },
      { give = { bread = 1 } }, { pay = { money = 1 } },
    ]"#;
    let lost = Err(RconError::Unknown);
    let [plenty, few, one, none] =
        [Succeeded(64), Succeeded(10), Succeeded(1), Failed].map(|status| report(status, ""));
    for (answers, told) in [
        (vec![&few], "not have enough of those"),
        (vec![&plenty, &none], "not have enough of those"),
        (vec![&plenty, &one, &none], "no room"),
        (vec![&plenty, &lost], "cannot be reached"),
        (vec![&plenty, &one, &one, &few], "delivery 1"),
        (vec![&plenty, &one, &one, &plenty, &one, &one], ""),
    ] {
        let (mut kit, ana) = start(file);
        kit.command(&ana, "trade");
        let mut rest = answers.iter();
        let sent = kit.report_rcon(|_| (*rest.next().unwrap()).clone());
        assert!(sent.iter().take(3).all(|it| it.ends_with(" 0") || it.ends_with("Inventory[35]")));
        assert!(sent.len() == answers.len() && last_message(&kit, &ana).contains(told), "{told}");
        assert_eq!(ana.balance("money"), 100 + u64::from(told.is_empty()));
    }
}

#[test]
fn a_command_for_someone_is_for_staff_unless_its_file_says_otherwise() {
    let command = |name, permission| {
        format!(
            "[commands.{name}]
            {permission}
            arguments = [{{ name = 'who', type = 'player' }}]
            for = 'who'
            do = [{{ pay = {{ money = 5 }} }}]\n"
        )
    };
    let (mut kit, ana) =
        start(&(command("reward", "") + &command("bless", "permission = 'everyone'")));
    let admin = arrive(&mut kit, "Admin");
    assert!(reply(&mut kit, &ana, "reward Ana").contains("permission"));
    kit.command(&admin, "reward Ana");
    kit.command(&ana, "bless Ana");
    assert_eq!(ana.balance("money"), 110);
}

#[test]
fn whoever_sets_another_s_variable_learns_whether_it_is_stored() {
    let (mut kit, _) = start(
        "variables.keys = { type = 'integer' }
        [commands.grant]
        arguments = [{ name = 'who', type = 'player' }]
        for = 'who'
        do = [{ add = { keys = 1 } }]",
    );
    let admin = kit.join("Admin");
    assert_eq!(reply(&mut kit, &admin, "grant Ana"), "");
    kit.break_store(true);
    assert!(reply(&mut kit, &admin, "grant Ana").contains("could not be saved"));
    kit.crash();
    assert_eq!(variable(&kit.join("Ana"), "keys"), "1");
}

const SHOP: &str = "commands.buy.do = [{ charge = { money = 10 } }, { give = { bread = 1 } }]";

#[test]
fn a_stop_or_a_crash_refunds_all_that_was_never_sent() {
    for end in [Kit::restart, Kit::crash] {
        let (mut kit, ana) = start(SHOP);
        (0..8).for_each(|_| kit.command(&ana, "buy"));
        assert_eq!(ana.balance("money"), 20);
        end(&mut kit);
        let admin = kit.join("Admin");
        let list = reply(&mut kit, &admin, "deliveries");
        assert!(list.lines().count() == 2 && list.contains("Ana 1 in"), "{list}");
        kit.crash();
        assert_eq!((kit.join("Ana").balance("money"), kit.report_rcon(works).len()), (90, 0));
    }
}

#[test]
fn nothing_is_given_to_a_player_who_is_dead() {
    let (mut kit, ana) = start(SHOP);
    kit.on_backend(&ana, BackendEvent::Died);
    assert!(reply(&mut kit, &ana, "buy").contains("until you respawn"));
    kit.on_backend(&ana, BackendEvent::Respawned);
    kit.command(&ana, "buy");
    assert_eq!((kit.report_rcon(works).len(), ana.balance("money")), (1, 90));
}

#[test]
fn a_purchase_that_has_waited_too_long_is_refunded_and_not_sent() {
    let (mut kit, ana) = start(SHOP);
    (0..3).for_each(|_| kit.command(&ana, "buy"));
    kit.skip(Duration::from_secs(6));
    assert_eq!((kit.report_rcon(works).len(), ana.balance("money")), (1, 90));
}
