use serde::Deserialize;
use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::schemars::JsonSchema;
use vestibule_api::testkit::{Kit, KitBuilder};
use vestibule_api::{
    Biome, BuildSource, Color, ConfigError, Context, File, Module, Scene, Setup, Sky, World, block,
};

#[derive(Deserialize, JsonSchema)]
#[schemars(crate = "vestibule_api::schemars")]
struct Config {
    build: BuildSource,
}

struct Lobby {
    scene: Scene,
    is_marked: bool,
}

impl Module for Lobby {
    const NAME: &'static str = "lobby";
    const FILES: &'static [File] = &[File::new("lobby.toml", r"build = 'builds\lobby.schem'")];
    type Config = Config;

    fn new(config: Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        let build = setup.build(&config.build)?;
        let dimension = setup.dimension(build.dimension("lobby", Sky::Day));
        let biome = setup.biome(Biome::new("lobby", Color::BLUE, Color::WHITE));
        let spawn = build.spawn();
        Ok(Self { scene: Scene::new(dimension, biome, build, spawn), is_marked: false })
    }

    fn on_start(&mut self, cx: &mut Context<Self>) {
        cx.open_hub(Hall(self.scene.clone()));
    }
}

struct Hall(Scene);

impl World for Hall {
    type Module = Lobby;

    fn scene(&self) -> Scene {
        self.0.clone()
    }
}

/// A Sponge schematic of one block, not compressed.
fn schematic(block: &str) -> Vec<u8> {
    let field = |kind: u8, name: &str, value: &[u8]| {
        [&[kind, 0, name.len() as u8], name.as_bytes(), value].concat()
    };
    let sides = ["Width", "Height", "Length"].map(|side| field(2, side, &[0, 1])).concat();
    let palette = field(10, "Palette", &field(3, block, &[0, 0, 0, 0, 0]));
    let data = field(7, "BlockData", &[0, 0, 0, 1, 0]);
    field(10, "", &[field(3, "Version", &[0, 0, 0, 1]), sides, palette, data, vec![0]].concat())
}

fn lobby() -> KitBuilder {
    Kit::builder().module::<Lobby>().without_backend()
}

#[test]
fn a_build_is_a_worlds_terrain() {
    let mut kit =
        lobby().binary_file("builds/lobby.schem", &schematic("gold_block")).start().unwrap();
    let ana = kit.join("Ana");
    let stage = kit.stage(&ana);
    assert_eq!(stage.block(IVec3::ZERO), block!("gold_block"));
    assert_eq!(stage.avatar(&ana).unwrap().position(), DVec3::new(0.5, 1.0, 0.5));
    stage.set_block(IVec3::NEG_Y, block!("stone"));
    assert_eq!(stage.block(IVec3::NEG_Y), block!("stone"));
}

#[test]
fn a_reload_starts_a_module_again_only_if_its_build_changed() {
    let mut kit = lobby().binary_file("builds/lobby.schem", &schematic("stone")).start().unwrap();
    kit.module::<Lobby, _>(|lobby, _| lobby.is_marked = true);
    let mut is_kept_with = |bytes: &[u8]| {
        kit.edit_binary("builds/lobby.schem", bytes);
        let reloaded = kit.reload().map_err(|error| error.to_string());
        reloaded.map(|()| kit.module::<Lobby, _>(|lobby, _| lobby.is_marked))
    };
    assert_eq!(is_kept_with(&schematic("minecraft:stone")), Ok(true));
    let cut = is_kept_with(&schematic("stone")[..30]);
    assert_eq!(cut.unwrap_err(), "builds/lobby.schem: it is damaged: it is cut short");
    assert_eq!(is_kept_with(&schematic("dirt")), Ok(false));
}

#[test]
fn a_fault_names_the_build_or_the_line_that_names_it() {
    let error = |toml| lobby().file("lobby.toml", toml).start().err().unwrap().to_string();
    assert_eq!(error(""), "builds/lobby.schem: there is no such file or folder");
    for (toml, cause) in [
        ("build = 3", "a file's path"),
        ("build = { world = 'w', from = [0, 0, 0] }", "the corners `from` and `to`"),
        ("build = { world = 'w', from = [0, 0, 0], to = [5000, 9, 9] }", "5001 by 10 blocks"),
        (
            "build = { world = 'w', from = [0, 0, 0], to = [1, 1, 1], dimension = '../x' }",
            "dimension",
        ),
    ] {
        let error = error(toml);
        assert!(error.starts_with("lobby.toml, line 1") && error.contains(cause), "{error}");
    }
}
