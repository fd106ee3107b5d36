//! Vases. They are in the crowd of enemies, so that weapons and vampirism apply to them.

use super::{Field, Horde};
use crate::enemy::{Enemy, Species};
use crate::prelude::*;
use crate::world::{Site, Structure};

const BODY: BodyType = BodyType { radius: 0.6, height: 1.2, gait: Gait::Walk, immovable: true };

/// Spawns the vases among the loaded landmarks, and removes the others.
pub(super) fn sync(stage: &mut Stage, field: &mut Field) {
    let Field { config, land, landmarks, horde: Horde { enemies, .. }, .. } = field;
    let near: Vec<_> = landmarks.sites().filter(|s| s.structure == Structure::Vase).collect();
    enemies.remove(stage, |mob| site_of(mob).is_some_and(|site| !near.contains(&site)));
    for site in near {
        if enemies.iter().all(|mob| site_of(mob) != Some(site)) {
            let mut body = Body::new(BODY, land.point(site.place()), 0.0, 0.0);
            body.intent = Intent::Hold;
            let (species, shards) = (Species::Vase(site), *config.structures.vase.shards);
            let vase = Enemy { species, contact_damage: 0.0, shards, emeralds: 0 };
            enemies.spawn(stage, vase, body, *config.structures.vase.health, look(site));
        }
    }
}

fn site_of(mob: &Mob<Enemy>) -> Option<Site> {
    match mob.kind.species {
        Species::Vase(site) => Some(site),
        _ => None,
    }
}

/// An item is drawn around its position, and a block from its corner.
fn look(site: Site) -> Appearance {
    let pot = Shape::Item(item!("decorated_pot").into());
    let (shape, scale, anchor) = match site.pick(&[0, 1, 2]) {
        0 => (pot, Vec3::splat(1.2), Vec3::Y),
        1 => (pot, Vec3::new(0.9, 1.7, 0.9), Vec3::Y),
        _ => {
            (Shape::Block(block!("potted_dead_bush")), Vec3::splat(2.6), Vec3::new(-1.0, 0.0, -1.0))
        }
    };
    Appearance::new(shape)
        .with(|vase| (vase.scale, vase.translation) = (scale, anchor * scale / 2.0))
}
