use vestibule_api::{RconReport, RconStatus};

use super::*;

const COINS: &str = "vestibule.currency('coins', 'coins')
    vestibule.on_join(function(player)
        vestibule.transact(player, function(ledger)
            if not ledger:get('paid') then ledger:deposit('coins', 10) ledger:set('paid', true) end
        end)
    end)";

fn report(status: RconStatus) -> Result<RconReport, vestibule_api::RconError> {
    Ok(RconReport { status, text: String::new(), is_own_text: false })
}

#[test]
fn a_transaction_is_whole_or_nothing_and_outlasts_a_crash() {
    let transact = |name, change: &str| {
        let body = format!(
            "local ok, why = vestibule.transact(player, function(it) it:set('n', (it:get('n') or 0) + 1) {change} end)
            player:message(why or player:get('n'))"
        );
        command(name, &body)
    };
    let mut rig = Rig::new(
        &[
            COINS.to_owned(),
            transact("buy", "it:withdraw('coins', 6)"),
            transact("sly", "pcall(it.withdraw, it, 'coins', 99)"),
            transact("no", "it:refuse('no')"),
            transact("odd", "it:deposit('gems', 1)"),
            transact("bug", "it:deposit('coins', 1) error('bug')"),
            transact("talk", "player:message('hi')"),
        ]
        .concat(),
    );
    assert_eq!(rig.run("buy"), "1");
    assert!(rig.run("buy").contains("2 more coins"));
    assert!(rig.run("sly").contains("95 more coins"));
    assert!(rig.run("odd").contains("currency"));
    assert_eq!([rig.run("no"), rig.run("bug"), rig.run("talk")], ["no", FAILED, FAILED]);

    rig.crash();
    rig.ana = rig.join("Ana");
    assert_eq!(rig.ana.balance("coins"), 4);
    rig.ana.update(|ledger| ledger.deposit("coins", 2)).unwrap();
    assert_eq!(rig.run("buy"), "2");
}

#[test]
fn a_payment_reaches_an_account_that_is_away() {
    let body = "local ok, why = vestibule.transact_with(player, vestibule.find_player('ben'), function(a, b)
            b:withdraw('coins', 7) a:deposit('coins', 7)
        end)
        player:message(why or 'paid')";
    let mut rig = Rig::running(COINS, body);
    let ben = rig.join("Ben");
    rig.quit(&ben);
    assert_eq!(rig.run("go"), "paid");
    assert!(rig.run("go").contains("4 more coins"));
    assert_eq!([rig.ana.balance("coins"), rig.join("Ben").balance("coins")], [17, 3]);
}

#[test]
fn each_plugin_has_its_own_records() {
    let main = |name| {
        let body = "player:set('n', (player:get('n') or 0) + 1) vestibule.add('n', 2)
            player:message(`{player:get('n')} {vestibule.get('n')}`)";
        command(name, body)
    };
    let mut rig = Rig::with(&[
        ("main.luau", &main("go")),
        ("../a/plugin.toml", &manifest("a")),
        ("../a/main.luau", &main("other")),
    ]);
    assert_eq!([rig.run("go"), rig.run("go"), rig.run("other")], ["1 2", "2 4", "1 2"]);
    rig.restart();
    rig.ana = rig.join("Ana");
    assert_eq!(rig.run("go"), "3 6");
}

#[test]
fn a_board_keeps_each_accounts_best() {
    let main = "vestibule.leaderboard('best', { lowest_first = true, rows = 2 })
        vestibule.command({ name = 'go', arguments = { { name = 'n', kind = 'integer' } },
            run = function(player, it)
                player:message(vestibule.submit('best', player, it.n, `{it.n} s`) or 'no')
            end })"
        .to_owned()
        + &command("top", "player:message(text('%demo_best%'))");
    let mut rig = Rig::new(&main);
    for (name, line) in [("Ben", "go 5"), ("Cleo", "go 9")] {
        let other = rig.join(name);
        rig.command(&other, line);
    }
    assert_eq!(["go 9", "go 7", "go 8", "go 3"].map(|it| rig.run(it)), ["no", "2", "no", "1"]);
    assert_eq!(rig.run("top"), "1. Ana - 3 s\n2. Ben - 5 s");
}

#[test]
fn a_delivery_is_confirmed_refunded_or_kept_for_staff() {
    let before = COINS.to_owned()
        + "local give = vestibule.rcon('give {player} {item}')
        vestibule.on_settle(function(ledger, data, confirmed) ledger:set(data, confirmed) end)";
    let body = "local ok, why = vestibule.deliver(player, { charge = { coins = 3 }, data = 'got',
            steps = { { command = give, values = { player = player, item = 'bread' } } } })
        player:message(`{ok} {player:get('got')} {player:balance('coins')}`)";
    let mut rig = Rig::running(&before, body);
    for (status, expected) in [
        (RconStatus::Succeeded(1), "true true 7"),
        (RconStatus::Failed, "false false 7"),
        (RconStatus::Unchecked, "false false 4"),
    ] {
        rig.run("go");
        assert_eq!(rig.report_rcon(|_| report(status)), ["give Ana bread"]);
        assert_eq!(rig.last_message(), expected);
    }
    let admin = rig.join("Admin");
    rig.command(&admin, "demo-deliveries refund Ana 3");
    assert_eq!(rig.ana.balance("coins"), 7);
}

#[test]
fn nothing_is_sent_without_a_grant_and_a_slot_takes_no_command() {
    let before = "local say = vestibule.rcon('say {word}')";
    let mut rig = Rig::running(before, "say:run({ word = 'a @e' })");
    assert_eq!((rig.run("go"), rig.next_rcon()), (FAILED.to_owned(), None));

    rig.write(
        "../../config/plugins.toml",
        "call-ms = 200\n[grants.demo]\nhttp = ['example.invalid']",
    );
    let body = "player:message(select(2, say:run({ word = 'a' })))
        player:message(select(2, vestibule.http({ url = 'https://example.invalid.invalid/' })))";
    rig.write("main.luau", &format!("{before} {}", command("go", body)));
    rig.reload().unwrap();
    let told = rig.run("go");
    assert!(told.contains("`rcon = true`") && told.contains("is not in `http`"), "{told}");
    assert_eq!(rig.next_rcon(), None);
}

#[test]
fn adding_keeps_a_stored_fraction() {
    let body = "vestibule.set('n', 7.5) vestibule.add('n', 2) player:message(vestibule.get('n'))";
    assert_eq!(Rig::running("", body).run("go"), "9.5");
}
