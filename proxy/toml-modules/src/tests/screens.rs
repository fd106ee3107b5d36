use vestibule_api::glam::{DVec3, ivec3};

use super::*;

const RULES: &str = r#"
variables.accepted = { type = "flag" }
[dialogs.rules]
title = "Rules"
required-until = "{accepted}"
buttons = [
  { label = "Accept", do = [{ set = { accepted = true } }] },
  { label = "Nothing" },
  { label = "Decline", do = [{ kick = "Goodbye" }] },
]
"#;

#[test]
fn a_required_dialog_outlasts_a_reload_a_rejoin_and_its_own_other_buttons() {
    let (mut kit, ana) = start(RULES);
    let is_asked =
        |kit: &Kit, player: &Player| kit.view(player).buttons() == ["Accept", "Nothing", "Decline"];
    kit.press(&ana, "Nothing");
    assert!(is_asked(&kit, &ana));
    reload(&mut kit, FILE, &format!("{RULES}# edited"));
    assert!(is_asked(&kit, &ana));
    kit.press(&ana, "Decline");
    assert_eq!(kit.view(&ana).disconnection(), Some("Goodbye"));
    kit.quit(&ana);

    let ana = arrive(&mut kit, "Ana");
    kit.break_store(true);
    kit.press(&ana, "Accept");
    kit.tick(40);
    assert_eq!(kit.view(&ana).dialog(), None);
}

#[test]
fn another_file_s_window_waits_for_a_required_dialog() {
    let news = r#"on.join = [{ dialog = "news" }]
        dialogs.news.title = "News""#;
    let mut kit = builder(RULES).file("modules/news.toml", news).start().unwrap();
    let ana = arrive(&mut kit, "Ana");
    kit.press(&ana, "Accept");
    assert_eq!(kit.view(&ana).dialog().unwrap(), "News");
}

#[test]
fn a_dialog_s_buttons_have_its_inputs_and_the_arguments_that_led_to_it() {
    let (mut kit, ana) = start(
        r#"[commands.ask]
        arguments = [{ name = "topic", type = "word" }]
        do = [{ dialog = "form" }]
        [dialogs.form]
        title = "About {topic}"
        inputs = [
          { name = "stars", type = "integer", min = 1, max = 5 },
          { name = "share", type = "decimal", max = 1 },
          { name = "nick-name", type = "word" },
        ]
        buttons = [
          { label = "Hidden", if = "permission test.vip" },
          { label = "Send", do = [{ message = "{topic} {stars} {share} {nick-name}" }] },
        ]"#,
    );
    for (nick, told) in [("ani", "food 4 0.7 ani"), ("a b", "not one word")] {
        kit.command(&ana, "ask food");
        assert_eq!(kit.view(&ana).buttons(), ["Send", "Close"]);
        let share = f64::from(0.7_f32).into();
        kit.submit(
            &ana,
            "Send",
            &[("stars", 4.5.into()), ("share", share), ("nick-name", nick.into())],
        );
        assert!(last_message(&kit, &ana).contains(told), "{}", last_message(&kit, &ana));
    }
}

#[test]
fn a_menu_is_redrawn_after_a_click_and_sells_a_thing_once() {
    let (mut kit, ana) = start(
        r#"variables.owned = { type = "flag" }
        commands.shop.do = [{ menu = "shop" }]
        [menus.shop]
        title = "Shop"
        items = [
          { slot = 9, item = "diamond", if = "not {owned}", do = [{ charge = { money = 9 } }, { set = { owned = true } }, { give = { diamond = 1 } }] },
          { slot = 9, item = "barrier", right-click = [{ close = true }] },
        ]"#,
    );
    let shown = |kit: &Kit| {
        kit.view(&ana).menu().map(|slots| (slots.len(), slots[9].clone().unwrap().kind))
    };
    kit.command(&ana, "shop");
    [9, 9].iter().for_each(|slot| kit.click(&ana, *slot));
    assert_eq!(kit.answer_rcon(|_| Ok("Gave 1".to_owned())).len(), 1);
    assert_eq!((ana.balance("money"), shown(&kit)), (91, Some((18, item!("barrier")))));
    kit.right_click(&ana, 9);
    assert_eq!(shown(&kit), None);
}

#[test]
fn displays_follow_their_conditions_the_world_and_the_backend_s_switch() {
    let (mut kit, ana) = start(
        r#"variables.n = { type = "integer", default = 1 }
        commands.up.do = [{ add = { n = 1 } }]
        bars.goal = { text = "{n} of 4", progress = "{n} / 4", if = "{n} > 1" }
        sidebar = { title = "T", lines = ["{online} online", "%game_level%"] }
        tab = { header = ["a", "b"] }
        waypoints.home = { at = [1, -2, 3] }"#,
    );
    assert_eq!(kit.view(&ana).bars(), []);
    kit.command(&ana, "up");
    arrive(&mut kit, "Bea");
    kit.tick(20);
    let view = kit.view(&ana);
    assert_eq!(view.bars(), [("2 of 4".to_owned(), 0.5)]);
    assert_eq!(view.sidebar(), ["2 online", "12"]);
    assert_eq!(view.tab_list(), Some(("a\nb".to_owned(), String::new())));
    assert_eq!(view.waypoints(), [Waypoint::new(ivec3(1, -2, 3), Color::WHITE)]);

    kit.locate(&ana, "minecraft:the_nether", DVec3::ZERO);
    kit.tick(2);
    assert_eq!(kit.view(&ana).waypoints(), []);
    send(&mut kit, &ana, "quiet");
    let view = kit.view(&ana);
    assert!(view.bars().is_empty() && view.sidebar().is_empty() && view.tab_list().is_none());
}
