//! Attacks on a marked circle, which land whatever becomes of the enemy that made them.

use std::f64::consts::TAU;

use super::{Attack, Attacker};
use crate::prelude::*;

const SHELL_APEX: f64 = 9.0;
const PANES: u32 = 12;
const PANE_HEIGHT: f32 = 2.5;
const GLASS: [Block; 3] =
    [block!("yellow_stained_glass"), block!("orange_stained_glass"), block!("red_stained_glass")];

#[derive(Default)]
pub(crate) struct AreaAttacks {
    pending: Vec<Pending>,
}

#[derive(Clone, Copy)]
pub(super) struct AreaAttack {
    pub(super) centre: DVec2,
    pub(super) radius: f64,
    pub(super) warning: u32,
    pub(super) damage: f64,
    pub(super) attacker: Attacker,
}

struct Pending {
    attack: AreaAttack,
    at: DVec3,
    mark: Telegraph,
    visual: Visual,
}

/// What shows that it is coming, besides the mark on the ground.
enum Visual {
    Shell { entity: EntityId, from: DVec3 },
    Glass { panes: Vec<EntityId>, shade: usize },
    Flames,
}

impl AreaAttacks {
    pub(super) fn lob(
        &mut self,
        stage: &mut Stage,
        ground: &impl Ground,
        attack: AreaAttack,
        from: DVec3,
    ) {
        let look = Appearance::new(Shape::Item(item!("fire_charge").into()))
            .with(|shell| (shell.faces_viewer, shell.bright, shell.glide) = (true, true, 2));
        let entity = stage.spawn(Entity::new(look.scaled(1.4), from));
        self.mark(ground, attack, Visual::Shell { entity, from });
    }

    /// Walls the circle in with glass that reddens. It stops nobody.
    pub(super) fn enclose(&mut self, stage: &mut Stage, ground: &impl Ground, attack: AreaAttack) {
        let step = TAU / f64::from(PANES);
        let width = (2.0 * attack.radius * (step / 2.0).tan()) as f32;
        let look = Appearance::new(Shape::Block(GLASS[0])).with(|pane| {
            pane.scale = Vec3::new(width, PANE_HEIGHT, 0.05);
            (pane.translation, pane.bright) = (Vec3::NEG_X * width / 2.0, true);
        });
        let panes = (0..PANES).map(|index| {
            let outwards = DVec2::from_angle(f64::from(index) * step);
            let at = ground.point(attack.centre + outwards * attack.radius);
            let mut pane = Entity::new(look.clone(), at);
            pane.yaw = yaw_of(outwards);
            stage.spawn(pane)
        });
        self.mark(ground, attack, Visual::Glass { panes: panes.collect(), shade: 0 });
    }

    pub(super) fn ignite(&mut self, ground: &impl Ground, attack: AreaAttack) {
        self.mark(ground, attack, Visual::Flames);
    }

    pub(super) fn shells(&self) -> usize {
        self.pending.iter().filter(|pending| matches!(pending.visual, Visual::Shell { .. })).count()
    }

    pub(crate) fn areas(&self) -> impl Iterator<Item = Area> {
        self.pending.iter().map(|pending| pending.mark.area())
    }

    /// Lets one tick pass, and returns the attacks that land.
    pub(crate) fn advance(&mut self, stage: &mut Stage, ground: &impl Ground) -> Vec<Attack> {
        let due = self.pending.extract_if(.., |pending| pending.advance(stage, ground));
        due.collect::<Vec<_>>().into_iter().map(|pending| pending.land(stage)).collect()
    }

    pub(crate) fn clear(&mut self, stage: &mut Stage) {
        self.pending.drain(..).for_each(|pending| pending.visual.despawn(stage));
    }

    fn mark(&mut self, ground: &impl Ground, attack: AreaAttack, visual: Visual) {
        let mark = Telegraph::new(Area::circle(attack.centre, attack.radius), attack.warning);
        self.pending.push(Pending { attack, at: ground.point(attack.centre), mark, visual });
    }
}

impl Pending {
    /// Returns whether it is due.
    fn advance(&mut self, stage: &mut Stage, ground: &impl Ground) -> bool {
        let due = self.mark.advance(stage, ground);
        let progress = self.mark.progress();
        match &mut self.visual {
            Visual::Shell { entity, from } => {
                if let Some(shell) = stage.entity_mut(*entity) {
                    let rise = 4.0 * SHELL_APEX * progress * (1.0 - progress);
                    shell.position = from.lerp(self.at, progress) + DVec3::Y * rise;
                }
            }
            Visual::Glass { panes, shade } => {
                let now = ((progress * GLASS.len() as f64) as usize).min(GLASS.len() - 1);
                if std::mem::replace(shade, now) != now {
                    for &pane in &*panes {
                        if let Some(pane) = stage.entity_mut(pane) {
                            pane.appearance_mut().shape = Shape::Block(GLASS[now]);
                        }
                    }
                }
            }
            Visual::Flames => {
                let flames = Particles::new(particle!("flame")).cloud(6, Vec3::splat(0.5));
                stage.particles(self.at + DVec3::Y * progress * 6.0, flames);
            }
        }
        due
    }

    fn land(self, stage: &mut Stage) -> Attack {
        let AreaAttack { radius, damage, attacker, .. } = self.attack;
        let (kind, count, height, sound) = match self.visual {
            Visual::Shell { .. } => {
                (particle!("explosion"), 4, 0.5, sound!("entity.generic.explode"))
            }
            Visual::Glass { .. } => {
                (particle!("sweep_attack"), 60, 1.0, sound!("block.glass.break"))
            }
            Visual::Flames => (particle!("flame"), 250, 4.0, sound!("item.firecharge.use")),
        };
        let spread = Vec3::splat(radius as f32 / 2.0).with_y(height);
        let burst = Particles::new(kind).cloud(count, spread);
        stage.particles(self.at + DVec3::Y * f64::from(height), burst);
        stage.sound(self.at, Sound::new(sound).pitch(0.8));
        self.visual.despawn(stage);
        Attack { area: self.mark.area(), damage, attacker }
    }
}

impl Visual {
    fn despawn(&self, stage: &mut Stage) {
        let entities = match self {
            Self::Shell { entity, .. } => std::slice::from_ref(entity),
            Self::Glass { panes, .. } => panes,
            Self::Flames => &[],
        };
        for &entity in entities {
            stage.remove(entity);
        }
    }
}
