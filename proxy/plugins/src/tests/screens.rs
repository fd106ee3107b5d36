use vestibule_api::{BackendEvent, Value};

use super::*;

#[test]
fn a_string_is_never_markup() {
    let body = "local typed = '&k{a}%vestibule_player%'
        player:message(typed)
        player:message(text('&a{a} {b} %vestibule_player%', { a = typed, b = 1.5 }))
        player:message(vestibule.join({ player, typed }, '-'))";
    let typed = "&k{a}%vestibule_player%";
    assert_eq!(Rig::running("", body).run("go"), format!("{typed}|{typed} 1.5 Ana|Ana-{typed}"));
}

#[test]
fn a_dialog_waits_for_its_answer() {
    let body = "local id, answers = player:dialog({ title = 'Name',
            fields = { { name = 'pet', kind = 'text', label = 'Pet' } },
            buttons = { { id = 'ok', label = 'Done' } } })
        player:message(if id then `{id} {answers.pet}` else 'closed')";
    let mut rig = Rig::running("", body);
    rig.run("go");
    rig.kit.submit(&rig.ana, "Done", &[("pet", Value::from("Rex"))]);
    assert_eq!(rig.last_message(), "ok Rex");

    // The second takes the first one's place.
    assert_eq!([rig.run("go"), rig.run("go")], ["", "closed"]);
    rig.kit.press(&rig.ana, "Close");
    assert_eq!(rig.view(&rig.ana).messages().len(), 3);
}

#[test]
fn a_menu_calls_back_and_timers_run_until_they_are_cancelled() {
    let body = "local n = 0
        local timer = vestibule.every(2, function() n += 1 player:sidebar('Count', { n }) end)
        player:menu({ title = 'Stop', items = { { slot = 13, item = 'barrier',
            on_click = function(_, click) if click.right then timer:cancel() end end } } })";
    let mut rig = Rig::running("", body);
    rig.run("go");
    rig.tick(4);
    rig.kit.click(&rig.ana, 13);
    rig.tick(2);
    rig.kit.right_click(&rig.ana, 13);
    rig.tick(10);
    assert_eq!(rig.view(&rig.ana).sidebar(), ["3"]);
}

#[test]
fn a_command_has_arguments_subcommands_and_permissions() {
    let main = "vestibule.command({ name = 'Go', aliases = { 'g' },
        arguments = { { name = 'n', kind = 'integer', min = 1, max = 3, optional = true } },
        run = function(player, it) player:message(it.n or 'none') end,
        subcommands = { { name = 'reset', staff = true, run = function(it) it:message('reset') end } } })";
    let mut rig = Rig::new(main);
    assert_eq!([rig.run("g"), rig.run("go 2")], ["none", "2"]);
    assert!(rig.run("go 4").contains("1 to 3"));
    assert_ne!(rig.run("go reset"), "reset");
    rig.deny("demo.go");
    assert_ne!(rig.run("go"), "none");
    rig.ana = rig.join("Admin");
    assert_eq!(rig.run("go reset"), "reset");
}

#[test]
fn a_player_is_the_same_key_from_joining_to_quitting() {
    let main = "local deaths = {}
        vestibule.on_join(function(player) deaths[player] = 0 end)
        vestibule.on_backend('presence', function(player, event)
            if event.kind == 'died' then deaths[player] += 1 end
        end)
        vestibule.on_quit(function(player) vestibule.broadcast(deaths[player]) end)";
    let mut rig = Rig::new(main);
    let ben = rig.join("Ben");
    rig.on_backend(&ben, BackendEvent::Died);
    rig.tick(100);
    rig.quit(&ben);
    assert_eq!(rig.last_message(), "1");
}

#[test]
fn a_timer_that_is_already_due_can_be_cancelled() {
    let body = "local second
        vestibule.after(1, function() second:cancel() player:message('first') end)
        second = vestibule.after(1, function() player:message('second') end)";
    let mut rig = Rig::running("", body);
    rig.run("go");
    rig.tick(2);
    assert_eq!(rig.last_message(), "first");
}

#[test]
fn a_node_is_the_same_in_any_case() {
    let body = "player:message(tostring(player:can('demo.FreeRide')))";
    assert_eq!(Rig::running("vestibule.permission('demo.FreeRide')", body).run("go"), "true");
}
