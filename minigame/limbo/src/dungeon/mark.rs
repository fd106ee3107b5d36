use super::{EnemyState, Harm};
use crate::content::{Attack, Form};
use crate::level::Room;
use crate::prelude::*;

/// Between the lanes or arcs of one volley, in radians.
const FAN: f64 = 0.5;
const CHARGE_TICKS: u32 = 6;
const BEAM_TICKS: u8 = 4;

type Mobs = [Mob<EnemyState>];

/// An attack that is marked on the ground before it lands.
pub(super) struct Mark {
    pub(super) owner: Option<EntityId>,
    pub(super) telegraph: Telegraph,
    attack: Attack,
    from: DVec2,
    to: DVec2,
}

impl Mark {
    /// The first is aimed at the target. Further circles fall around it, and other forms fan out.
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
            _ => from + DVec2::from_angle(FAN * alternating(nth)).rotate(target - from),
        };
        (0..attack.count()).map(aim).map(|at| Self::new(attack, owner, from, at)).collect()
    }

    pub(super) fn new(attack: Attack, owner: Option<EntityId>, from: DVec2, target: DVec2) -> Self {
        let area = attack.form.area(from, target, *attack.size);
        let to = attack.form.end(from, target, *attack.size);
        let telegraph = Telegraph::new(area, attack.warning.ticks());
        Self { attack, owner, from, to, telegraph }
    }

    /// Shows the impact, and moves an attacker that charges or blinks.
    pub(super) fn land(&self, stage: &mut Stage, room: &Room, mobs: &mut Mobs, fx: &mut Effects) {
        let Self { attack, from, to, .. } = *self;
        let (chest, white) = (|place| room.point(place) + DVec3::Y, block!("white_concrete"));
        self.owner.inspect(|owner| stage.animate(*owner, Animation::Swing));
        let particle = attack.particle.unwrap_or(particle!("crit"));
        show_impact(stage, self.telegraph.area(), room.floor.into(), particle);
        let noise = match attack.form {
            Form::Lane => sound!("entity.arrow.shoot"),
            Form::Arc => sound!("entity.player.attack.strong"),
            Form::Charge => sound!("entity.ravager.attack"),
            Form::Blink => sound!("entity.enderman.teleport"),
            Form::Ring | Form::Rain => sound!("item.mace.smash_ground"),
        };
        stage.sound(chest(from.midpoint(to)), Sound::new(noise).volume(1.2));
        match (attack.form, self.attacker(mobs)) {
            (Form::Lane, _) => fx.beam(stage, chest(from), chest(to), white, BEAM_TICKS),
            (Form::Charge, Some(mob)) => {
                mob.kind.charge = ((to - from) / f64::from(CHARGE_TICKS), CHARGE_TICKS);
            }
            (Form::Blink, Some(mob)) => mob.body.relocate(room.point(to)),
            (Form::Ring | Form::Rain, _) => stage.particles(chest(to), particle!("explosion")),
            _ => {}
        }
    }

    /// A trap has none.
    pub(super) fn attacker<'a>(&self, mobs: &'a mut Mobs) -> Option<&'a mut Mob<EnemyState>> {
        mobs.iter_mut().find(|mob| Some(mob.entity()) == self.owner)
    }

    pub(super) fn harm(&self) -> Harm {
        let source = if self.attack.form.is_remote() { self.to } else { self.from };
        Harm { damage: *self.attack.damage, effect: self.attack.effect, source }
    }
}

/// 0, 1, -1, 2, -2 and so on.
pub(super) fn alternating(nth: u32) -> f64 {
    f64::from(nth.div_ceil(2)) * if nth.is_multiple_of(2) { -1.0 } else { 1.0 }
}

/// Outlines the area that an attack or a card struck.
pub(super) fn show_impact(stage: &mut Stage, area: Area, floor: f64, particle: ParticleKind) {
    let puff = Particles::new(particle).cloud(3, Vec3::splat(0.3));
    for place in area.outline(1.3) {
        stage.particles(horizontal(place).with_y(floor + 0.6), puff);
    }
}
