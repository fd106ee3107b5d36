//! `vestibule preview limbo`

use anyhow::{Context, ensure};
use clap::{Args, value_parser};
use vestibule_api::Color;
use vestibule_api::testkit::KitBuilder;
use vestibule_limbo::simulation;

use super::Output;
use super::render::{Area, Declared, Marker, Shot};
use crate::modules::MODULES;

/// Wider than the hub and its wings. What is empty takes no room in the picture.
const HUB_RADIUS: i32 = 96;

#[derive(Args)]
pub(super) struct Options {
    /// The name of a file in config/limbo/zones. Without it, the hub is drawn.
    zone: Option<String>,
    /// Level 1 is the designed one.
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    level: u32,
    /// What a later level is generated from.
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(super) fn preview(kit: KitBuilder, options: Options, output: &Output) -> anyhow::Result<()> {
    let kit = MODULES.iter().fold(kit, |kit, module| (module.add_to_kit)(kit));
    let mut kit = kit.without_backend().start()?;
    let visitor = kit.join("Visitor");
    ensure!(kit.is_hosted(&visitor), "limbo.toml switches Limbo off");
    let declared = Declared::by(&kit);

    let Some(zone) = options.zone else {
        simulation::restore_everything(&mut kit, &visitor);
        let (scene, grown) = simulation::hub(&mut kit, &visitor);
        let shot = || Shot::new(&scene, &declared, Area::around(scene.spawn, HUB_RADIUS));
        return output.save(&[
            Shot { caption: "At first".to_owned(), ..shot() },
            Shot { caption: "Restored".to_owned(), look: grown.as_deref(), ..shot() },
        ]);
    };
    let known = simulation::zones(&mut kit).join(", ");
    let level = simulation::level(&mut kit, &zone, options.level, options.seed)
        .with_context(|| format!("there is no zone `{zone}`; these are: {known}"))?;
    let [min, max] = level.corners;
    let shot = |scene| Shot::new(scene, &declared, Area { min, max });
    let markers = level.rooms.iter().map(|(at, what)| Marker::new(*at, Color::GOLD, *what));
    output.save(&[
        Shot { caption: "Grey".to_owned(), markers: markers.collect(), ..shot(&level.grey) },
        Shot { caption: "Restored".to_owned(), ..shot(&level.restored) },
    ])
}
