use super::*;

#[test]
fn a_script_reaches_nothing_but_its_bindings() {
    let absent = "io, loadstring, load, getfenv, setfenv, dofile, package, os.getenv, os.execute";
    let body = format!("player:message(next({{ {absent}, debug.getregistry }}) or 'none')");
    assert_eq!(Rig::running("", &body).run("go"), "none");
    assert!(error_of("vestibule.wait = nil").contains("readonly"));
    assert!(error_of("player:kick('bye')").contains("`uses = [\"kick\"]`"));
    assert!(error_of("vestibule.rcon('op Ana')").contains("only while the plugin loads"));
}

#[test]
fn a_plugin_that_passes_a_limit_fails_and_the_third_time_is_stopped_until_a_reload() {
    for body in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "coroutine.resume(coroutine.create(function() while true do end end))",
        "string.rep('a', 200):match(string.rep('a-', 20) .. 'b')",
        "local all = {} while true do table.insert(all, buffer.create(1e7)) end",
    ] {
        let config = ("../../config/plugins.toml", "call-ms = 20\ntick-ms = 1000");
        let main = command("go", body) + &command("fine", "player:message('fine')");
        let mut rig = Rig::with(&[("main.luau", &main), config]);
        assert_eq!([rig.run("go"), rig.run("fine")], [FAILED, "fine"], "{body}");
        assert_eq!([rig.run("go"), rig.run("go"), rig.run("fine")], [FAILED; 3], "{body}");
        assert!(rig.status().contains("stopped"));
        rig.reload().unwrap();
        assert_eq!(rig.run("fine"), "fine");
    }
}

#[test]
fn deep_recursion_is_an_error_and_not_a_crash() {
    for body in [
        "local function f() return 1 + f() end f()",
        "local function f() string.gsub('a', 'a', f) end f()",
        "local function f() coroutine.wrap(f)() end f()",
        "local function f() table.sort({ 1, 2 }, f) end f()",
        "local t = setmetatable({}, { __tostring = function(t) print(t) end }) print(t)",
    ] {
        assert_eq!(Rig::running("", body).run("go"), FAILED, "{body}");
    }
}

#[test]
fn what_is_too_large_or_too_fast_is_refused_with_its_cause() {
    for (statement, expected) in [
        ("for _ = 1, 1e6 do player:message('hi') end", "shows one player too much"),
        ("for i = 1, 99 do player:bar(`b{i}`, { title = 'a' }) end", "at most 16"),
        ("for _ = 1, 1e6 do vestibule.after(9, print) end", "at most 10000 timers"),
        ("player:set('a', string.rep('a', 20000))", "more than 16 KiB"),
        ("local t = {} t[1] = t player:set('a', t)", "holds itself"),
        ("player:set('a', { [2] = 1 })", "a list with no gaps"),
        ("player:set('a', 0 / 0)", "not a finite number"),
        (
            "local t = text('a') for _ = 1, 9 do t = text(string.rep('{t}', 9), { t = t }) end player:message(t)",
            "KiB",
        ),
        (
            "player:sidebar('a', table.create(15, text('<rainbow>' .. string.rep('a', 1000))))",
            "larger than 272 KiB",
        ),
        ("string.rep('a', 1e6):find(string.rep('a', 1e5) .. 'b', 1, true)", "too long to search"),
        ("player:sound('entity.player.levelpu')", "did you mean `entity.player.levelup`?"),
        ("player.message('hi')", "call it with `:`"),
    ] {
        let body = format!(
            "local it vestibule.after(1, function() player:message(tostring(it)) end) \
             it = select(2, pcall(function() {statement} end))"
        );
        let config = ("../../config/plugins.toml", "call-ms = 1000\ntick-ms = 1000");
        let mut rig = Rig::with(&[("main.luau", &command("go", &body)), config]);
        rig.run("go");
        rig.tick(1);
        let error = rig.last_message();
        assert!(error.contains("plugins/demo/main.luau:1") && error.contains(expected), "{error}");
    }
}

#[test]
fn what_does_not_fit_in_a_tick_waits_and_a_plugin_that_never_catches_up_is_stopped() {
    let main = "local function work() for _ = 1, 1e4 do end vestibule.spawn(work) end
        for _ = 1, 1000 do vestibule.spawn(work) end";
    let config = ("../../config/plugins.toml", "call-ms = 1000\ntick-ms = 1");
    let mut rig = Rig::with(&[("main.luau", main), config]);
    rig.tick(50);
    assert!(rig.status().contains("running"));
    rig.tick(60);
    assert!(rig.status().contains("stopped"));
}

#[test]
fn a_long_stretch_with_no_call_or_loop_is_cut_off() {
    let before = "local a = string.rep('a', 8e6) local b, n = a .. 'b', 0 ";
    let body = "n += if a < b then 1 else 0 ".repeat(2000);
    let main = before.to_owned() + &command("go", &body) + &command("n", "player:message(n)");
    let config = ("../../config/plugins.toml", "call-ms = 20\ntick-ms = 1000");
    let mut rig = Rig::with(&[("main.luau", &main), config]);
    assert_eq!(rig.run("go"), FAILED);
    assert!(rig.run("n").parse::<u32>().unwrap() < 2000);
}

#[test]
fn a_placeholder_cannot_outgrow_what_it_was_charged_for() {
    let before = "vestibule.placeholder('small') vestibule.placeholder('large', '', 4096)";
    let show = "player:sidebar('', table.create(15, text(string.rep('%demo_large%', 5))))";
    for (body, expected) in [
        ("vestibule.set_placeholder('small', string.rep('a', 400))", ""),
        ("vestibule.set_placeholder('small', string.rep('a', 600))", FAILED),
        ("vestibule.set_placeholder('large', text('%demo_small%'))", ""),
        ("vestibule.set_placeholder('large', text('%demo_large%'))", FAILED),
        (&*show.replace("large", "small"), ""),
        (show, FAILED),
    ] {
        assert_eq!(Rig::running(before, body).run("go"), expected, "{body}");
    }
    let rig = Rig::new("vestibule.placeholder('p', text('%demo_p%%demo_p%'))");
    assert!(rig.status().contains("it may have 4 KiB"));
}

#[test]
fn a_text_counts_for_all_that_its_placeholders_come_to() {
    let before = "vestibule.placeholder('p', string.rep('a', 4000))";
    let show = |markup: &str| {
        let lore = format!("table.create(200, text('{markup}'))");
        let items = format!("{{ {{ slot = 0, item = {{ kind = 'stone', lore = {lore} }} }} }}");
        Rig::running(before, &format!("player:menu({{ title = '', items = {items} }})")).run("go")
    };
    assert_eq!(show("%vestibule_player%"), "");
    assert_eq!([show("%demo_p%"), show("<hover:show_text:\"%demo_p%\">a")], [FAILED; 2]);
}
