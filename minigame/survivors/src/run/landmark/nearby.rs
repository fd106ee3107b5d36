//! The structures near the player that still have something to give.

use std::collections::{HashMap, HashSet};

use vestibule_api::glam::{DVec2, DVec3, Vec3Swizzles};
use vestibule_api::{Input, Shape, Stage, Text};
use vestibule_combat::Ground;

use super::props::Props;
use crate::world::{Land, Site, Structure, portal};

/// About as far as a client draws a label, and well beyond the widest hourglass.
const RANGE: i32 = 64;
/// The player goes this far between two looks around.
const STRIDE: f64 = 8.0;
const COMPASS_PORTALS: usize = 3;

#[derive(Default)]
pub(in crate::run) struct Landmarks {
    surveyed_at: Option<DVec2>,
    near: Vec<(Site, Props)>,
    spent: HashSet<Site>,
    uses: HashMap<Site, usize>,
    /// From the nearest.
    pub(in crate::run) nearest_portals: Vec<Site>,
}

impl Landmarks {
    /// Returns whether it was time for another look.
    pub(super) fn survey(&mut self, stage: &mut Stage, land: &Land, feet: DVec3) -> bool {
        let place = feet.xz();
        if self.surveyed_at.is_some_and(|at| at.distance(place) < STRIDE) {
            return false;
        }
        self.surveyed_at = Some(place);
        self.nearest_portals = land.nearest_portals(place, COMPASS_PORTALS);
        let sites = land.survey(place, RANGE);
        self.forget(stage, |site| !sites.contains(&site));
        for site in sites {
            if !self.is_spent(site) && self.sites().all(|known| known != site) {
                self.near
                    .push((site, Props::raise(stage, site.structure, land.point(site.place()))));
            }
        }
        true
    }

    pub(in crate::run) fn sites(&self) -> impl Iterator<Item = Site> {
        self.near.iter().map(|&(site, _)| site)
    }

    pub(in crate::run) fn is_spent(&self, site: Site) -> bool {
        self.spent.contains(&site)
    }

    /// A portal's posts stand outside its hitbox, so a click on its blocks counts too.
    pub(in crate::run) fn clicked(&self, input: Input) -> Option<Site> {
        let clicked = self.near.iter().find(|(site, props)| match input {
            Input::Attack(entity) | Input::Interact(entity) => props.hitbox == Some(entity),
            Input::UseBlock(at) => {
                site.structure == Structure::Portal
                    && (at.xz() - site.column).abs().max_element() <= portal::HALF_WIDTH
            }
            _ => false,
        });
        clicked.map(|&(site, _)| site)
    }

    /// The input of a player who clicks `site`, if it can be clicked.
    pub(in crate::run) fn click(&self, site: Site) -> Option<Input> {
        self.near.iter().find(|(near, _)| *near == site)?.1.hitbox.map(Input::Interact)
    }

    #[cfg(test)]
    pub(in crate::run) fn remembered(&self) -> usize {
        self.near.len() + self.spent.len() + self.uses.len()
    }

    pub(super) fn uses(&self, site: Site) -> usize {
        self.uses.get(&site).copied().unwrap_or_default()
    }

    pub(super) fn note_use(&mut self, site: Site) {
        *self.uses.entry(site).or_default() += 1;
    }

    pub(super) fn spend(&mut self, stage: &mut Stage, site: Site) {
        self.spent.insert(site);
        self.forget(stage, |near| near == site);
    }

    pub(super) fn relabel(&self, stage: &mut Stage, text: impl Fn(Site) -> Text) {
        for (site, props) in &self.near {
            let Some(label) = props.label.and_then(|label| stage.entity_mut(label)) else {
                continue;
            };
            let shape = Shape::Text(text(*site));
            if label.appearance().shape != shape {
                label.appearance_mut().shape = shape;
            }
        }
    }

    fn forget(&mut self, stage: &mut Stage, chosen: impl Fn(Site) -> bool) {
        self.near
            .extract_if(.., |(site, _)| chosen(*site))
            .for_each(|(_, props)| props.strike(stage));
    }
}
