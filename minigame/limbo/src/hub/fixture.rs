//! The blocks and entities at an exhibit's spot.

use super::Hub;
use super::label::Label;
use super::layout::{ExhibitSpot, SPAWN};
use crate::content::Content;
use crate::journey::{Journey, ZoneState};
use crate::prelude::*;

/// The size of a gate's opening.
pub(super) const GATE_WIDTH: f64 = 3.0;
pub(super) const GATE_HEIGHT: f64 = 4.0;

/// The stone that takes a gate's colour, for those who have gone through it.
pub(super) const INLAY: Block = block!("smooth_stone");
const GREY_PANE: Block = block!("tinted_glass");

pub(super) struct Fixture {
    pub(super) spot: ExhibitSpot,
    label: Label,
    pane: Option<EntityId>,
    pub(super) hitbox: Option<EntityId>,
}

impl Fixture {
    pub(super) fn spawn(stage: &mut Stage, spot: ExhibitSpot) -> Self {
        let (icon_height, label_height, hitbox) = match spot.exhibit.kind {
            ExhibitKind::Gate => (2.2, 6.3, Shape::Hitbox { width: 3.0, height: 4.0 }),
            ExhibitKind::Shrine => (1.8, 2.8, Shape::Hitbox { width: 1.6, height: 2.6 }),
            _ => (0.9, 1.8, Shape::Hitbox { width: 1.6, height: 3.0 }),
        };
        let (centre, pane) = (spot.centre(), spot.is_gate().then(|| pane(&spot, GREY_PANE)));
        if let Some(icon) = &spot.exhibit.icon {
            let icon = Appearance::new(Shape::Item(icon.clone())).scaled(1.2);
            let icon = icon.with(|icon| (icon.faces_viewer, icon.bright) = (true, true));
            // In front of a gate's pane, which would cut through it as it turns.
            let forward = (SPAWN - centre).normalize() * if spot.is_gate() { 0.9 } else { 0.0 };
            stage.spawn(Entity::new(icon, centre + forward + DVec3::Y * icon_height));
        }
        Self {
            label: Label::spawn(stage, &spot.exhibit, centre + DVec3::Y * label_height),
            pane: pane.map(|pane| stage.spawn(Entity::new(pane, centre))),
            hitbox: spot.exhibit.action.as_ref().map(|_| stage.spawn(Entity::new(hitbox, centre))),
            spot,
        }
    }

    /// What stays the same for as long as `viewer` is in the hub.
    pub(super) fn show_to(&self, stage: &mut Stage, viewer: &Player, journey: &Journey) {
        let Some(entity) = self.pane.and_then(|pane| stage.entity_mut(pane)) else { return };
        match self.state(journey) {
            ZoneState::Locked => entity.hide_from(viewer),
            ZoneState::Grey => {}
            ZoneState::Restored => {
                let glass = self.spot.exhibit.color.stained_glass();
                entity.show_as(viewer, pane(&self.spot, glass));
            }
        }
    }

    pub(super) fn describe(&self, stage: &mut Stage, viewer: &Player, content: &Content) {
        let description = match (&self.spot.zone, self.state(&viewer.record())) {
            (None, _) => self.spot.exhibit.description.clone(),
            (Some(zone), ZoneState::Locked) => content.unlock_hint(zone),
            (Some(_), ZoneState::Grey) => tr!("limbo.hub.grey"),
            (Some(_), ZoneState::Restored) => tr!("limbo.hub.restored"),
        };
        self.label.show_to(stage, viewer, description);
    }

    /// Another module's gate counts as restored once it has been used.
    pub(super) fn state(&self, journey: &Journey) -> ZoneState {
        match &self.spot.zone {
            Some(zone) => journey.state(zone),
            None if journey.has_used(&self.spot.exhibit) => ZoneState::Restored,
            None => ZoneState::Grey,
        }
    }

    /// Shows particles of its colour to one viewer.
    pub(super) fn shimmer(&self, cx: &mut Context<Hub>, viewer: &Player) {
        let Some(feet) = cx.stage().avatar(viewer).map(|avatar| avatar.position()) else { return };
        let motes = Particles::new(particle!("dust")).color(self.spot.exhibit.color).size(1.4);
        let offset = (self.spot.centre() - feet).as_vec3() + Vec3::Y * 2.0;
        cx.screen(viewer).particles(offset, motes.cloud(12, Vec3::new(0.8, 1.0, 0.8)));
    }
}

/// A sheet of glass that fills a gate. It is a display entity, so players walk through it.
fn pane(gate: &ExhibitSpot, glass: Block) -> Appearance {
    Appearance::new(Shape::Block(glass)).with(|pane| {
        pane.scale = gate.size(GATE_WIDTH, GATE_HEIGHT, 0.1).as_vec3();
        pane.translation = -pane.scale.with_y(0.0) / 2.0;
        pane.bright = true;
    })
}

pub(super) fn build_stonework(chunk: &mut Chunk, spot: &ExhibitSpot) {
    let (under, corner) = (spot.foot - IVec3::Y, IVec3::new(1, 0, 1));
    let half = if spot.is_gate() { corner + spot.across } else { corner };
    chunk.fill(under - half, under + half, block!("polished_deepslate"));
    match spot.exhibit.kind {
        ExhibitKind::Gate => build_arch(chunk, spot),
        ExhibitKind::Shrine => chunk.set(spot.foot, block!("lodestone")),
        _ => {}
    }
    inlays(spot).for_each(|at| chunk.set(at, INLAY));
}

fn build_arch(chunk: &mut Chunk, gate: &ExhibitSpot) {
    let (side, lintel) = (gate.across * 2, gate.foot + IVec3::Y * GATE_HEIGHT as i32);
    chunk.fill(lintel - side, lintel + side, block!("polished_deepslate"));
    chunk.set(lintel + IVec3::Y, block!("chiseled_deepslate"));
    for offset in [-side, side] {
        chunk.fill(gate.foot + offset, lintel + offset, block!("deepslate_bricks"));
        chunk.set(gate.foot + offset, block!("chiseled_deepslate"));
        chunk.set(lintel + offset + IVec3::Y, block!("soul_lantern"));
        chunk.set(lintel + offset / 2 + IVec3::Y, block!("deepslate_brick_slab"));
    }
}

/// The blocks that take a gate's colour: its trail, its keystone, and a band on each pillar.
pub(super) fn inlays(spot: &ExhibitSpot) -> impl Iterator<Item = IVec3> + use<> {
    let (band, side) = (spot.foot + IVec3::Y * 2, spot.across * 2);
    let on_arch = [band - side, band + side, spot.foot + IVec3::Y * GATE_HEIGHT as i32];
    spot.trail().chain(spot.is_gate().then_some(on_arch).into_iter().flatten())
}
