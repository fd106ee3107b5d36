//! What this crate's tests share.

use vestibule_api::glam::{DVec2, DVec3, IVec2};
use vestibule_api::testkit::Kit;
use vestibule_api::{
    Appearance, Biome, Chunk, Color, ConfigError, Dimension, File, Module, Scene, Setup, Shape,
    Sky, Stage, World, entity,
};

use crate::{Body, BodyType, Crowd, Gait, Ground, Target, horizontal};

pub(crate) const ORIGIN: Target<()> = Target { id: (), feet: DVec3::ZERO };

pub(crate) struct Flat;

impl Ground for Flat {
    fn floor(&self, _: IVec2) -> i32 {
        0
    }
}

pub(crate) struct Ramp;

impl Ground for Ramp {
    fn floor(&self, column: IVec2) -> i32 {
        column.x / 4
    }
}

pub(crate) fn walker(place: DVec2) -> Body {
    let kind = BodyType { radius: 0.5, height: 1.0, gait: Gait::Walk, immovable: false };
    Body::new(kind, horizontal(place), 0.2, 0.22)
}

/// Walkers with 10 health each.
pub(crate) fn crowd(stage: &mut Stage, places: &[DVec2]) -> Crowd<()> {
    let mut crowd = Crowd::default();
    for &place in places {
        crowd.spawn(stage, (), walker(place), 10.0, Appearance::new(Shape::Mob(entity!("slime"))));
    }
    crowd
}

/// Runs `test` on an empty stage.
pub(crate) fn on_stage(test: impl FnOnce(&mut Stage)) {
    let mut kit = Kit::new::<Arena>();
    let player = kit.join("Alex");
    kit.module(|arena: &mut Arena, cx| cx.start(&player, arena.clone()).map(drop)).unwrap();
    kit.world(&player, |_: &mut Arena, cx| test(cx.stage()));
}

#[derive(Clone)]
struct Arena(Scene);

impl Module for Arena {
    const NAME: &'static str = "arena";
    const FILES: &'static [File] = &[File::new("arena.toml", "")];
    type Config = std::collections::BTreeMap<String, bool>;

    fn new(_: Self::Config, setup: &mut Setup<'_, Self>) -> Result<Self, ConfigError> {
        let dimension = setup.dimension(Dimension::new("arena", 16, Sky::Day));
        let biome = setup.biome(Biome::new("arena", Color::BLUE, Color::WHITE));
        Ok(Self(Scene::new(dimension, biome, |_: &mut Chunk| {}, DVec3::ZERO)))
    }
}

impl World for Arena {
    type Module = Self;

    fn scene(&self) -> Scene {
        self.0.clone()
    }
}
