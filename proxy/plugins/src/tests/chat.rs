use super::*;

const FILTER: &str = "vestibule.on_chat(function(player, line)
    if line == 'rude' then player:message('Be kind.') return false end
end)\n";

fn filtering(main: &str, config: &str) -> Rig {
    let manifest = manifest("demo") + "uses = ['chat']";
    let config = ("../../config/plugins.toml", config);
    Rig::with(&[("plugin.toml", &manifest), ("main.luau", main), config])
}

fn says(rig: &mut Rig, line: &str) -> bool {
    rig.kit.chat(&rig.ana, line)
}

#[test]
fn judging_or_hearing_chat_needs_the_manifest_to_say_so() {
    for main in [FILTER, "vestibule.on_event('Vestibule.Chat', print)"] {
        assert!(Rig::new(main).status().contains("`uses = [\"chat\"]`"), "{main}");
    }
}

#[test]
fn a_handler_that_fails_has_no_say_and_a_stopped_plugin_lets_all_through() {
    let main = "vestibule.on_chat(function(_, line)
        while line == 'loop' do end
        error('oops')
    end)\n";
    let mut rig = filtering(&(main.to_owned() + FILTER), "call-ms = 20\ntick-ms = 1000");
    let lines = ["hello", "rude", "loop", "loop", "loop", "rude"];
    assert_eq!(lines.map(|line| says(&mut rig, line)), [true, false, true, true, true, true]);
    assert!(rig.status().contains("stopped") && !rig.view(&rig.ana).was_told(FAILED));
}

#[test]
fn using_up_the_plugin_s_time_neither_gets_a_line_past_nor_stops_chat() {
    let main = command("go", "while true do end") + FILTER;
    let mut rig = filtering(&main, "call-ms = 100\ntick-ms = 100");
    rig.tick(1);
    assert_eq!(rig.run("go"), FAILED);
    assert_eq!([says(&mut rig, "rude"), says(&mut rig, "hello")], [false, true]);
}

#[test]
fn a_line_that_cannot_be_judged_in_this_tick_is_dropped_with_a_message() {
    let slow = "vestibule.on_chat(function(_, line) while line == 'slow' do end end)";
    let mut rig = filtering(slow, "call-ms = 100\ntick-ms = 100");
    assert_eq!([says(&mut rig, "slow"), says(&mut rig, "hello")], [true, false]);
    assert!(rig.last_message().contains("too busy"));
    rig.tick(1);
    assert!(says(&mut rig, "hello"));
}

#[test]
fn using_up_what_a_player_may_be_shown_gets_no_line_past() {
    let main = command("go", "while true do player:message('a') end") + FILTER;
    let mut rig = filtering(&main, "call-ms = 1000\ntick-ms = 1000");
    rig.run("go");
    assert!(!says(&mut rig, "rude") && rig.last_message().contains("too busy"));
}
