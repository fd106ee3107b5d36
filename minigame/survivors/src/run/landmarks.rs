//! The structures near the player that do something, with their labels and what to click.

use vestibule_api::glam::{DVec2, DVec3, Vec3Swizzles};
use vestibule_api::{Appearance, Entity, EntityId, Input, Shape, Stage, Text, tr};
use vestibule_combat::Ground;

use crate::world::{Land, Site, Structure, portal};

/// About as far as a client draws a label, and well beyond the widest hourglass.
const RANGE: i32 = 64;
/// The player goes this far between two looks around.
const STRIDE: f64 = 8.0;
const LABEL_HEIGHT: f64 = 8.5;
const COMPASS_PORTALS: usize = 3;

#[derive(Default)]
pub(super) struct Landmarks {
    surveyed_at: Option<DVec2>,
    near: Vec<Landmark>,
    spent: Vec<Site>,
    /// From the nearest.
    pub(super) nearest_portals: Vec<Site>,
}

struct Landmark {
    site: Site,
    label: EntityId,
    hitbox: Option<EntityId>,
}

impl Landmarks {
    pub(super) fn advance(&mut self, stage: &mut Stage, land: &Land, feet: DVec3) {
        let place = feet.xz();
        if self.surveyed_at.is_some_and(|at| at.distance(place) < STRIDE) {
            return;
        }
        self.surveyed_at = Some(place);
        self.nearest_portals = land.nearest_portals(place, COMPASS_PORTALS);
        let kinds = [Structure::Portal, Structure::Hourglass].into_iter();
        let sites: Vec<_> = kinds.flat_map(|kind| land.sites(kind, place, RANGE)).collect();
        for left in self.near.extract_if(.., |landmark| !sites.contains(&landmark.site)) {
            for entity in left.hitbox.into_iter().chain([left.label]) {
                stage.remove(entity);
            }
        }
        for site in sites {
            if self.near.iter().all(|landmark| landmark.site != site) {
                self.near.push(self.raise(stage, site, land.point(site.place())));
            }
        }
    }

    /// A portal's posts stand outside its hitbox, so a click on its blocks counts too.
    pub(super) fn clicked_portal(&self, input: Input) -> Option<Site> {
        let clicked = self.near.iter().find(|Landmark { site, hitbox, .. }| match input {
            Input::Attack(entity) | Input::Interact(entity) => *hitbox == Some(entity),
            Input::UseBlock(at) => {
                hitbox.is_some()
                    && (at.xz() - site.column).abs().max_element() <= portal::HALF_WIDTH
            }
            _ => false,
        });
        clicked.map(|landmark| landmark.site)
    }

    /// Those nearby that still have a reward to give.
    pub(super) fn hourglasses(&self) -> impl Iterator<Item = Site> {
        let sites = self.near.iter().map(|landmark| landmark.site);
        sites.filter(|site| site.structure == Structure::Hourglass && !self.spent.contains(site))
    }

    pub(super) fn spend(&mut self, stage: &mut Stage, site: Site) {
        self.spent.push(site);
        let landmark = self.near.iter().find(|landmark| landmark.site == site);
        if let Some(label) = landmark.and_then(|landmark| stage.entity_mut(landmark.label)) {
            label.appearance_mut().shape = Shape::Text(self.label(site));
        }
    }

    fn raise(&self, stage: &mut Stage, site: Site, base: DVec3) -> Landmark {
        let label = Appearance::new(Shape::Text(self.label(site))).scaled(3.0);
        let label = stage.spawn(Entity::new(label, base + DVec3::Y * LABEL_HEIGHT));
        let hitbox = (site.structure == Structure::Portal).then(|| {
            let (width, height) = ((2 * portal::HALF_WIDTH - 1) as f32, portal::HEIGHT as f32);
            stage.spawn(Entity::new(Shape::Hitbox { width, height }, base))
        });
        Landmark { site, label, hitbox }
    }

    fn label(&self, site: Site) -> Text {
        match site.structure {
            Structure::Portal => tr!("survivors.portal.label"),
            _ if self.spent.contains(&site) => tr!("survivors.hourglass.spent"),
            _ => tr!("survivors.hourglass.label"),
        }
    }
}
