use super::{Afflictions, Cx, FLAMES, Harm, Scenario, count_down};
use crate::content::Affliction;
use crate::journey::Journey;
use crate::prelude::*;

/// The speed, in blocks a tick, that a thrown player needs for each block that they should go.
const THROW: f64 = 0.17;
const THROW_LIFT: f64 = 0.3;

/// A player's body: its position and health, and what is acting on it.
pub(super) struct Hero {
    scenario: Arc<Scenario>,
    pub(super) player: Player,
    pub(super) vitals: Vitals,
    pub(super) damage_factor: f64,
    pub(super) feet: DVec3,
    pub(super) facing: DVec2,
    pub(super) afflictions: Afflictions,
    /// The ticks left of a card's protection.
    pub(super) warded: u32,
    /// The ticks left of the protection that follows a hit.
    grace: u32,
}

impl Hero {
    pub(super) fn new(scenario: &Arc<Scenario>, player: &Player) -> Self {
        let (rules, zones) = (&scenario.config.hero, player.record::<Journey>().restored_ever());
        Self {
            scenario: Arc::clone(scenario),
            player: player.clone(),
            vitals: Vitals::new(*rules.health + *rules.health_per_zone * zones as f64, 0.0),
            damage_factor: 1.0 + *rules.damage_per_zone * zones as f64,
            feet: scenario.room(0).floor_centre(),
            facing: DVec2::Y,
            afflictions: Afflictions::default(),
            warded: 0,
            grace: 0,
        }
    }

    /// Copies the avatar's position. Returns false if the player is not in the world.
    pub(super) fn sync(&mut self, stage: &Stage) -> bool {
        let Some(avatar) = stage.avatar(&self.player) else { return false };
        (self.feet, self.facing) = (avatar.position(), direction_of(avatar.yaw()));
        true
    }

    pub(super) fn place(&self) -> DVec2 {
        self.feet.xz()
    }

    pub(super) fn is_vulnerable(&self) -> bool {
        self.grace == 0 && self.warded == 0
    }

    pub(super) fn advance(&mut self, cx: &mut Cx) {
        count_down([&mut self.grace, &mut self.warded]);
        if let Some(burn) = self.afflictions.advance().filter(|_| self.warded == 0) {
            cx.stage().particles(self.feet + DVec3::Y, FLAMES);
            self.lose_health(cx, burn);
        }
    }

    /// Returns the damage taken, which is scaled for the level.
    pub(super) fn hurt(&mut self, cx: &mut Cx, harm: Harm) -> f64 {
        if self.warded > 0 {
            cx.screen(&self.player).sound(Sound::new(sound!("item.shield.block")).volume(0.6));
        }
        if !self.is_vulnerable() {
            return 0.0;
        }
        let (rules, away) = (&self.scenario.config.effects, self.place() - harm.source);
        let damage = harm.damage * self.scenario.enemy_damage_factor();
        match harm.effect {
            Some(Affliction::Push) => self.throw(cx, away.normalize_or(DVec2::X) * *rules.push),
            Some(Affliction::Pull) => self.throw(cx, -away.clamp_length_max(*rules.push)),
            other => self.afflictions.apply(other, damage, rules),
        }
        if damage > 0.0 {
            self.grace = self.scenario.config.hero.grace_seconds.ticks();
            self.lose_health(cx, damage);
        }
        damage
    }

    pub(super) fn throw(&self, cx: &mut Cx, distance: DVec2) {
        if let Some(avatar) = cx.stage().avatar_mut(&self.player) {
            avatar.launch(horizontal(distance * THROW).with_y(THROW_LIFT));
        }
    }

    pub(super) fn lose_health(&mut self, cx: &mut Cx, damage: f64) {
        self.vitals.hurt(damage);
        cx.stage().animate_player(&self.player, Animation::Hurt);
        cx.screen(&self.player).sound(sound!("entity.player.hurt"));
    }

    pub(super) fn heal(&mut self, stage: &mut Stage, health: f64) {
        self.vitals.heal(health);
        let hearts = Particles::new(particle!("heart")).cloud(3, Vec3::splat(0.5));
        stage.particles(self.feet + horizontal(self.facing) + DVec3::Y, hearts);
    }

    pub(super) fn revive(&mut self, cx: &mut Cx) {
        self.heal(cx.stage(), f64::INFINITY);
        cx.screen(&self.player).notice(tr!("limbo.dungeon.get-up")).sound(sound!("item.totem.use"));
    }
}
