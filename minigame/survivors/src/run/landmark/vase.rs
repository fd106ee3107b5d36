//! Vases. They stand among the enemies, so that every weapon breaks them and vampirism feeds on them.

use serde::Deserialize;
use vestibule_api::glam::Vec3;
use vestibule_api::rand::Rng as _;
use vestibule_api::{Appearance, Shape, Stage, Within, block, item};
use vestibule_combat::{Body, BodyType, Gait, Ground, Intent, Mob};

use crate::config::Share;
use crate::drops::Loot;
use crate::enemy::{Enemy, Species};
use crate::run::Run;
use crate::run::field::Field;
use crate::world::{CellChunks, Site, Structure};

const BUILD: BodyType = BodyType { radius: 0.6, height: 1.2, gait: Gait::Walk, immovable: true };

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct VaseRules {
    pub(crate) cell_chunks: CellChunks,
    health: Within<f64, 1, 1_000_000>,
    shards: Within<u64, 0, 1_000_000>,
    magnet_chance: Share,
    chicken_chance: Share,
}

impl Run {
    /// Makes the vases on the stage those that are near.
    pub(super) fn stock_vases(&mut self, stage: &mut Stage) {
        let (rules, Field { enemies, landmarks, land, .. }) =
            (&self.config.structures.vase, &mut self.field);
        let near: Vec<_> = landmarks.sites().filter(|s| s.structure == Structure::Vase).collect();
        enemies.remove(stage, |mob| site_of(mob).is_some_and(|site| !near.contains(&site)));
        for site in near {
            if enemies.iter().all(|mob| site_of(mob) != Some(site)) {
                let mut body = Body::new(BUILD, land.point(site.place()), 0.0, 0.0);
                body.intent = Intent::Hold;
                let (species, shards) = (Species::Vase(site), *rules.shards);
                let vase = Enemy { species, contact_damage: 0.0, shards, emeralds: 0 };
                enemies.spawn(stage, vase, body, *rules.health, look(site));
            }
        }
    }

    pub(in crate::run) fn break_vase(&mut self, stage: &mut Stage, site: Site) {
        self.field.landmarks.spend(stage, site);
        let VaseRules { magnet_chance, chicken_chance, .. } = self.config.structures.vase;
        for (loot, chance) in [(Loot::Magnet, magnet_chance), (Loot::Chicken, chicken_chance)] {
            let dropped = self.rng.random_bool(*chance);
            self.drop_loot(stage, loot, dropped.into(), site.place());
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
