use vestibule_api::block;
use vestibule_api::glam::{dvec3, ivec3};

use super::*;

const ARENA: &str = "world.on_enter(function(player)
    local found = world.find_blocks('oak_log')
    player:message(`{#found} {found[1]} {found[#found]} at {world.spawn_point()}`)
end)";

/// A Sponge schematic, not compressed, whose blocks take turns along x.
fn schematic(size: [u16; 3], blocks: [&str; 2]) -> Vec<u8> {
    let field = |kind: u8, name: &str, value: &[u8]| {
        [&[kind], &(name.len() as u16).to_be_bytes()[..], name.as_bytes(), value].concat()
    };
    let int = |name, value: i32| field(3, name, &value.to_be_bytes());
    let short = |name, axis: usize| field(2, name, &size[axis].to_be_bytes());
    let volume: i32 = size.map(i32::from).iter().product();
    let data = [volume.to_be_bytes().to_vec(), (0..volume).map(|it| (it % 2) as u8).collect()];
    let fields = [
        int("Version", 2),
        int("DataVersion", 4786),
        short("Width", 0),
        short("Height", 1),
        short("Length", 2),
        field(10, "Palette", &[int(blocks[0], 0), int(blocks[1], 1), vec![0]].concat()),
        field(7, "BlockData", &data.concat()),
        vec![0],
    ];
    field(10, "Schematic", &fields.concat())
}

/// With `options` for its world, and a build of 4 by 1 by 3 in `arena.schem`.
fn rig(options: &str) -> Rig {
    let mut rig = Rig::with(&[("main.luau", ""), ("arena.luau", ARENA)]);
    save(&rig, &schematic([4, 1, 3], ["stone", "oak_log[axis=x]"]));
    declare(&mut rig, options, 1);
    rig
}

fn save(rig: &Rig, build: &[u8]) {
    fs::write(rig.folder.path().join("plugins/demo/arena.schem"), build).unwrap();
}

fn declare(rig: &mut Rig, options: &str, times: usize) {
    let world = format!("arena = vestibule.world({{ script = 'arena', {options} }})\n");
    let go = command("go", "arena:start({ player })");
    rig.write("main.luau", &format!("local arena\n{}{go}", world.repeat(times)));
    rig.reload().unwrap();
}

#[test]
fn a_world_is_its_build_under_its_fills() {
    let fill = |x, block| {
        format!(
            "{{ from = vector.create({x}, 0, 0), to = vector.create({x}, 0, 0), block = '{block}' }}"
        )
    };
    let fills = [fill(1, "glass"), fill(3, "oak_log"), fill(9, "oak_log")].join(",");
    let spawn = "spawn = vector.create(1, 2, 1)";
    let mut rig = rig(&format!("build = 'arena.schem', {spawn}, fills = {{ {fills} }}"));
    assert_eq!(rig.run("go"), "6 1, 0, 1 9, 0, 0 at 1, 2, 1");
    let ana = rig.ana.clone();
    let blocks = [0, 1].map(|x| rig.stage(&ana).block(ivec3(x, 0, 0)));
    assert_eq!(blocks, [block!("stone"), block!("glass")]);
}

#[test]
fn a_reload_finds_a_changed_build_and_its_spawn() {
    let mut rig = rig("build = 'arena.schem'");
    save(&rig, &schematic([1, 5, 1], ["oak_log", "stone"]));
    rig.reload().unwrap();
    assert!(rig.run("go").starts_with("3 "));
    let ana = rig.ana.clone();
    assert_eq!(rig.stage(&ana).scene().spawn, dvec3(0.5, 5.0, 0.5));
}

#[cfg(unix)]
#[test]
fn a_build_is_never_from_outside_the_plugin() {
    let mut rig = rig("build = 'arena.schem'");
    let (root, demo) = (rig.folder.path().to_owned(), rig.folder.path().join("plugins/demo"));
    let other = root.join("other.schem");
    fs::copy(demo.join("arena.schem"), &other).unwrap();
    std::os::unix::fs::symlink(&other, demo.join("link.schem")).unwrap();
    std::os::unix::fs::symlink(&root, demo.join("up")).unwrap();
    let refusal = vestibule_api::BuildError::Outside.to_string();
    for path in ["../../other.schem", other.to_str().unwrap(), "link.schem", "up/other.schem"] {
        declare(&mut rig, &format!("build = '{path}'"), 1);
        assert!(rig.status().contains(&refusal), "{path}: {}", rig.status());
    }
}

#[test]
fn builds_count_as_memory() {
    let mut rig = rig("build = 'arena.schem'");
    rig.write("../../config/plugins.toml", "memory-mib = 8");
    // 256 sections, of 1 KiB and a little.
    save(&rig, &schematic([256, 1, 256], ["stone", "dirt"]));
    declare(&mut rig, "build = 'arena.schem'", 7);
    assert!(rig.status().contains("running"), "{}", rig.status());
    declare(&mut rig, "build = 'arena.schem'", 8);
    assert!(rig.status().contains("builds may take 2 MiB"), "{}", rig.status());
}

#[test]
fn a_search_is_bounded_and_a_world_needs_a_spawn() {
    let fill = "{ from = vector.zero, to = vector.create(1e6, 1, 1e6), block = 'oak_log' }";
    let mut rig = rig(&format!("spawn = vector.one, fills = {{ {fill} }}"));
    assert_eq!(rig.run("go"), FAILED);
    declare(&mut rig, "", 1);
    assert!(rig.status().contains("needs a `spawn`"));
}
