use vestibule_api::{Argument, Command, Permission, Refusal};

use crate::probe::{Probe, Probes, probe, proxy_with};

const STAFF: Permission = Permission::staff("shop.staff");

probe!(Clock, "clock", |setup| {
    let seconds = Command::<Probe<Clock>>::argument("time", Argument::seconds(1..=3600));
    let seconds =
        seconds.run(|clock, _, call| clock.note(call.integer("time").unwrap().to_string()));
    setup.command(Command::new("skip").then(seconds));
});

#[test]
fn seconds_are_a_number_a_time_or_what_a_clock_shows() {
    let (mut kit, ana) = proxy_with::<Clock>();
    for time in ["330", "5m30s", "5.5min", "05:30", "2h", "perm", "5M", "5:30:00"] {
        kit.command(&ana, &format!("skip {time}"));
    }
    assert_eq!(kit.notes(Clock), ["330"; 4]);
}

probe!(Shop, "shop", |setup| setup.command(shop()));

fn shop() -> Command<Probe<Shop>> {
    type Word = Command<Probe<Shop>>;
    let amount = Word::argument("amount", Argument::integer(1..=64)).run(|shop, _, call| {
        shop.note(format!("{:?}", (call.text("ware"), call.integer("amount"))))
    });
    let ware = Word::argument("ware", Argument::one_of(["apple", "axe", "bread"])).then(amount);
    let note = Word::argument("note", Argument::rest()).run(|shop, _, call| {
        shop.note(format!("{:?}", (call.target("friend").map(|p| p.name()), call.text("note"))))
    });
    let close = Word::new("close").requires(STAFF);
    Word::new("shop")
        .alias("store")
        .then(Word::new("buy").then(ware))
        .then(Word::new("gift").then(Word::argument("friend", Argument::player()).then(note)))
        .then(close.then(Word::new("now").run(|shop, _, _| shop.note("closed"))))
        .then(Word::new("steal").run(|_, _, _| Err(Refusal::Busy)))
}

#[test]
fn arguments_reach_the_handler_whatever_the_alias_case_or_spacing() {
    let (mut kit, ana) = proxy_with::<Shop>();
    kit.command(&ana, "Store  BUY Apple 64 ");
    kit.command(&ana, "shop gift ana for  you");
    let expected = [r#"(Some("apple"), Some(64))"#, r#"(Some("Ana"), Some("for  you"))"#];
    assert_eq!(kit.notes(Shop), expected);
}

#[test]
fn a_bad_line_gets_the_reason_and_runs_nothing() {
    let (mut kit, ana) = proxy_with::<Shop>();
    for (line, reason) in [
        ("shop", "Usage: /shop buy | gift | steal"),
        ("shop sell", "Usage: /shop buy | gift | steal"),
        ("shop buy axe", "Usage: /shop buy <ware> <amount>"),
        ("shop buy axe 1 more", "Usage: /shop buy <ware> <amount>"),
        ("shop buy &cpie 1", "“&cpie” is not one of: apple, axe, bread"),
        ("shop buy axe -1", "“-1” is not a whole number from 1 to 64."),
        ("shop buy axe 1.5", "“1.5” is not a whole number from 1 to 64."),
        ("shop buy axe 99999999999999999999", "is not a whole number from 1 to 64."),
        ("shop gift Bea hello", "Nobody called “Bea” is online."),
    ] {
        kit.command(&ana, line);
        assert!(kit.last_message(&ana).ends_with(reason), "{line}: {}", kit.last_message(&ana));
    }
    assert!(kit.notes(Shop).is_empty());
}

#[test]
fn a_handler_s_refusal_is_shown() {
    let (mut kit, ana) = proxy_with::<Shop>();
    kit.command(&ana, "shop steal");
    assert_eq!(kit.last_message(&ana), "You are in another activity. Leave it first.");
}

#[test]
fn completion_offers_words_choices_and_players() {
    let (mut kit, ana) = proxy_with::<Shop>();
    kit.join("Bea");
    assert_eq!(kit.complete(&ana, "s"), ["shop", "store"]);
    assert_eq!(kit.complete(&ana, "shop buy A"), ["apple", "axe"]);
    assert_eq!(kit.complete(&ana, "shop gift "), ["Ana", "Bea"]);
    assert!(kit.complete(&ana, "shop buy axe ").is_empty());
    assert!(kit.complete(&ana, "shop sell ").is_empty());
}

#[test]
fn a_permission_hides_and_guards_all_that_follows_its_word() {
    let (mut kit, ana) = proxy_with::<Shop>();
    assert!(
        kit.complete(&ana, "shop c").is_empty() && kit.complete(&ana, "shop close ").is_empty()
    );
    kit.command(&ana, "shop close now");
    assert_eq!(kit.last_message(&ana), "You do not have permission to do that.");
    assert!(kit.notes(Shop).is_empty() && ana.require(STAFF).is_err());
    assert!(ana.can(Permission::everyone("shop.browse")));

    let admin = kit.join("Admin");
    assert_eq!(kit.complete(&admin, "shop c"), ["close"]);
    kit.command(&admin, "shop close now");
    assert_eq!(kit.notes(Shop), ["Admin joined", "closed"]);
}
