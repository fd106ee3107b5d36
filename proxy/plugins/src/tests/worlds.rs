use vestibule_api::glam::ivec3;
use vestibule_api::{Doors, Input, block};

use super::*;

const MAIN: &str = "local arena = vestibule.world({ script = 'arena', doors = 'shared', spawn = vector.create(0.5, 5, 0.5),
        fills = { { from = vector.create(3, 4, 3), to = vector.create(-3, 4, -3), block = 'snow_block' } } })
    local rounds = {}
    vestibule.command({ name = 'go', run = function(player)
        rounds[arena:start(vestibule.players(), { host = player })] = 'ours'
    end })
    vestibule.on_message('dug', function(data, world)
        data.by:message(`{rounds[world]} {data.at.y}`)
        world:send('end')
    end)";

fn arena(script: &str) -> (Rig, Player) {
    let mut rig = Rig::with(&[("main.luau", MAIN), ("arena.luau", script)]);
    let ben = rig.join("Ben");
    rig.run("go");
    (rig, ben)
}

#[test]
fn a_world_has_players_blocks_entities_and_messages() {
    let (mut rig, ben) = arena(
        "local host, names = world.data().host, {}
        names[world.spawn({ mob = 'pig' }, vector.create(0, 5, 2))] = 'Pig'
        world.on_enter(function(player) player:set_mode('survival') player:set_item(0, 'iron_shovel') end)
        world.on_tick(function() host:action_bar(#world.players()) end)
        world.on_input(function(player, input)
            if input.kind == 'interact' then player:message(names[input.entity]) end
            if input.kind ~= 'dig' then return end
            world.set_block(input.at, 'air')
            world.send('dug', { by = host, at = input.at })
        end)
        world.on_message('end', function() vestibule.wait(5) world.close() end)",
    );
    let (ana, at) = (rig.ana.clone(), ivec3(1, 4, 1));
    rig.tick(1);
    assert_eq!(rig.view(&ana).action_bar().unwrap(), "2");
    let pig = rig.stage(&ana).entities().next().unwrap().0;
    rig.input(&ana, Input::Interact(pig));
    assert_eq!(rig.last_message(), "Pig");

    assert_eq!(rig.stage(&ana).block(at), block!("snow_block"));
    rig.input(&ben, Input::Dig(at, block!("snow_block")));
    assert_eq!((rig.stage(&ana).block(at), rig.last_message()), (block!("air"), "ours 4"));
    assert!(rig.status().contains("1 worlds"));
    rig.tick(5);
    assert!(!rig.is_hosted(&ana) && !rig.is_hosted(&ben));
    assert!(rig.status().contains("0 worlds"));
}

#[test]
fn a_world_knows_of_doors_plates_and_what_a_player_touches() {
    let (mut rig, _) = arena(
        "world.set_block(vector.create(0, 6, 0), 'water')
        world.on_input(function(player, input)
            local under, around = world.block_under(player), world.blocks_around(player)
            player:message(`{input.kind} {input.at.x} {input.block} {under.y} {#around} {around[1].y}`)
        end)",
    );
    let (ana, at) = (rig.ana.clone(), ivec3(2, 5, 0));
    assert_eq!(rig.stage(&ana).scene().doors, Doors::Shared);
    rig.input(&ana, Input::StepOnPlate(at, block!("oak_pressure_plate")));
    assert_eq!(rig.last_message(), "step_on_plate 2 oak_pressure_plate 4 1 6");
    rig.input(&ana, Input::UseDoor(at));
    assert_eq!(rig.last_message(), "use_door 2 nil 4 1 6");
}

#[test]
fn a_world_that_fails_returns_its_players_and_the_plugin_goes_on() {
    for body in [
        "error('bug')",
        "while true do end",
        "for _ = 1, 999 do world.spawn({ mob = 'pig' }, vector.zero) end",
        "world.fill(vector.zero, vector.one * 1e7, 'stone')",
        "for x = 1, 999 do world.set_block(vector.create(x * 16, 0, 0), 'stone') end",
        "world.spawn({ mob = 'pig' }, vector.one * math.huge)",
    ] {
        let (mut rig, ben) = arena(&format!("world.on_tick(function() {body} end)"));
        assert!(rig.is_hosted(&ben));
        rig.tick(1);
        assert!(!rig.is_hosted(&ben) && rig.view(&ben).was_told(FAILED), "{body}");
        rig.run("go");
        assert!(rig.is_hosted(&ben), "{body}");
    }
}

#[test]
fn the_looks_of_a_worlds_entities_are_limited_together() {
    for (then, stays) in [("", false), (":remove()", true), (":set_look({ text = 'a' })", true)] {
        let look = "{ text = string.rep('a', 7000) }";
        let (mut rig, ben) =
            arena(&format!("world.on_tick(function() world.spawn({look}, vector.zero){then} end)"));
        rig.tick(250);
        assert!(rig.is_hosted(&ben));
        rig.tick(100);
        assert_eq!(rig.is_hosted(&ben), stays, "{then}");
    }
}

#[test]
fn a_player_shaped_entity_has_a_skin() {
    let (mut rig, ben) = arena("world.spawn({ mob = 'player', skin = 'jeb_' }, vector.zero)");
    let (_, entity) = rig.stage(&ben).entities().next().unwrap();
    assert_eq!(entity.appearance().skin, Some("jeb_".parse().unwrap()));
}
