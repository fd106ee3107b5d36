//! `vestibule preview hub`

use anyhow::{Context, ensure};
use clap::Args;
use vestibule_admin::Admin;
use vestibule_api::glam::{DVec3, Vec3Swizzles};
use vestibule_api::testkit::Kit;
use vestibule_api::{Appearance, Call, Color, Entity, Player, Shape, block};
use vestibule_config::Source;
use vestibule_host::config::{Config, Overrides};
use vestibule_hub::{Hub, Overview};
use vestibule_testkit::KitBuilderExt;

use super::Output;
use super::render::{self, Area, Declared, Marker, Shot, figurine};
use crate::dir::Dir;
use crate::modules::MODULES;

/// Wider than Limbo's plaza. What is empty takes no room in the picture.
const PLAZA_RADIUS: i32 = 80;
/// Of a larger build, only this much around the spawn is drawn.
const BUILD_RADIUS: i32 = 128;

#[derive(Args)]
pub(super) struct Options {
    /// A further world, in place of the hub.
    #[arg(long, value_name = "NAME")]
    world: Option<String>,
    /// Draws what a player sees from the spawn.
    #[arg(long)]
    eye: bool,
    /// Leaves out all above this y, to show what is under a roof.
    #[arg(long, value_name = "Y", allow_negative_numbers = true, conflicts_with = "eye")]
    ceiling: Option<i32>,
}

pub(super) fn preview(dir: &Dir, options: &Options, output: &Output) -> anyhow::Result<()> {
    let (mut kit, visitor) = visit(dir, options.world.as_deref())?;
    let (declared, overview) = (Declared::by(&kit), Overview::of(&mut kit, &visitor));
    let stage = kit.stage(&visitor);
    let (spawn, yaw) = (stage.scene().spawn, stage.scene().spawn_yaw);
    let mut markers = vec![Marker::new(spawn, Color::GOLD, "Spawn")];
    let (mut area, floor) =
        (Area::around(spawn, PLAZA_RADIUS), overview.as_ref().map(|it| it.min.y));
    if let Some(Overview { min, max, things, portals, .. }) = overview {
        let near = Area::around(spawn, BUILD_RADIUS);
        // With a margin, for what floats beside the build.
        area = Area { min: near.min.max(min.xz() - 4), max: near.max.min(max.xz() + 4) };
        markers.extend(things.into_iter().map(|(at, color, name)| Marker::new(at, color, name)));
        // Their own figure would fill the picture.
        let hiding = stage.avatars_mut().filter(|_| options.eye);
        hiding.for_each(|avatar| avatar.teleport(spawn - DVec3::Y * 1000.0));
        figurine::stand_in(stage);
        portals.into_iter().for_each(|corners| _ = stage.spawn(portal_box(corners)));
    }

    let stage = &*stage;
    let shot = Shot {
        stage: Some((stage, &visitor)),
        floor,
        ceiling: options.ceiling,
        markers,
        ..Shot::new(stage.scene(), &declared, area)
    };
    if options.eye {
        let (width, turn) = (output.width.into(), output.turn.into());
        return output.write(&render::render_from(&Shot { yaw, ..shot }, spawn, width, turn));
    }
    output.save(&[shot])
}

/// With every module that the proxy would run, so that each exhibit stands where it would.
fn visit(dir: &Dir, world: Option<&str>) -> anyhow::Result<(Kit, Player)> {
    let config = Config::load(&Source::Folder(dir.folder().config()), Overrides::default())?;
    let builtin = Admin::default().builtin();
    let kit = dir.kit()?.module_by(move |modules| builtin(&config, modules));
    let mut kit = MODULES.iter().fold(kit, |kit, module| (module.add_to_kit)(kit)).start()?;
    // One of the staff, to whom every world is open.
    let visitor = kit.join("Admin");
    kit.command(&visitor, "hub");
    if let Some(world) = world {
        let has_worlds = kit.has_module::<Hub>();
        let call = Call::new(&visitor).with("world", world);
        let asked = has_worlds.then(|| kit.module(|_: &mut Hub, cx| cx.act("hub.world", call)));
        asked.and_then(Result::ok).context("no file in hub/worlds names a build")?;
        let is_there = Overview::of(&mut kit, &visitor).is_some_and(|it| it.is_called(world));
        ensure!(is_there, "there is no world `{world}` that is switched on");
    }
    let is_waiting_room = kit.stage(&visitor).scene().dimension.name() == "waiting_room";
    ensure!(
        !is_waiting_room,
        "there is no hub: limbo.toml switches it off, and hub.toml names no build"
    );
    Ok((kit, visitor))
}

fn portal_box([min, max]: [DVec3; 2]) -> Entity {
    let glass = Appearance::new(Shape::Block(block!("purple_stained_glass")));
    Entity::new(glass.with(|it| (it.scale, it.bright) = ((max - min).as_vec3(), true)), min)
}
