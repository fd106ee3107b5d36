//! The boxes that run an action on whoever walks in: portals, and the openings of gates.

use vestibule_api::glam::{DVec3, dvec3};
use vestibule_api::{Particles, Stage, particle};

use crate::config::{Action, Portal};
use crate::layout::direction;

/// From the middle of a player's body to its sides.
const HALF_BODY: DVec3 = dvec3(0.3, 0.9, 0.3);
/// A move is tested at steps of this length, so that a quick one cannot pass through.
const STEP: f64 = 0.25;
const MAX_STEPS: f64 = 32.0;
const MAX_PARTICLES: f64 = 60.0;

pub(super) struct Zone {
    middle: DVec3,
    /// From its middle to its sides, before it is turned.
    half: DVec3,
    /// Where its z axis points.
    forward: DVec3,
    has_particles: bool,
    pub(super) action: Action,
}

impl Zone {
    pub(super) fn new(middle: DVec3, size: DVec3, yaw: f32, action: Action) -> Self {
        Self { middle, half: size / 2.0, forward: direction(yaw), has_particles: false, action }
    }

    pub(super) fn of_portal(portal: &Portal) -> Self {
        let [min, max] = portal.corners();
        let zone = Self::new(min.midpoint(max), max - min, 0.0, portal.action());
        Self { has_particles: portal.particles.unwrap_or(true), ..zone }
    }

    pub(super) fn is_entered(&self, from: DVec3, to: DVec3) -> bool {
        let steps = (from.distance(to) / STEP).ceil().clamp(1.0, MAX_STEPS);
        let mut way = (1..=steps as u32).map(|step| from.lerp(to, f64::from(step) / steps));
        !self.touches(from) && way.any(|feet| self.touches(feet))
    }

    pub(super) fn shimmer(&self, stage: &mut Stage) {
        if self.has_particles {
            let count = (self.half.element_product() * 64.0).min(MAX_PARTICLES);
            // Most particles fall within twice their spread.
            let motes =
                Particles::new(particle!("portal")).cloud(count as _, self.half.as_vec3() / 2.0);
            stage.particles(self.middle, motes);
        }
    }

    fn touches(&self, feet: DVec3) -> bool {
        let offset = feet + DVec3::Y * HALF_BODY.y - self.middle;
        let across = DVec3::Y.cross(self.forward);
        let within = dvec3(offset.dot(across), offset.y, offset.dot(self.forward));
        // A body that only rests against it, as on a floor above it, is outside.
        within.abs().cmplt(self.half + HALF_BODY - 1e-4).all()
    }
}
