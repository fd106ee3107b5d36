//! What stands at an exhibit's place: its stonework, and its entities.

use vestibule_api::glam::{DVec3, IVec3, Vec3};
use vestibule_api::{
    Appearance, Block, Chunk, Context, Entity, EntityId, ExhibitKind, Particles, Player, Shape,
    Stage, block, particle, tr,
};

use super::Hub;
use super::dye::Dye;
use super::label::Label;
use super::layout::{Place, SPAWN};
use super::plaza::INLAY;
use crate::content::Atlas;
use crate::journey::{Journey, Standing};
use crate::screens::way_in;

/// Of a gate's opening.
pub(super) const GATE_WIDTH: f64 = 3.0;
pub(super) const GATE_HEIGHT: f64 = 4.0;

const GREY_VEIL: Block = block!("tinted_glass");

pub(super) struct Fixture {
    pub(super) place: Place,
    label: Label,
    veil: Option<EntityId>,
    hitbox: Option<EntityId>,
}

impl Fixture {
    pub(super) fn raise(stage: &mut Stage, place: Place) -> Self {
        let (icon_height, label_height, hitbox) = match place.exhibit.kind {
            ExhibitKind::Gate => (2.2, 6.3, Shape::Hitbox { width: 3.0, height: 4.0 }),
            ExhibitKind::Shrine => (1.8, 2.8, Shape::Hitbox { width: 1.6, height: 2.6 }),
            _ => (0.9, 1.8, Shape::Hitbox { width: 1.6, height: 3.0 }),
        };
        let centre = place.centre();
        if let Some(icon) = &place.exhibit.icon {
            let icon = Appearance::new(Shape::Item(icon.clone())).scaled(1.2);
            let icon = icon.with(|icon| (icon.faces_viewer, icon.bright) = (true, true));
            // In front of a gate's veil, which would cut through it as it turns.
            let forward = (SPAWN - centre).normalize() * if place.is_gate() { 0.9 } else { 0.0 };
            stage.spawn(Entity::new(icon, centre + forward + DVec3::Y * icon_height));
        }
        Self {
            label: Label::raise(stage, &place.exhibit, centre + DVec3::Y * label_height),
            veil: place
                .is_gate()
                .then(|| stage.spawn(Entity::new(veil(&place, GREY_VEIL), centre))),
            hitbox: place.exhibit.action.as_ref().map(|_| stage.spawn(Entity::new(hitbox, centre))),
            place,
        }
    }

    pub(super) fn is_clicked_at(&self, entity: EntityId) -> bool {
        self.hitbox == Some(entity)
    }

    /// What stays the same for as long as `viewer` is in the hub.
    pub(super) fn show_to(&self, stage: &mut Stage, viewer: &Player, journey: &Journey) {
        let Some(entity) = self.veil.and_then(|veil| stage.entity_mut(veil)) else { return };
        match self.standing(journey) {
            Standing::Locked => entity.hide_from(viewer),
            Standing::Grey => {}
            Standing::Restored => {
                let glass = Dye::nearest(self.place.exhibit.color).glass;
                entity.show_as(viewer, veil(&self.place, glass));
            }
        }
    }

    pub(super) fn describe(&self, stage: &mut Stage, viewer: &Player, atlas: &Atlas) {
        let description = match (&self.place.zone, self.standing(&viewer.record())) {
            (None, _) => self.place.exhibit.description.clone(),
            (Some(zone), Standing::Locked) => way_in(atlas, zone),
            (Some(_), Standing::Grey) => tr!("limbo.hub.grey"),
            (Some(_), Standing::Restored) => tr!("limbo.hub.restored"),
        };
        self.label.show_to(stage, viewer, description);
    }

    /// Another module's gate counts as restored once it has been used.
    pub(super) fn standing(&self, journey: &Journey) -> Standing {
        match &self.place.zone {
            Some(zone) => journey.standing(zone),
            None if journey.has_used(&self.place.exhibit) => Standing::Restored,
            None => Standing::Grey,
        }
    }

    /// Motes of its colour, for one viewer.
    pub(super) fn shimmer(&self, cx: &mut Context<Hub>, viewer: &Player) {
        let Some(feet) = cx.stage().avatar(viewer).map(|avatar| avatar.position()) else { return };
        let motes = Particles::new(particle!("dust")).color(self.place.exhibit.color).size(1.4);
        let offset = (self.place.centre() - feet).as_vec3() + Vec3::Y * 2.0;
        cx.screen(viewer).particles(offset, motes.cloud(12, Vec3::new(0.8, 1.0, 0.8)));
    }
}

/// A sheet of glass that fills a gate. Being a display, it stops nobody.
fn veil(gate: &Place, glass: Block) -> Appearance {
    Appearance::new(Shape::Block(glass)).with(|veil| {
        veil.scale = gate.size(GATE_WIDTH, GATE_HEIGHT, 0.1).as_vec3();
        veil.translation = -veil.scale.with_y(0.0) / 2.0;
        veil.bright = true;
    })
}

pub(super) fn build_stonework(chunk: &mut Chunk, place: &Place) {
    let (under, corner) = (place.foot - IVec3::Y, IVec3::new(1, 0, 1));
    let half = if place.is_gate() { corner + place.across } else { corner };
    chunk.fill(under - half, under + half, block!("polished_deepslate"));
    match place.exhibit.kind {
        ExhibitKind::Gate => build_arch(chunk, place),
        ExhibitKind::Shrine => chunk.set(place.foot, block!("lodestone")),
        _ => {}
    }
    inlays(place).for_each(|at| chunk.set(at, INLAY));
}

fn build_arch(chunk: &mut Chunk, gate: &Place) {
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
pub(super) fn inlays(place: &Place) -> impl Iterator<Item = IVec3> + use<> {
    let (band, side) = (place.foot + IVec3::Y * 2, place.across * 2);
    let on_arch = [band - side, band + side, place.foot + IVec3::Y * GATE_HEIGHT as i32];
    place.trail().chain(place.is_gate().then_some(on_arch).into_iter().flatten())
}
