//! Many players at once, and what is left to do when time or a budget has run out.

use super::*;

/// `busy()` uses up a tick, under `SHORT_TICKS`.
const BUSY: &str = "local function busy() for _ = 1, 3e4 do end end\n";
const SHORT_TICKS: (&str, &str) = ("../../config/plugins.toml", "call-ms = 1000\ntick-ms = 1");

const ARENA: &str = "local arena = vestibule.world({ script = 'arena', spawn = vector.one })\n";

/// Uses up what `player` may be shown.
const FLOOD: &str = "for _, n in { 9000, 1 } do
    while pcall(player.message, player, string.rep('a', n)) do end
end ";

#[test]
fn a_player_whose_budget_is_used_up_holds_up_nobody_else() {
    let body = FLOOD.to_owned()
        + "vestibule.broadcast('off we go')
        local others = vestibule.players()
        table.remove(others, table.find(others, player))
        arena:start({ player, others[1] })";
    let main = ARENA.to_owned() + &command("go", &body);
    let mut rig = Rig::with(&[("main.luau", &main), ("arena.luau", "")]);
    let ben = rig.join("Ben");
    rig.run("go");
    assert!(rig.view(&ben).was_told("off we go") && rig.is_hosted(&ben));
    assert!(!rig.view(&rig.ana).was_told(FAILED));
}

#[test]
fn a_broadcast_that_reaches_nobody_or_is_too_large_is_an_error() {
    for body in [
        "while true do vestibule.broadcast(text('<rainbow>' .. string.rep('a', 400))) end",
        "vestibule.broadcast(text('<rainbow>' .. string.rep('a', 2000)))",
    ] {
        let mut rig = Rig::running("", body);
        rig.run("go");
        assert_eq!(rig.last_message(), FAILED);
    }
}

#[test]
fn a_worlds_data_is_charged_once_for_all_its_players() {
    let body = "arena:start(vestibule.players(), string.rep('a', 250000))";
    let main = ARENA.to_owned() + &command("go", body);
    let mut rig = Rig::with(&[("main.luau", &main), ("arena.luau", "")]);
    let others = Vec::from_iter((0..20).map(|n| rig.join(&format!("Bot{n}"))));
    rig.run("go");
    assert!(others.iter().all(|it| rig.is_hosted(it)));
}

#[test]
fn everyone_is_seen_to_quit_before_a_plugin_is_replaced_or_switched_off() {
    let main = BUSY.to_owned()
        + "vestibule.on_quit(function(player) busy() vestibule.add('quits', 1) end)
        vestibule.on_join(function(player) player:message(vestibule.get('quits') or 0) end)";
    let mut rig = Rig::with(&[("main.luau", &main), SHORT_TICKS]);
    for name in ["Ben", "Cleo"] {
        rig.join(name);
    }
    rig.tick(10);
    rig.write("main.luau", &format!("{main} print(2)"));
    rig.reload().unwrap();
    rig.tick(10);
    assert_eq!(rig.last_message(), "3");

    for is_on in [false, true] {
        rig.write("plugin.toml", &format!("{}enabled = {is_on}", manifest("demo")));
        rig.reload().unwrap();
        rig.tick(10);
    }
    assert_eq!(rig.last_message(), "6");
}

#[test]
fn a_world_sees_its_last_player_leave_in_a_tick_that_has_no_time_left() {
    let main =
        [ARENA, &command("go", "arena:start({ player })"), &command("out", "player:dismiss()")]
            .concat();
    let arena = BUSY.to_owned()
        + "world.on_leave(busy) world.on_leave(function(player) player:message('seen') end)";
    let mut rig = Rig::with(&[("main.luau", &main), ("arena.luau", &arena), SHORT_TICKS]);
    rig.tick(5);
    rig.run("go");
    rig.tick(5);
    rig.run("out");
    assert!(rig.view(&rig.ana).was_told("seen"));
}
