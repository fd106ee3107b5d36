use vestibule_api::Language;

use super::*;

const HELLO: &str = "player:message('hello')";

#[test]
fn a_plugin_that_cannot_load_is_named_with_its_line_and_leaves_nothing_behind() {
    let declared = command("go", HELLO);
    for (main, expected) in [
        ("local = 1", "plugins/demo/main.luau:2: Expected identifier"),
        ("error('boom')", "plugins/demo/main.luau:2: boom"),
        (
            "while true do pcall(function() while true do end end) end",
            "main.luau:2: this ran for more",
        ),
        ("coroutine.yield()", "it never finishes loading"),
        ("vestibule.wait(1)", "main.luau:2: vestibule.wait: it cannot be used yet"),
        ("vestibule.command({ nmae = 'x' })", "there is no field `nmae`; did you mean `name`?"),
        ("vestibule.permission('vestibule.stop')", "such as `demo.play`"),
        ("require('../other/main')", "that is outside the plugin"),
        ("require('./main')", "is declared twice"),
        (&command("taken", ""), "the command `taken` is already taken"),
        (&format!("return {}1{}", "(".repeat(5000), ")".repeat(5000)), "recursion"),
    ] {
        let mut rig = Rig::with(&[
            ("main.luau", &format!("{declared}{main}")),
            ("../a/plugin.toml", &manifest("a")),
            ("../a/main.luau", &command("taken", HELLO)),
        ]);
        assert!(rig.status().contains(expected), "{main}: {}", rig.status());
        assert_eq!(rig.run("taken"), "hello");
        assert_ne!(rig.run("go"), "hello");
    }
}

#[test]
fn files_are_read_however_they_were_saved() {
    let main = "\u{feff}local greet = require('./Lib/greet')\r\n".to_owned()
        + "local config = vestibule.config({ max_players = 2, spawn = vector.zero, word = 'a' })\r\n"
        + &command("go", "player:message(greet(player, config.max_players + config.spawn.y))");
    let mut rig = Rig::with(&[
        ("main.luau", &main),
        (
            "lib/greet.luau",
            "return function(a, b) return tr(require('./key'), { a = a, b = b }) end",
        ),
        ("lib/key.luau", "return 'hello'"),
        ("config.toml", "\u{feff}Max-Players = 16\r\nspawn = [0, 4, 0]\r\n"),
        ("locales/en.toml", "hello = '&aHello, {a}: {b}'"),
        ("locales/es_ES.toml", "hello = '&aHola, {a}'"),
    ]);
    assert_eq!(rig.run("go"), "Hello, Ana: 20");
    rig.kit.speak(&rig.ana, Language::Spanish);
    assert_eq!(rig.run("go"), "Hola, Ana");

    rig.write("config.toml", "max_players = '16'");
    rig.reload().unwrap();
    assert!(rig.status().contains("`max_players` in config.toml must be a number"));
}

#[test]
fn a_reload_restarts_only_the_plugin_that_changed() {
    let counter = |name| format!("local n = 0 {}", command(name, "n += 1 player:message(n)"));
    let mut rig = Rig::with(&[
        ("main.luau", &counter("go")),
        ("../a/plugin.toml", &manifest("a")),
        ("../a/main.luau", &counter("other")),
    ]);
    assert_eq!([rig.run("go"), rig.run("other")], ["1", "1"]);
    rig.write("main.luau", &(counter("go") + "n = 10"));
    rig.reload().unwrap();
    assert_eq!([rig.run("go"), rig.run("other")], ["11", "2"]);

    rig.write("plugin.toml", &(manifest("demo") + "enabled = false"));
    rig.reload().unwrap();
    assert!(rig.status().contains("demo 1.0: off"));
    assert_ne!(rig.run("go"), "12");
}

#[test]
fn a_call_that_waits_across_a_reload_goes_on_in_the_old_script() {
    let body = "local result = say:run() player:message(`old {result.status}`)";
    let mut rig = Rig::running("local say = vestibule.rcon('say hi')", body);
    rig.run("go");
    rig.write("main.luau", "");
    rig.reload().unwrap();
    rig.answer_rcon(|_| Ok(String::new()));
    assert_eq!(rig.last_message(), "old unchecked");
}

#[test]
fn plugins_run_each_others_actions_and_hear_each_others_events() {
    let other = "vestibule.action('double', function(player, it)
            if it.n > 5 then return player:refuse('too many') end
            vestibule.publish('doubled', player, { n = it.n * 2 })
        end)";
    let main = "vestibule.on_event('a.doubled', function(player, it) player:message(it.n) end)
        vestibule.command({ name = 'go', arguments = { { name = 'n', kind = 'integer' } },
            run = function(player, it)
                player:message(tostring((vestibule.act('a.double', player, it))))
            end })";
    let mut rig = Rig::with(&[
        ("main.luau", main),
        ("../a/plugin.toml", &manifest("a")),
        ("../a/main.luau", other),
    ]);
    assert_eq!(rig.run("go 2"), "4|true");
    assert_eq!(rig.run("go 6"), "too many|false");
}
