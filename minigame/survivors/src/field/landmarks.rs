//! The structures near the player that are not used up.

use std::collections::{HashMap, HashSet};

use super::props::Props;
use crate::prelude::*;
use crate::world::{Land, Site, Structure, portal};

/// About as far as a client draws a label, and well beyond the widest hourglass.
const RANGE: i32 = 64;
/// The player goes this far between two refreshes.
const REFRESH_DISTANCE: f64 = 8.0;
const COMPASS_PORTALS: usize = 3;

#[derive(Default)]
pub(crate) struct Landmarks {
    refreshed_at: Option<DVec2>,
    near: Vec<(Site, Props)>,
    spent: HashSet<Site>,
    uses: HashMap<Site, usize>,
    /// From the nearest.
    pub(crate) nearest_portals: Vec<Site>,
}

impl Landmarks {
    /// Loads the sites around `feet` and unloads the others. Returns false if it is too soon.
    pub(super) fn refresh(&mut self, stage: &mut Stage, land: &Land, feet: DVec3) -> bool {
        let place = feet.xz();
        if self.refreshed_at.is_some_and(|at| at.distance(place) < REFRESH_DISTANCE) {
            return false;
        }
        self.refreshed_at = Some(place);
        self.nearest_portals = land.nearest_portals(place, COMPASS_PORTALS);
        let sites = land.sites_near(place, RANGE);
        self.unload(stage, |site| !sites.contains(&site));
        for site in sites {
            if !self.is_spent(site) && self.sites().all(|known| known != site) {
                let props = Props::spawn(stage, site.structure, land.point(site.place()));
                self.near.push((site, props));
            }
        }
        true
    }

    pub(crate) fn sites(&self) -> impl Iterator<Item = Site> {
        self.near.iter().map(|&(site, _)| site)
    }

    pub(crate) fn is_spent(&self, site: Site) -> bool {
        self.spent.contains(&site)
    }

    /// A portal's posts stand outside its hitbox, so a click on its blocks counts too.
    pub(crate) fn clicked(&self, input: Input) -> Option<Site> {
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
    pub(crate) fn click(&self, site: Site) -> Option<Input> {
        self.near.iter().find(|(near, _)| *near == site)?.1.hitbox.map(Input::Interact)
    }

    #[cfg(test)]
    pub(crate) fn entries(&self) -> usize {
        self.near.len() + self.spent.len() + self.uses.len()
    }

    pub(crate) fn uses(&self, site: Site) -> usize {
        self.uses.get(&site).copied().unwrap_or_default()
    }

    pub(crate) fn note_use(&mut self, site: Site) {
        *self.uses.entry(site).or_default() += 1;
    }

    pub(crate) fn spend(&mut self, stage: &mut Stage, site: Site) {
        self.spent.insert(site);
        self.unload(stage, |near| near == site);
    }

    pub(crate) fn relabel(&self, stage: &mut Stage, text: impl Fn(Site) -> Text) {
        for (site, Props { label, .. }) in &self.near {
            let Some(label) = label.and_then(|label| stage.entity_mut(label)) else { continue };
            let shape = Shape::Text(text(*site));
            if label.appearance().shape != shape {
                label.appearance_mut().shape = shape;
            }
        }
    }

    fn unload(&mut self, stage: &mut Stage, chosen: impl Fn(Site) -> bool) {
        let unloaded = self.near.extract_if(.., |(site, _)| chosen(*site));
        unloaded.for_each(|(_, props)| props.despawn(stage));
    }
}
