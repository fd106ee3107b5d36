//! How a module's exhibit looks in an owner's build. It is all displays, so no block changes, and
//! nothing stands in a player's way.

use vestibule_api::glam::{DVec3, Vec3, dvec3, vec3};
use vestibule_api::{Appearance, Block, ExhibitKind, Shape, Text, block};

use super::props::{LINE_HEIGHT, Prop};
use super::zone::Zone;
use crate::config::Action;
use crate::layout::{SMALL, Spot, direction};

/// A gate's opening, at size 1.
const WIDTH: f32 = 2.0;
const HEIGHT: f32 = 3.0;
/// The thickness of its frame.
const BEAM: f32 = 0.3;
const STONE: Block = block!("polished_deepslate");

/// The lines to leave room for. A board may list the top ten.
const LABEL_LINES: f64 = 3.0;
const BOARD_LINES: f64 = 12.0;

pub(super) fn props(spot: &Spot) -> Vec<Prop> {
    let Spot { exhibit, feet, yaw, size, .. } = spot;
    // From the middle of its lower face, and its size.
    let cuboid = |block, foot: Vec3, extent: Vec3, is_bright| {
        let look = Appearance::new(Shape::Block(block)).with(|look| {
            look.translation = (foot - extent.with_y(0.0) / 2.0) * *size;
            (look.scale, look.bright) = (extent * *size, is_bright);
        });
        Prop::new(look, *feet, *yaw)
    };
    let kind = match exhibit.kind {
        ExhibitKind::Gate if !spot.is_archway => ExhibitKind::Shrine,
        kind => kind,
    };
    let (icon_height, top, lines) = match kind {
        ExhibitKind::Gate => (1.6, HEIGHT + BEAM, LABEL_LINES),
        ExhibitKind::Hologram => (0.6, 1.0, BOARD_LINES),
        _ => (1.4, 1.8, LABEL_LINES),
    };
    let mut props = match kind {
        ExhibitKind::Gate if spot.has_frame => {
            let (post, side) = (vec3(BEAM, HEIGHT, BEAM), Vec3::X * (WIDTH + BEAM) / 2.0);
            vec![
                cuboid(STONE, -side, post, false),
                cuboid(STONE, side, post, false),
                cuboid(STONE, Vec3::Y * HEIGHT, vec3(WIDTH + 3.0 * BEAM, BEAM, 1.4 * BEAM), false),
                cuboid(exhibit.color.stained_glass(), Vec3::ZERO, vec3(WIDTH, HEIGHT, 0.05), true),
            ]
        }
        ExhibitKind::Gate | ExhibitKind::Hologram => Vec::new(),
        _ if spot.has_frame => {
            vec![cuboid(block!("lodestone"), Vec3::ZERO, Vec3::splat(0.8), false)]
        }
        _ => Vec::new(),
    };

    let scale = f64::from(*size);
    // In front of a gate's pane, which would cut through what turns.
    let front = *feet + direction(*yaw) * if kind == ExhibitKind::Gate { 0.6 * scale } else { 0.0 };
    props.extend(exhibit.icon.iter().map(|icon| {
        let look = Appearance::new(Shape::Item(icon.clone())).scaled(0.8 * size);
        let look = look.with(|look| (look.faces_viewer, look.bright) = (true, true));
        Prop::new(look, front + DVec3::Y * icon_height * scale, 0.0)
    }));

    let under_ceiling = spot.headroom - lines * LINE_HEIGHT * scale - 0.1;
    let height = ((f64::from(top) + 0.15) * scale).min(under_ceiling).max(0.2);
    let title = exhibit.title.clone().color(exhibit.color).bold();
    // A small one stands among walls, which would cut through longer lines.
    let has_description = kind == ExhibitKind::Hologram || *size > SMALL;
    let description =
        Some(exhibit.description.clone()).filter(|it| has_description && *it != Text::default());
    let label = Text::join([title].into_iter().chain(description), "\n");
    props.push(Prop::text(label.into(), front + DVec3::Y * height, *size, true));

    // A gate's is narrow, so that it does not take the clicks of someone who stands beside it.
    let hitbox = |action| Prop::hitbox(*feet, 1.2 * size, top.max(2.0) * size, action);
    props.extend(Action::of(exhibit).map(hitbox));
    props
}

/// The opening of a gate.
pub(super) fn zone(spot: &Spot) -> Option<Zone> {
    let action = Action::of(&spot.exhibit).filter(|_| spot.is_archway)?;
    // Narrower than it looks, so that brushing a post is not going through.
    let size = dvec3((WIDTH - 2.0 * BEAM).into(), HEIGHT.into(), 0.1) * f64::from(spot.size);
    Some(Zone::new(spot.feet + DVec3::Y * size.y / 2.0, size, spot.yaw, action))
}
