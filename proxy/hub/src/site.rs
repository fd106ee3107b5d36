//! One of the owner's files, with its build loaded.

use std::sync::Arc;

use vestibule_api::glam::DVec3;
use vestibule_api::{Aabb, BiomeId, Build, DimensionId, Doors, Exhibit, Permission};

use crate::config::{Config, Id};

/// How far below a build a player has fallen off it, unless the owner says.
const FALL_DEPTH: f64 = 8.0;
/// How far outside a build a place still counts as part of its world.
const MARGIN: f64 = 16.0;
/// A little less than a standing player, since a place is written to a hundredth of a block.
pub(crate) const BODY: Aabb = Aabb::column(0.28, 0.001, 1.78);

#[derive(Clone)]
pub(crate) struct Site {
    pub(crate) name: Id,
    /// Of its file, from the config folder.
    pub(crate) path: String,
    pub(crate) config: Arc<Config>,
    pub(crate) build: Build,
    pub(crate) dimension: DimensionId,
    pub(crate) biome: BiomeId,
    /// The names of the hub and of every further world, on or off.
    pub(crate) worlds: Arc<[Id]>,
    /// Every module's, from the start on.
    pub(crate) exhibits: Arc<[Exhibit]>,
}

impl Site {
    pub(crate) fn is_hub(&self) -> bool {
        self.name == Id::hub()
    }

    /// What it takes to enter a further world.
    pub(crate) fn permission(&self) -> Option<Permission> {
        let (node, is_public) = (format!("hub.world.{}", self.name), self.config.public);
        (!self.is_hub()).then(|| Permission::named(&node, is_public.unwrap_or(true)))
    }

    pub(crate) fn doors(&self) -> Doors {
        self.config.doors.unwrap_or(Doors::Personal)
    }

    /// On a slab or a path, F3 shows the y of that block. A player put there would fall through it.
    pub(crate) fn spawn(&self) -> DVec3 {
        let Some(written) = self.config.spawn else { return self.build.spawn() };
        let (feet, cell) = (written.position(), written.block());
        let parts = self.build.block(cell).collision(cell);
        let tops = parts.filter(|part| part.intersects(BODY.offset(feet))).map(|part| part.max.y);
        let low_top = tops.reduce(f64::max).filter(|top| *top < f64::from(cell.y + 1));
        feet.with_y(low_top.unwrap_or(feet.y))
    }

    /// Below this, a player has fallen off.
    pub(crate) fn fall_y(&self) -> f64 {
        let lowest = f64::from(self.build.min().y) - FALL_DEPTH;
        self.config.fall_y.map_or(lowest, |own| own.max(lowest))
    }

    /// Whether a place is in the build or near it. One that is not a number is neither.
    pub(crate) fn covers(&self, at: DVec3) -> bool {
        let (min, max) = (self.build.min().as_dvec3(), self.build.max().as_dvec3() + 1.0);
        at.cmpge(min - MARGIN).all() && at.cmple(max + MARGIN).all()
    }
}
