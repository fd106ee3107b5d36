use vestibule_api::glam::dvec3;

use super::*;

const OVERWORLD: &str = "minecraft:overworld";
const ALL: &str = r#"
on.first-join = [{ message = "first" }]
on.join = [{ message = "join {first}" }]
on.quit = [{ to = "everyone", message = "{player} left" }]
timers.tips = { every = "10s", rotate = true, do = [{ message = "one" }, { message = "two" }] }
regions.box = { from = [5, 9, 5], to = [-1, 0, -1], enter = [{ message = "in" }], leave = [{ message = "out" }] }
"#;

fn stand(kit: &mut Kit, player: &Player, dimension: &str, x: f64) {
    kit.locate(player, dimension, dvec3(x, 1.0, 0.0));
    kit.tick(2);
}

#[test]
fn joining_and_quitting_each_fire_once() {
    let (mut kit, ana) = start(ALL);
    let bea = arrive(&mut kit, "Bea");
    send(&mut kit, &ana, "quiet");
    send(&mut kit, &ana, "main");
    assert_eq!(kit.view(&ana).messages(), ["first", "join true"]);
    kit.quit(&ana);
    assert_eq!(last_message(&kit, &bea), "Ana left");
    let ana = arrive(&mut kit, "Ana");
    assert_eq!(kit.view(&ana).messages(), ["join false"]);
}

#[test]
fn a_reload_fires_nothing_and_timers_keep_their_place() {
    let (mut kit, ana) = start(ALL);
    stand(&mut kit, &ana, OVERWORLD, 0.0);
    kit.tick(300);
    kit.edit(FILE, &format!("{ALL}# edited"));
    reload(&mut kit, "modules/new.toml", r#"on.join = [{ message = "new" }]"#);
    kit.tick(100);
    assert_eq!(kit.view(&ana).messages(), ["first", "join true", "in", "one", "two"]);

    for switch in ["enabled = false", "enabled = true"] {
        reload(&mut kit, "modules.toml", switch);
        kit.tick(2);
    }
    assert_eq!(kit.view(&ana).messages()[5..], ["in"]);
}

#[test]
fn a_region_is_a_box_of_blocks_in_one_dimension() {
    let (mut kit, ana) = start(ALL);
    for (dimension, x, told) in [
        (OVERWORLD, -1.1, "join true"),
        (OVERWORLD, -0.9, "in"),
        (OVERWORLD, 5.9, "in"),
        ("minecraft:the_end", 0.0, "out"),
        (OVERWORLD, 0.0, "in"),
        (OVERWORLD, 6.0, "out"),
    ] {
        stand(&mut kit, &ana, dimension, x);
        assert_eq!(last_message(&kit, &ana), told, "{dimension} {x}");
    }
    assert_eq!(kit.view(&ana).messages().len(), 6);
}

#[test]
fn nothing_fires_on_a_backend_that_has_the_file_off() {
    let (mut kit, ana) = start(ALL);
    for backend in ["quiet", "silent"] {
        send(&mut kit, &ana, backend);
        stand(&mut kit, &ana, OVERWORLD, 0.0);
        kit.tick(200);
    }
    assert_eq!(kit.view(&ana).messages(), ["first", "join true"]);
}

#[test]
fn a_game_s_event_brings_its_values() {
    let (mut kit, ana) = start(
        r#"commands.go.do = [{ run = "game.win", with = { score = "3 * 4" } }]
        on."game.won" = [{ if = "{score} > 10", pay = { money = "{score}" } }]"#,
    );
    kit.command(&ana, "go");
    assert_eq!(ana.balance("money"), 112);
}

#[test]
fn triggers_that_set_each_other_off_through_a_game_stop() {
    let (mut kit, ana) = start(
        r#"commands.go.do = [{ run = "game.win" }]
        variables.wins = { type = "integer" }
        on."game.won" = [{ add = { wins = 1 } }, { run = "game.win" }]"#,
    );
    kit.command(&ana, "go");
    assert_eq!(variable(&ana, "wins"), "8");
    assert!(was_logged(&mut kit, "set itself off 8 times in a row"));
}

#[test]
fn quick_events_that_each_give_are_no_loop() {
    let (mut kit, ana) = start(r#"on."game.won" = [{ give = { bread = 1 } }]"#);
    (0..12).for_each(|_| win(&mut kit, &ana, 1));
    assert_eq!(kit.answer_rcon(|_| Ok("Gave 1".to_owned())).len(), 12);
}

#[test]
fn many_files_may_each_send_a_command_at_a_join_and_at_a_border() {
    let file = r#"on.join = [{ rcon = "say hi" }]
        regions.box = { from = [50, 0, 0], to = [59, 9, 9], enter = [{ rcon = "say in" }] }"#;
    let mut kit = builder("").start().unwrap();
    (0..12).for_each(|n| kit.edit(&format!("modules/file{n}.toml"), file));
    kit.reload().unwrap();
    let ana = arrive(&mut kit, "Ana");
    stand(&mut kit, &ana, OVERWORLD, 55.0);
    assert_eq!(kit.answer_rcon(|_| Ok(String::new())).len(), 24);
}

#[test]
fn a_region_whose_command_keeps_leading_back_into_it_stops() {
    let (mut kit, ana) = start(
        r#"regions.box = { from = [50, 0, 0], to = [59, 9, 9], enter = [{ rcon = "tp {player} 0 1 0" }] }"#,
    );
    for x in [55.0, 0.0].repeat(9) {
        stand(&mut kit, &ana, OVERWORLD, x);
    }
    assert_eq!(kit.answer_rcon(|_| Ok(String::new())).len(), 8);
}

#[test]
fn a_first_join_whose_gift_fails_is_tried_at_the_next() {
    let (mut kit, ana) = start("on.first-join = [{ give = { bread = 1 } }]");
    kit.quit(&ana);
    for (answer, commands) in [("No entity was found", 1), ("Gave 1", 1), ("", 0)] {
        assert_eq!(kit.answer_rcon(|_| Ok(answer.to_owned())).len(), commands);
        let ana = arrive(&mut kit, "Ana");
        kit.quit(&ana);
    }
}
