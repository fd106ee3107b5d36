//! The rules that need no client. `tests/e2e/build-hub.test.js` plays the rest.

use serde::de::IgnoredAny;
use vestibule_api::glam::{DVec3, IVec3, dvec3, ivec3};
use vestibule_api::testkit::Kit;
use vestibule_api::*;

use crate::Hub;
use crate::module::BuildWorld;

/// A game that is set up after the hub, as a plugin is. It notes what it is asked and told.
struct Game {
    notes: Vec<String>,
    scene: Scene,
}

impl Module for Game {
    const NAME: &'static str = "game";
    const FILES: &'static [File] = &[File::new("game.toml", "")];
    type Config = IgnoredAny;

    fn new(_: IgnoredAny, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        let note = |what: &'static str| {
            move |game: &mut Self, _: &mut Context<Self>, call: Call| {
                let values = call.values().filter(|(name, _)| *name != "tick");
                let values = values.map(|(name, value)| format!(" {name}={value:?}"));
                game.notes.push(what.to_owned() + &String::from_iter(values));
                Ok(())
            }
        };
        setup.action("note", note("note"));
        setup.action("play", |game, cx, call| {
            cx.start(&call.player, Round(game.scene.clone())).map(drop)
        });
        for event in ["hub.entered", "hub.left", "hub.teleported"] {
            setup.on_event(event, note(event));
        }
        for kind in
            [ExhibitKind::Gate, ExhibitKind::Gate, ExhibitKind::Shrine, ExhibitKind::Carried]
        {
            setup.exhibit(
                Exhibit::new(kind, "Game").emblem(item!("apple"), Color::RED).action("game.note"),
            );
        }
        let dimension = setup.dimension(Dimension::new("round", 16, Sky::Day));
        let biome = setup.biome(Biome::new("round", Color::BLUE, Color::WHITE));
        Ok(Self {
            notes: Vec::new(),
            scene: Scene::new(dimension, biome, |_: &mut Chunk| {}, DVec3::ZERO),
        })
    }
}

struct Round(Scene);

impl World for Round {
    type Module = Game;

    fn scene(&self) -> Scene {
        self.0.clone()
    }
}

/// A Sponge schematic of version 1, not compressed.
fn schematic(size: IVec3, block_at: impl Fn(IVec3) -> &'static str) -> Vec<u8> {
    let field = |kind: u8, name: &str, value: &[u8]| {
        [&[kind, 0, name.len() as u8], name.as_bytes(), value].concat()
    };
    let (mut names, mut cells) = (Vec::new(), Vec::new());
    for index in 0..size.element_product() {
        let name =
            block_at(ivec3(index % size.x, index / size.x / size.z, index / size.x % size.z));
        names.extend((!names.contains(&name)).then_some(name));
        cells.push(names.iter().position(|it| *it == name).unwrap() as u8);
    }
    let sides = [("Width", size.x), ("Height", size.y), ("Length", size.z)];
    let sides = sides.map(|(side, length)| field(2, side, &[0, length as u8])).concat();
    let palette = (0..).zip(names).flat_map(|(id, name)| field(3, name, &[0, 0, 0, id]));
    let palette = field(10, "Palette", &Vec::from_iter(palette.chain([0])));
    let data = field(7, "BlockData", &[&(cells.len() as u32).to_be_bytes(), &cells[..]].concat());
    field(10, "", &[field(3, "Version", &[0, 0, 0, 1]), sides, palette, data, vec![0]].concat())
}

/// A floor of 31 by 31, with a gap all along z = 20.
fn plaza(floor: &'static str) -> Vec<u8> {
    schematic(ivec3(31, 2, 31), |at| match at.to_array() {
        [_, 0, z] if z != 20 => floor,
        _ => "air",
    })
}

const BUILD: &str = "build = 'plaza.schem'\n";

fn start(files: &[(&str, &str)]) -> Result<Kit, ConfigError> {
    let kit = Kit::builder().module::<Hub>().module::<Game>().without_backend();
    let kit = kit.binary_file("plaza.schem", &plaza("stone"));
    let kit = kit.binary_file("pillar.schem", &schematic(IVec3::ONE, |_| "stone"));
    files.iter().fold(kit, |kit, (path, text)| kit.file(path, text)).start()
}

fn hub(toml: &str) -> (Kit, Player) {
    let mut kit = start(&[("hub.toml", &format!("{BUILD}{toml}"))]).unwrap();
    let admin = kit.join("Admin");
    notes(&mut kit);
    (kit, admin)
}

fn notes(kit: &mut Kit) -> Vec<String> {
    kit.module(|game: &mut Game, _| std::mem::take(&mut game.notes))
}

fn walk(kit: &mut Kit, player: &Player, way: &[[f64; 3]]) {
    way.iter().for_each(|to| kit.walk(player, DVec3::from(*to), 0.0));
    kit.tick(1);
}

fn position(kit: &mut Kit, player: &Player) -> DVec3 {
    kit.stage(player).avatar(player).unwrap().position()
}

fn spots(kit: &mut Kit, player: &Player) -> Vec<(String, DVec3)> {
    kit.world(player, |world: &mut BuildWorld, _| {
        world
            .layout()
            .spots
            .iter()
            .map(|spot| (spot.exhibit.name().to_owned(), spot.feet))
            .collect()
    })
}

fn world_name(kit: &mut Kit, player: &Player) -> String {
    kit.world(player, |world: &mut BuildWorld, _| world.name().to_string())
}

fn last_message(kit: &Kit, player: &Player) -> String {
    kit.view(player).messages().last().cloned().unwrap_or_default()
}

#[test]
fn it_is_off_until_a_build_is_named() {
    assert!(!start(&[]).unwrap().has_module::<Hub>());
}

#[test]
fn the_examples_of_the_default_file_work() {
    let lines =
        Hub::FILES[0].default_contents().lines().map(|line| match line.strip_prefix("# ") {
            Some(rest) if rest.starts_with('[') || rest.split(' ').nth(1) == Some("=") => rest,
            _ => line,
        });
    let config: crate::Config = read_toml("hub.toml", &Vec::from_iter(lines).join("\n")).unwrap();
    assert!(config.build.is_some() && config.things().count() == 5);
}

#[test]
fn exhibits_stand_apart_where_a_player_can_walk() {
    let (mut kit, admin) = hub("spawn = [15, 1, 17]\nspawn-yaw = 0");
    let spots = spots(&mut kit, &admin);
    let names = Vec::from_iter(spots.iter().map(|(name, _)| name));
    assert_eq!(names, ["game-gate", "game-gate-2", "game-shrine"]);
    for (name, feet) in &spots {
        assert!(feet.y == 1.0 && feet.z < 20.0, "{name} is at {feet}");
        assert!(spots.iter().all(|(other, at)| other == name || at.distance(*feet) >= 4.0));
    }
}

#[test]
fn with_no_ground_the_games_are_in_the_hotbar() {
    let mut kit = start(&[("hub.toml", "build = 'pillar.schem'")]).unwrap();
    let ana = kit.join("Ana");
    let hotbar = &kit.stage(&ana).avatar(&ana).unwrap().inventory.hotbar;
    assert_eq!(hotbar.iter().flatten().count(), 4);
    kit.hold(&ana, 3);
    kit.input(&ana, Input::UseItem);
    assert_eq!(notes(&mut kit).last().unwrap(), "note");
}

#[test]
fn a_portal_runs_once_for_each_entry_and_never_for_an_arrival() {
    let portal =
        "[portals.a]\nfrom = [1, 1, 9]\nto = [2, 2, 9]\nrun = 'game.note'\nwith = { n = 1 }";
    let (mut kit, admin) = hub(&format!("spawn = [1, 1, 9]\n{portal}"));
    walk(&mut kit, &admin, &[[1.6, 1.0, 9.5], [1.5, 1.0, 7.0]]);
    assert!(notes(&mut kit).is_empty());
    walk(&mut kit, &admin, &[[1.5, 1.0, 9.5]]);
    kit.tick(40);
    walk(&mut kit, &admin, &[[2.5, 1.0, 9.5]]);
    assert_eq!(notes(&mut kit), ["note n=Integer(1)"]);
    // Right through it, within one tick.
    walk(&mut kit, &admin, &[[1.5, 1.0, 11.0], [1.5, 1.0, 8.0]]);
    assert_eq!(notes(&mut kit).len(), 1);
}

#[test]
fn no_gate_bars_a_corridor() {
    let corridor = schematic(ivec3(3, 1, 40), |_| "stone");
    let mut kit = start(&[]).unwrap();
    kit.edit_binary("corridor.schem", &corridor);
    kit.edit("hub.toml", "build = 'corridor.schem'");
    kit.reload().unwrap();
    let ana = kit.join("Ana");
    assert_eq!(spots(&mut kit, &ana).len(), 3);
    notes(&mut kit);
    for x in [0.5, 1.5, 2.5] {
        (0..40).for_each(|z| walk(&mut kit, &ana, &[[x, 1.0, f64::from(z) + 0.5]]));
    }
    assert!(notes(&mut kit).is_empty());

    let is_hitbox = |entity: &Entity| matches!(entity.appearance().shape, Shape::Hitbox { .. });
    let (gate, _) = kit.stage(&ana).entities().find(|(_, entity)| is_hitbox(entity)).unwrap();
    kit.input(&ana, Input::Interact(gate));
    assert_eq!(notes(&mut kit), ["note"]);
}

#[test]
fn a_teleport_stays_within_its_world() {
    let (mut kit, admin) = hub("spawn = [1, 1, 1]");
    let mut teleport = |world: &str, x: f64, y: f64| {
        let call = Call::new(&admin).with("world", world).with("x", x).with("y", y).with("z", 3);
        kit.module(|_: &mut Game, cx| cx.act("hub.teleport", call)).unwrap();
        position(&mut kit, &admin)
    };
    let spawn = dvec3(1.5, 1.0, 1.5);
    for (world, x, y) in
        [("hub", 1e9, 1.0), ("hub", f64::NAN, 1.0), ("hub", 3.0, -12.0), ("other", 3.0, 1.0)]
    {
        assert_eq!(teleport(world, x, y), spawn);
    }
    assert_eq!(teleport("hub", 3.0, 0.0), dvec3(3.5, 1.0, 3.5));
    kit.module(|_: &mut Game, cx| cx.send_to_hub(&admin)).unwrap();
    let event = |xz| {
        format!(r#"hub.teleported world=Text("hub") x=Number({xz}) y=Number(1.0) z=Number({xz})"#)
    };
    assert_eq!(notes(&mut kit), [event(3.5), event(1.5)]);
}

#[test]
fn each_fault_has_its_line() {
    let npc = "[npcs.a]\nat = [1, 1, 1]\n";
    let item = |name| format!("[items.{name}]\nitem = 'apple'\nslot = 1\n");
    for (toml, line, cause) in [
        (format!("{npc}run = 'game.noet'"), 4, "did you mean `game.note`?"),
        (format!("{npc}run = 'gaem.note'"), 4, "did you mean `game.note`?"),
        (format!("{npc}run = 'hub.world'\nwith.world = 'x'"), 4, "no world `x`"),
        (format!("{npc}skin = 'two words'"), 4, "a skin is"),
        (format!("{npc}mob = 'arrow'"), 4, "not a mob"),
        (format!("{npc}name.sp = 'a'"), 4, "no language `sp`"),
        ("[exhibits.game-gat]\nhidden = true".into(), 2, "did you mean `game-gate`?"),
        (item("a") + &item("A"), 5, "write `A` in lower case"),
        (item("a") + &item("b"), 7, "`items.a` has slot 1"),
        ("spawn = [500, 70, 500]".into(), 2, "the build lies from [0, 0, 0] to [30, 1, 30]"),
        ("spawn = [5, 0, 5]".into(), 2, "inside a block"),
        ("fall-y = 5".into(), 2, "below the spawn"),
        (format!("{npc}run = 'hub.teleport'\nwith = {{ x = 1, y = 1 }}"), 4, "`x`, `y` and `z`"),
    ] {
        let fault = start(&[("hub.toml", &format!("{BUILD}{toml}"))]).err().unwrap().to_string();
        assert!(
            fault.starts_with(&format!("hub.toml, line {line}:")) && fault.contains(cause),
            "{fault}"
        );
    }
}

#[test]
fn nobody_appears_where_they_would_be_stuck_or_fall_for_ever() {
    let spawn_on = |floor: &'static str, toml: &str| {
        let kit = Kit::builder().module::<Hub>().without_backend();
        let kit = kit.binary_file("plaza.schem", &plaza(floor));
        let kit = kit.file("hub.toml", &format!("{BUILD}{toml}")).start();
        let mut kit = kit.map_err(|fault| fault.to_string())?;
        let player = kit.join("Alex");
        Ok::<_, String>(kit.stage(&player).avatar(&player).unwrap().position().y)
    };
    let low = "spawn = [5, 0, 5]";
    for (floor, top) in [("oak_slab", 0.5), ("dirt_path", 0.9375), ("snow[layers=3]", 0.25)] {
        assert_eq!(spawn_on(floor, low), Ok(top));
    }
    for (floor, toml, cause) in [
        ("oak_fence", "spawn = [5, 1, 5]", "inside a block"),
        ("glass_pane", low, "inside a block"),
        ("stone", "spawn = [5, 0, 20.1]", "inside a block"),
        ("oak_trapdoor[open=true]", "spawn = [5, 1, 5]", "nothing to stand on"),
        ("water", "", "line 1: no place to stand"),
    ] {
        let fault = spawn_on(floor, toml).unwrap_err();
        assert!(fault.contains(cause), "{floor}: {fault}");
    }
}

#[test]
fn an_action_of_a_module_that_is_off_says_so() {
    let toml = format!(
        "{BUILD}[items.a]\nitem = 'apple'\nslot = 1\nrun = 'game.note'\n[exhibits.game-gate]"
    );
    let mut kit = start(&[("hub.toml", &toml), ("game.toml", "enabled = false")]).unwrap();
    let ana = kit.join("Ana");
    kit.input(&ana, Input::UseItem);
    assert_eq!(last_message(&kit, &ana), "That is switched off at the moment.");
}

#[test]
fn edits_keep_the_owners_comments_and_spelling() {
    let toml = "# Top.\nspawn = [1, 1, 1] # Beside.\n\n# About A.\n[Holograms.My_A] # Header.\n\
        at = [2, 2, 2]\n# Inside.\ntext = '<#ff0000>A'\n\n[npcs]\n\
        b = { at = [4, 1, 4], name = { en = 'B', es = 'Be' } } # Inline.\n# End.\n";
    let (mut kit, admin) = hub(toml);
    kit.walk(&admin, dvec3(7.0, 1.0, 8.256), 450.0);
    for line in [
        "spawn",
        "hologram move my-a",
        "npc name B Bea",
        "npc create c jeb_",
        "hologram remove MY_A",
    ] {
        kit.command(&admin, &format!("hubedit {line}"));
        assert!(last_message(&kit, &admin).contains("hub.toml."), "{}", last_message(&kit, &admin));
    }
    let file = kit.file("hub.toml");
    for kept in [
        "# Top.\nspawn = [7.01, 1.0, 8.26] # Beside.\nspawn-yaw = 90\n",
        "# About A.\n# Header.\n# Inside.\n",
        "name = { en = \"Bea\", es = 'Be' } } # Inline.\n",
        "skin = \"jeb_\"",
        "# End.\n",
    ] {
        assert!(file.contains(kept), "{kept} is not in\n{file}");
    }
    assert!(!file.contains("ff0000"), "{file}");
    kit.reload().unwrap();
}

#[test]
fn what_staff_type_stays_one_value() {
    let (mut kit, admin) = hub("");
    let typed = r#"" ''' """ \ # [portals.x] {a} \n[npcs.y]"#;
    kit.command(&admin, &format!("hubedit hologram create a {typed}"));
    let config: crate::Config = read_toml("hub.toml", &kit.file("hub.toml")).unwrap();
    assert_eq!(config.things().count(), 1);
    let text = admin.read(config.holograms["a"].text.usual().clone());
    assert_eq!(text.to_string(), typed.replace(r"\n", "\n"));
}

#[test]
fn an_edit_that_would_break_the_file_changes_nothing() {
    let (mut kit, admin) = hub("[items.a]\nitem = 'apple'\nslot = 1\n");
    let before = kit.file("hub.toml");
    kit.walk(&admin, dvec3(40.0, 1.0, 40.0), 0.0);
    for (line, reply) in [
        ("spawn", "nothing to stand on"),
        ("item create b 1 apple", "has slot 1"),
        ("item create A 2 apple", "already"),
        ("item create a.b 2 apple", "is no name"),
        ("item create b 2 appel", "no item"),
        ("item run a game.noet", "no action"),
        ("item run a game.note oops", "name=value"),
        ("item run a hub.world world=nowhere", "one of: hub"),
        ("npc create b not a skin", "A skin is"),
        ("npc remove a", "none called"),
        ("portal create p game.note", "portal corner"),
    ] {
        kit.command(&admin, &format!("hubedit {line}"));
        assert!(
            last_message(&kit, &admin).contains(reply),
            "{line}: {}",
            last_message(&kit, &admin)
        );
    }
    assert_eq!(kit.file("hub.toml"), before);

    let half_typed = before + "[npcs.b]\nat = ";
    kit.edit("hub.toml", &half_typed);
    kit.command(&admin, "hubedit item remove a");
    assert!(last_message(&kit, &admin).starts_with("Nothing was changed"));
    assert_eq!(kit.file("hub.toml"), half_typed);
}

#[test]
fn a_reload_of_the_old_file_undoes_an_edit_and_moves_nobody() {
    let (mut kit, admin) = hub("");
    kit.walk(&admin, dvec3(2.5, 1.0, 9.5), 0.0);
    let before = spots(&mut kit, &admin);
    kit.command(&admin, "hubedit exhibit place game-gate");
    assert_eq!(spots(&mut kit, &admin)[0], ("game-gate".to_owned(), dvec3(2.5, 1.0, 9.5)));
    kit.edit("hub.toml", BUILD);
    kit.reload().unwrap();
    assert_eq!(spots(&mut kit, &admin), before);
    assert_eq!(position(&mut kit, &admin), dvec3(2.5, 1.0, 9.5));
}

#[test]
fn a_further_world_keeps_its_players_through_games_and_reloads() {
    let (world, closed) = ("hub/worlds/Sky_Park.toml", format!("{BUILD}public = false"));
    let mut kit =
        start(&[("hub.toml", BUILD), (world, BUILD), ("hub/worlds/vip.toml", &closed)]).unwrap();
    let ana = kit.join("Ana");
    assert_eq!(kit.complete(&ana, "world "), ["sky-park", "hub"]);
    kit.command(&ana, "world vip");
    assert_eq!(world_name(&mut kit, &ana), "hub");
    kit.command(&ana, "world SKY_park");
    assert_eq!(spots(&mut kit, &ana)[0].0, "hub-gate");

    kit.module(|_: &mut Game, cx| cx.act("game.play", Call::new(&ana))).unwrap();
    kit.edit_binary("plaza.schem", &plaza("dirt"));
    kit.reload().unwrap();
    kit.module(|_: &mut Game, cx| cx.dismiss(&ana));
    assert_eq!(world_name(&mut kit, &ana), "sky-park");

    kit.edit_binary("plaza.schem", &plaza("sand"));
    kit.reload().unwrap();
    assert_eq!(world_name(&mut kit, &ana), "sky-park");
    assert_eq!(kit.stage(&ana).block(IVec3::ZERO), block!("sand"));

    kit.edit(world, "enabled = false");
    kit.reload().unwrap();
    assert_eq!(world_name(&mut kit, &ana), "hub");
}
