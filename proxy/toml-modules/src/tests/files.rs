//! Each file is a module of its own.

use vestibule_api::serde_json::{from_value, json};

use super::*;
use crate::saved::Saved;

const OTHER: &str = "modules/other.toml";

#[test]
fn a_reload_closes_only_the_changed_file_s_windows_and_the_rest_see_the_change() {
    let other = |price| {
        format!(
            "actions.open.do = [{{ charge = {{ money = {price} }} }}, {{ dialog = 'a' }}]
            dialogs.a.title = 'Theirs'"
        )
    };
    let own = "commands.own.do = [{ run = 'other.open' }, { dialog = 'a' }]
        commands.theirs.do = [{ run = 'other.open' }]
        commands.shut.do = [{ close = true }]
        dialogs.a.title = 'Ours'";
    let (mut kit, ana) = start("");
    kit.edit(OTHER, &other(1));
    reload(&mut kit, FILE, own);
    for (line, price, open) in [("own", 10, Some("Ours")), ("theirs", 20, None)] {
        kit.command(&ana, line);
        reload(&mut kit, OTHER, &other(price));
        assert_eq!(kit.view(&ana).dialog().as_deref(), open);
    }
    for (line, open) in [("theirs", Some("Theirs")), ("shut", None)] {
        kit.command(&ana, line);
        assert_eq!(kit.view(&ana).dialog().as_deref(), open);
    }
    assert_eq!(ana.balance("money"), 100 - 1 - 10 - 20);
}

#[test]
fn of_equal_sidebars_the_first_by_name_is_shown() {
    let (mut kit, ana) = start("sidebar = { title = 'a', lines = ['test'] }");
    for (condition, shown) in [(true, "other"), (false, "test")] {
        let file = format!("sidebar = {{ title = 'a', lines = ['other'], if = {condition} }}");
        reload(&mut kit, OTHER, &file);
        reload(&mut kit, FILE, &format!("sidebar = {{ title = '{shown}', lines = ['test'] }}"));
        assert_eq!(kit.view(&ana).sidebar(), [shown]);
    }
}

#[test]
fn another_module_runs_an_action_with_its_cooldown_and_cannot_loop() {
    let (mut kit, ana) = start(
        "actions.reward = { cooldown = '1h', do = [{ pay = { money = '{sum}' } }] }
        actions.relay.do = [{ run = 'game.relay' }]",
    );
    for action in ["test.relay", "test.reward", "test.reward"] {
        kit.module::<Game, _>(|_, cx| cx.act(action, Call::new(&ana).with("sum", 5))).unwrap();
        kit.tick(20);
    }
    assert!(kit.view(&ana).was_told("kept setting itself off"));
    assert!(last_message(&kit, &ana).contains("again in") && ana.balance("money") == 105);
    for _ in 0..=256 {
        kit.module::<Game, _>(|_, cx| cx.act("test.reward", Call::new(&ana))).unwrap();
    }
    assert!(was_logged(&mut kit, "other modules ran 256 of its actions"));
}

#[test]
fn whoever_runs_an_action_learns_of_a_refusal_that_comes_later() {
    let (mut kit, ana) = start(
        "actions.buy.do = [{ charge = { money = 60 } }]
        actions.bread.do = [{ give = { bread = 1 } }]
        actions.enter.do = [{ run = 'game.enter' }]",
    );
    let mut succeeds = |action: &str| {
        let (reply, outcome) = std::sync::mpsc::channel();
        let then = move |_: &mut Game, _: &mut Context<Game>, it| reply.send(it).unwrap();
        kit.module::<Game, _>(|_, cx| cx.act_then(action, Call::new(&ana), then)).unwrap();
        if action == "test.bread" {
            assert!(outcome.try_recv().is_err());
            kit.answer_rcon(|_| Err(RconError::NotConfigured));
        }
        outcome.try_recv().unwrap().is_ok()
    };
    let actions = ["test.buy", "test.buy", "test.bread", "test.enter", "test.enter"];
    assert_eq!(actions.map(&mut succeeds), [true, false, false, true, false]);
}

#[test]
fn what_was_stored_while_all_files_were_one_module_is_taken_up() {
    let (mut kit, ana) = start(
        "variables.n = { type = 'integer' }
        on.'game.won' = [{ add = { n = '{score}' } }]
        commands.buy.do = [{ charge = { money = 1 } }, { give = { bread = 1 } }]",
    );
    let firing = json!({"file": "test", "trigger": {"on": "game.won"}, "values": {"score": 10}});
    let waiting = json!({"firing": firing, "times": 2, "until": {"released": "test.n"}});
    let saved = from_value(json!({"values": {"test.n": 4}, "postponed": [waiting]})).unwrap();
    let changes = json!({"test.n": {"before": 3, "after": 4}});
    let open = Delivery::new(json!({"file": "gone", "commands": "give", "changes": changes}));
    ana.update(|ledger| *ledger.record::<Saved>() = saved);
    kit.module::<TomlModules, _>(|_, cx| cx.import_deliveries(&ana, |_| vec![(7, open)]));
    kit.restart();
    let (ana, admin) = (arrive(&mut kit, "Ana"), arrive(&mut kit, "Admin"));
    kit.command(&ana, "buy");
    kit.answer_rcon(|_| Err(RconError::Unknown));
    let list = reply(&mut kit, &admin, "deliveries");
    assert!(list.contains("Ana 7 in gone") && list.contains("Ana 8 in test"), "{list}");
    kit.command(&admin, "deliveries refund Ana 7");
    kit.tick(4);
    assert_eq!(variable(&ana, "n"), "23");
}
