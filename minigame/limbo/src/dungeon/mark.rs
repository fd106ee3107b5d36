//! Attacks that are marked on the ground before they land.

use vestibule_api::glam::{DVec2, DVec3, Vec3};
use vestibule_api::rand::Rng as _;
use vestibule_api::{
    Animation, Context, EntityId, ParticleKind, Particles, Rng, Sound, Stage, block, particle,
    sound,
};
use vestibule_combat::{Area, Ground, Telegraph, horizontal};

use super::Dungeon;
use super::hero::Harm;
use crate::content::{Affliction, Attack, Form, Lesson};
use crate::level::Room;

/// Between the lanes or arcs of one volley, in radians.
const FAN: f64 = 0.5;
const CHARGE_TICKS: u32 = 6;
const BEAM_TICKS: u8 = 4;

pub(super) struct Mark {
    attack: Attack,
    /// A trap has none.
    owner: Option<EntityId>,
    from: DVec2,
    to: DVec2,
    area: Area,
    telegraph: Telegraph,
    age: u32,
}

impl Mark {
    /// The first is aimed true. Further circles fall about the target, and anything else fans out.
    pub(super) fn volley(
        attack: Attack,
        owner: Option<EntityId>,
        (from, target): (DVec2, DVec2),
        room: &Room,
        rng: &mut Rng,
    ) -> Vec<Self> {
        let aim = |nth: u32| match nth {
            0 => target,
            _ if attack.form.is_remote() => {
                let aside = DVec2::from_angle(rng.random_range(0.0..std::f64::consts::TAU));
                room.confine(target + aside * *attack.size * rng.random_range(1.8..3.2), 0.0)
            }
            _ => {
                let side = if nth.is_multiple_of(2) { -FAN } else { FAN };
                from + DVec2::from_angle(side * f64::from(nth.div_ceil(2))).rotate(target - from)
            }
        };
        (0..attack.count()).map(aim).map(|at| Self::new(attack, owner, from, at)).collect()
    }

    pub(super) fn new(attack: Attack, owner: Option<EntityId>, from: DVec2, target: DVec2) -> Self {
        let area = attack.form.area(from, target, *attack.size);
        let to = attack.form.end(from, target, *attack.size);
        let telegraph = Telegraph::new(area, attack.warning.ticks());
        Self { attack, owner, from, to, area, telegraph, age: 0 }
    }

    pub(super) fn is_by(&self, foe: EntityId) -> bool {
        self.owner == Some(foe)
    }

    pub(super) fn seen(&self) -> (Area, u32) {
        (self.area, self.age)
    }
}

impl Dungeon {
    /// An enemy that falls takes its marks with it.
    pub(super) fn advance_marks(&mut self, cx: &mut Context<Self>, room: &Room) {
        for mut mark in std::mem::take(&mut self.marks) {
            let owner = self.foes.iter().position(|foe| Some(foe.entity()) == mark.owner);
            mark.age += 1;
            match (mark.owner, owner) {
                (Some(_), None) => {}
                _ if mark.telegraph.advance(cx.stage(), room) => self.land(cx, room, &mark, owner),
                _ => self.marks.push(mark),
            }
        }
    }

    fn land(&mut self, cx: &mut Context<Self>, room: &Room, mark: &Mark, owner: Option<usize>) {
        let Mark { attack, from, to, area, .. } = *mark;
        let (stage, chest) = (cx.stage(), |place| room.point(place) + DVec3::Y);
        if let Some(foe) = mark.owner {
            stage.animate(foe, Animation::Swing);
        }
        splash(stage, area, room.floor.into(), attack.particle());
        let noise = match attack.form {
            Form::Lane => sound!("entity.arrow.shoot"),
            Form::Arc => sound!("entity.player.attack.strong"),
            Form::Charge => sound!("entity.ravager.attack"),
            Form::Blink => sound!("entity.enderman.teleport"),
            Form::Ring | Form::Rain => sound!("item.mace.smash_ground"),
        };
        stage.sound(chest(from.midpoint(to)), Sound::new(noise).volume(1.2));
        match (attack.form, owner.map(|index| &mut self.foes[index])) {
            (Form::Lane, _) => {
                self.effects.beam(
                    stage,
                    chest(from),
                    chest(to),
                    block!("white_concrete"),
                    BEAM_TICKS,
                );
            }
            (Form::Charge, Some(foe)) => {
                foe.kind.charge = ((to - from) / f64::from(CHARGE_TICKS), CHARGE_TICKS);
            }
            (Form::Blink, Some(foe)) => foe.body.relocate(room.point(to)),
            (Form::Ring | Form::Rain, _) => stage.particles(chest(to), particle!("explosion")),
            _ => {}
        }
        if !area.covers(self.hero.place(), 0.0) {
            return self.note_lesson(cx, Lesson::Dodge);
        }
        let source = if attack.form.is_remote() { to } else { from };
        let harm = Harm { damage: *attack.damage, effect: attack.effect, source };
        let taken = self.hurt_hero(cx, harm);
        if let (Some(Affliction::Drain), Some(index), true) = (attack.effect, owner, taken > 0.0) {
            let foe = &mut self.foes[index];
            foe.heal(taken * *self.config.effects.enemy_drain);
            let (wound, blood) = (self.hero.feet + DVec3::Y, block!("redstone_block"));
            self.effects.beam(cx.stage(), wound, foe.body.centre(), blood, BEAM_TICKS * 2);
            cx.stage().particles(foe.body.centre() + DVec3::Y, particle!("heart"));
        }
    }
}

/// Shows where a power struck.
pub(super) fn splash(stage: &mut Stage, area: Area, floor: f64, particle: ParticleKind) {
    let puff = Particles::new(particle).cloud(3, Vec3::splat(0.3));
    for place in area.outline(1.3) {
        stage.particles(horizontal(place).with_y(floor + 0.6), puff);
    }
}
