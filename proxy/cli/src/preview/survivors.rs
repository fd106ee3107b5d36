//! `vestibule preview survivors`

use anyhow::Context;
use clap::{Args, value_parser};
use vestibule_api::glam::{DVec3, Vec3Swizzles};
use vestibule_api::testkit::KitBuilder;
use vestibule_api::{Color, block};
use vestibule_survivors::tools::{Difficulty, FightPreview, Mode, Scenario, Weapon, WorldMap};

use super::render::{Area, Declared, Marker, Shot};
use super::{Output, figurine};

#[derive(Args)]
pub(super) struct Options {
    /// Which world: 4 is the final boss's arena.
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=4))]
    world: u32,
    /// The same seed draws the same world.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How far from the middle to draw, in blocks: by default 110, or 18 around a fight.
    #[arg(long, value_parser = value_parser!(i32).range(16..=400))]
    radius: Option<i32>,
    /// Draws a scripted Duelist's fight, at its thickest in the minute after this many seconds.
    #[arg(long, value_name = "SECONDS", conflicts_with = "world", value_parser = value_parser!(u32).range(..=3600))]
    fight: Option<u32>,
}

pub(super) fn preview(kit: KitBuilder, options: Options, output: &Output) -> anyhow::Result<()> {
    let Options { world, seed, radius, fight } = options;
    match fight {
        Some(seconds) => draw_fight(kit, seconds, seed, radius.unwrap_or(18), output),
        None => draw_world(kit, world, seed, radius.unwrap_or(110), output),
    }
}

fn draw_world(
    kit: KitBuilder,
    world: u32,
    seed: u64,
    radius: i32,
    output: &Output,
) -> anyhow::Result<()> {
    let WorldMap { kit, scene, centre, sites } = WorldMap::new(kit, world, seed, radius)?;
    output.save(&[Shot {
        markers: sites.into_iter().map(|(at, color, name)| Marker::new(at, color, name)).collect(),
        caption: format!("World {world}, seed {seed}"),
        ..Shot::new(&scene, &Declared::by(&kit), Area::around(centre, radius))
    }])
}

fn draw_fight(
    kit: KitBuilder,
    seconds: u32,
    seed: u64,
    radius: i32,
    output: &Output,
) -> anyhow::Result<()> {
    let (mode, difficulty, weapon) = (Mode::Endless, Difficulty::Medium, Weapon::Whip);
    let scenario =
        Scenario { mode, difficulty, weapon, shrine: 0, minutes: seconds / 60 + 5, seed };
    let FightPreview { mut kit, player, info } = scenario
        .preview(kit, seconds)?
        .context("that match was over by then: try fewer seconds or another seed")?;
    let (declared, stage) = (Declared::by(&kit), kit.stage(&player));
    figurine::stand_in(stage);
    for &dot in &info.marks {
        stage.spawn(figurine::cube(block!("shroomlight"), dot + DVec3::Y * 0.15, 0.3));
    }

    // One enemy of each kind is named: the one that stands furthest from the player.
    let feet = stage.avatar(&player).context("the player has left")?.position();
    let distance = |at: DVec3| (at - feet).xz().abs().max_element();
    let mut named = info.enemies;
    named.sort_by(|a, b| a.1.cmp(b.1).then(distance(b.0).total_cmp(&distance(a.0))));
    named.dedup_by_key(|(_, kind)| *kind);
    let pins =
        named.into_iter().map(|(at, kind)| Marker::new(at + DVec3::Y * 1.5, Color::GOLD, kind));
    let (minutes, seconds) = (info.seconds / 60, info.seconds % 60);
    output.save(&[Shot {
        stage: Some((stage, &player)),
        markers: pins.chain([Marker::new(feet + DVec3::Y * 2.6, Color::WHITE, "you")]).collect(),
        caption: format!("{minutes:02}:{seconds:02}, wave {}, level {}", info.wave, info.level),
        ..Shot::new(stage.scene(), &declared, Area::around(feet, radius))
    }])
}
