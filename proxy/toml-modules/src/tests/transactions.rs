use std::time::Duration;

use super::*;

const DAILY: &str = r#"
variables.days = { type = "integer" }
[commands.daily]
cooldown = "1d"
do = [{ pay = { money = 10 } }, { add = { days = 1 } }, { message = "Day {days}" }]
"#;

#[test]
fn arguments_are_typed_and_may_have_defaults() {
    let (mut kit, ana) = start(
        r#"[commands.order]
        aliases = ["o"]
        arguments = [
          { name = "size", type = "choice", options = ["small", "large"] },
          { name = "litres", type = "decimal", min = 0.5, max = 2, default = 1 },
          { name = "cold", type = "flag", default = false },
        ]
        do = [{ message = "{size} {litres} {cold}" }]"#,
    );
    assert_eq!(reply(&mut kit, &ana, "o LARGE"), "large 1 false");
    assert_eq!(reply(&mut kit, &ana, "order small 1,5 true"), "small 1.5 true");
    assert!(reply(&mut kit, &ana, "order").starts_with("Usage"));
    for litres in ["3", "NaN", "inf", "x"] {
        assert!(reply(&mut kit, &ana, &format!("o small {litres}")).contains("from 0.5 to 2"));
    }
}

#[test]
fn what_a_player_types_stays_plain_wherever_it_goes() {
    let (mut kit, ana) = start(
        r#"variables.motto = { type = "text" }
        [commands.motto]
        arguments = [{ name = "typed", type = "text" }]
        do = [{ set = { motto = "{typed}" } }, { message = "{motto}|%test_motto%|{typed}" }]"#,
    );
    let typed = "&c<red>{player} %game_level% 1 + 1";
    assert_eq!(reply(&mut kit, &ana, &format!("motto {typed}")), [typed; 3].join("|"));
    assert!(reply(&mut kit, &ana, &format!("motto {}", "a".repeat(65))).contains("longer than 64"));
}

#[test]
fn each_reader_gets_their_own_language() {
    let (mut kit, ana) = start(
        r#"commands.hi.do = [{ to = "everyone", message = { en = "Hi {player}", es = "Hola {player}" } }]"#,
    );
    let bea = arrive(&mut kit, "Bea");
    kit.speak(&bea, Language::Spanish);
    assert_eq!(reply(&mut kit, &ana, "hi"), "Hi Ana");
    assert_eq!(last_message(&kit, &bea), "Hola Ana");
}

#[test]
fn a_charge_and_all_that_goes_with_it_are_one_write_or_nothing() {
    let (mut kit, ana) = start(
        r#"variables.bought = { type = "integer" }
        currencies.gems.name = "gems"
        [commands.buy]
        do = [
          { message = "Thanks" },
          { add = { bought = 1 } },
          { pay = { gems = 3 } },
          { charge = { money = 60 } },
        ]"#,
    );
    let state = || (ana.balance("money"), ana.balance("gems"), variable(&ana, "bought"));
    let writes = kit.writes(&ana);
    assert_eq!(reply(&mut kit, &ana, "buy"), "Thanks");
    assert_eq!((state(), kit.writes(&ana)), ((40, 3, "1".to_owned()), writes + 1));

    let refusal = reply(&mut kit, &ana, "buy");
    assert!(refusal.contains("20") && !refusal.contains("Thanks"), "{refusal}");
    assert_eq!(state(), (40, 3, "1".to_owned()));
}

#[test]
fn a_refusal_or_a_fault_halfway_undoes_what_came_before() {
    let (mut kit, ana) = start(
        r#"[commands.share]
        arguments = [{ name = "n", type = "integer" }]
        do = [{ charge = { money = 9 } }, { if = "{n} > 5", refuse = "Too many" }, { pay = { money = "9 / {n}" } }]"#,
    );
    assert_eq!(reply(&mut kit, &ana, "share 6"), "Too many");
    assert!(reply(&mut kit, &ana, "share 0").contains("not set up properly"));
    assert!(was_logged(&mut kit, "a formula divides by zero"));
    assert_eq!(ana.balance("money"), 100);
    kit.command(&ana, "share 2");
    assert_eq!(ana.balance("money"), 95);
}

#[test]
fn a_gift_moves_money_between_two_accounts() {
    let (mut kit, ana) = start(
        r#"[commands.gift]
        arguments = [{ name = "friend", type = "player" }]
        do = [
          { charge = { money = 70 } },
          { to = "friend", pay = { money = 70 } },
          { to = "friend", message = "From {player}" },
        ]"#,
    );
    let bea = arrive(&mut kit, "Bea");
    ["gift Ana", "gift Bea", "gift Bea"].iter().for_each(|line| kit.command(&ana, line));
    assert_eq!((ana.balance("money"), bea.balance("money")), (30, 70));
    assert_eq!(kit.view(&bea).messages(), ["From Ana"]);
}

#[test]
fn staff_may_run_a_command_for_someone_else() {
    let (mut kit, ana) = start(
        r#"[commands.reward]
        permission = "test.reward"
        arguments = [{ name = "who", type = "player" }]
        for = "who"
        do = [{ pay = { money = 5 } }, { to = "sender", message = "Paid {player}" }]"#,
    );
    let admin = arrive(&mut kit, "Admin");
    assert!(reply(&mut kit, &ana, "reward Ana").contains("permission"));
    assert_eq!(reply(&mut kit, &admin, "reward Ana"), "Paid Ana");
    assert_eq!((ana.balance("money"), admin.balance("money")), (105, 0));
}

#[test]
fn a_cooldown_holds_against_haste_a_reload_and_a_crash() {
    let (mut kit, ana) = start(DAILY);
    // Both come before the store has confirmed the first.
    kit.module::<FileModule, _>(|module, cx| {
        let mut claim = || module.command(cx, "daily", &Call::new(&ana)).is_ok();
        assert_eq!([claim(), claim()], [true, false]);
    });
    reload(&mut kit, FILE, &format!("{DAILY}# edited"));
    assert!(reply(&mut kit, &ana, "daily").contains("again in 1d"));

    kit.crash();
    let ana = arrive(&mut kit, "Ana");
    kit.skip(Duration::from_secs(23 * 3600));
    assert!(reply(&mut kit, &ana, "daily").contains("again in 1h"));
    kit.skip(Duration::from_secs(3601));
    assert_eq!((reply(&mut kit, &ana, "daily").as_str(), ana.balance("money")), ("Day 2", 120));
}

#[test]
fn variables_keep_to_their_bounds_and_outlast_their_file() {
    let file = |max| {
        format!(
            r#"variables.n = {{ type = "integer", default = 2, max = {max} }}
            commands.up.do = [{{ add = {{ n = "%game_level% / 2" }} }}]"#
        )
    };
    let (mut kit, ana) = start(&file(10));
    ["up", "up"].iter().for_each(|line| kit.command(&ana, line));
    assert_eq!(variable(&ana, "n"), "10");
    reload(&mut kit, FILE, &file(4));
    assert_eq!(variable(&ana, "n"), "4");

    reload(&mut kit, FILE, DAILY);
    kit.command(&ana, "daily");
    kit.edit(FILE, &file(20));
    kit.crash();
    assert_eq!(variable(&kit.join("Ana"), "n"), "10");
}

#[test]
fn conditions_see_permissions_worlds_and_the_actions_before_them() {
    let (mut kit, ana) = start(
        r#"[commands.ask]
        do = [
          { charge = { money = 1 } },
          { if = "%vestibule_balance_money% == 99 and %game_level% >= 12", message = "a" },
          { if = "permission test.vip", message = "b", else = [{ message = "c" }] },
          { if = "world main and module game and not module shop", message = "d" },
          { random = [{ message = "e" }, { message = "e" }] },
        ]"#,
    );
    assert_eq!(reply(&mut kit, &ana, "ask"), "a\nc\nd\ne");
}

#[test]
fn actions_that_run_each_other_stop_and_do_nothing() {
    let (mut kit, ana) = start(&format!(
        r#"commands.deep.do = [{{ run = "again" }}]
        actions.again.do = [{{ pay = {{ money = 1 }} }}, {{ run = "again" }}]
        commands.wide.do = [{}]
        actions.many.do = [{}]"#,
        r#"{ run = "many" },"#.repeat(20),
        "{ pay = { money = 1 } },".repeat(20),
    ));
    ["deep", "wide"].iter().for_each(|line| kit.command(&ana, line));
    assert!(was_logged(&mut kit, "stopped at `again`: actions run each other more than 8 deep"));
    assert!(was_logged(&mut kit, "stopped after 256 actions"));
    assert_eq!(ana.balance("money"), 100);
}

#[test]
fn a_journey_that_is_refused_costs_no_cooldown() {
    let (mut kit, ana) = start(
        r#"commands.away = { cooldown = "1h", do = [{ send = "hub" }] }
        commands.hush.do = [{ send = "quiet" }]"#,
    );
    kit.hurt(&ana);
    kit.command(&ana, "away");
    assert!(!kit.is_hosted(&ana));
    kit.skip(Duration::from_secs(11));
    kit.command(&ana, "away");
    assert!(kit.is_hosted(&ana));
    kit.command(&ana, "hush");
    assert_eq!(ana.backend().as_deref(), Some("quiet"));
    assert_eq!(kit.complete(&ana, "hu"), [""; 0]);
}
