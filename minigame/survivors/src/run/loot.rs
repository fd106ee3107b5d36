//! From a kill to a level.

use std::ops::RangeInclusive;

use vestibule_api::glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use vestibule_api::rand::Rng as _;
use vestibule_api::{
    Appearance, Call, Context, Entity, Particles, Shape, Stage, item, particle, sound, tr,
};
use vestibule_combat::{Ground, Mob, Pull, Target};

use super::Run;
use super::reward_screen::Occasion;
use crate::drops::Loot;
use crate::enemy::{Enemy, Species};
use crate::meta::ECHOES;
use crate::world::Tier;

/// Of those who die in one tick, this many show their dust. It only points the way.
const MOST_DUST: usize = 4;
/// Of those who die in one tick, this many leave a pile of loot, which the others add to.
const MOST_PILES: usize = 6;
/// Of those whom a bomb kills, this many show a blast of their own.
const MOST_BLASTS: usize = 24;
const DUST_DISTANCE: f64 = 24.0;
const DUST_TICKS: u8 = 30;

impl Run {
    pub(super) fn bury_the_dead(&mut self, cx: &mut Context<Self>) {
        let dead = self.field.enemies.remove_dead(cx.stage(), &mut self.field.effects);
        for (nth, mob) in dead.iter().enumerate() {
            let place = mob.body.place();
            self.reap(cx.stage(), mob, dead[nth % MOST_PILES].body.place());
            match &mob.kind.species {
                Species::Scorpion(tactic) => self.slay_scorpion(cx, tactic.grade, place),
                Species::Angel(_) => self.slay_angel(cx),
                &Species::Vase(site) => self.break_vase(cx.stage(), site),
                _ if nth < MOST_DUST => self.send_dust(cx.stage(), mob.body.centre()),
                _ => {}
            }
        }
    }

    /// Kills every ordinary enemy within `range`, and leaves their loot at the player's feet.
    pub(super) fn detonate(&mut self, cx: &mut Context<Self>, range: f64) {
        let (stage, feet) = (cx.stage(), self.field.feet);
        let doomed = |mob: &Mob<Enemy>| {
            mob.kind.is_ordinary() && mob.body.place().distance(feet.xz()) <= range
        };
        let dead = self.field.enemies.remove(stage, doomed);
        for mob in dead.iter().take(MOST_BLASTS) {
            stage.particles(mob.body.centre(), particle!("explosion"));
        }
        for mob in &dead {
            self.reap(stage, mob, feet.xz());
        }
        let blast = Particles::new(particle!("explosion")).cloud(30, Vec3::new(6.0, 1.0, 6.0));
        stage.particles(feet, blast);
        stage.sound(feet, sound!("entity.generic.explode"));
    }

    /// Counts a kill, and leaves its loot at `place`.
    fn reap(&mut self, stage: &mut Stage, Mob { kind: dead, .. }: &Mob<Enemy>, place: DVec2) {
        dead.withdraw(stage);
        self.drop_loot(stage, Loot::Shard, dead.shards, place);
        self.drop_loot(stage, Loot::Emerald, dead.emeralds, place);
        if dead.foe().is_none() {
            return;
        }
        self.survivor.kills += 1;
        self.field.sacrifices = self.field.sacrifices.saturating_add(dead.is_ordinary().into());
        for loot in self.config.drops.roll(&mut self.rng) {
            // A boss has echoes of its own.
            self.drop_loot(stage, loot, u64::from(loot != Loot::Echo || !dead.is_boss()), place);
        }
    }

    pub(super) fn drop_loot(&mut self, stage: &mut Stage, loot: Loot, value: u64, place: DVec2) {
        if value > 0 {
            let aside = DVec2::new(self.rng.random(), self.rng.random()) - 0.5;
            let at = self.field.land.point(place + aside);
            self.field.pickups.spawn(stage, loot, value, loot.item(), at);
        }
    }

    /// The sacrifice has already counted.
    fn send_dust(&mut self, stage: &mut Stage, from: DVec3) {
        let portals = self.field.landmarks.nearest_portals.iter().map(|portal| portal.place());
        let nearest = portals.min_by_key(|portal| portal.distance_squared(from.xz()) as u64);
        let Some(portal) = nearest else { return };
        let to = self.field.land.point(from.xz().move_towards(portal, DUST_DISTANCE));
        let look = Appearance::new(Shape::Item(item!("redstone").into()))
            .with(|dust| (dust.faces_viewer, dust.bright) = (true, true));
        let dust = Entity::new(look.scaled(0.6), from);
        self.field.effects.glide(stage, dust, to + DVec3::Y * 4.0, 0.0, DUST_TICKS);
    }

    /// In a cleared world everything flies to the player, who is about to leave it.
    pub(super) fn collect_loot(&mut self, cx: &mut Context<Self>) {
        let (rules, cleared) = (&self.config.drops, self.field.is_cleared());
        let magnetised = self.field.magnetised > 0;
        self.field.magnetised = self.field.magnetised.saturating_sub(1);
        let pull =
            |(), loot| if cleared { Pull::IRRESISTIBLE } else { rules.pull(loot, magnetised) };
        let mut collected = self.field.pickups.attract(
            cx.stage(),
            &[Target { id: (), feet: self.field.feet }],
            pull,
        );
        for &((), loot, value) in &collected {
            self.pick_up(cx, loot, value);
        }
        collected.dedup_by_key(|(_, loot, _)| *loot);
        for ((), loot, _) in collected {
            cx.screen(&self.player).sound(loot.sound());
        }
    }

    pub(super) fn pick_up(&mut self, cx: &mut Context<Self>, loot: Loot, value: u64) {
        match loot {
            Loot::Shard => self.gain_experience(cx, value),
            Loot::Emerald => self.survivor.earn(value),
            Loot::Chicken => {
                self.survivor.vitals.heal(value as f64 * *self.config.drops.chicken.healing);
            }
            Loot::Magnet => {
                let magnets = u32::try_from(value).unwrap_or(u32::MAX);
                let ticks = self.config.drops.magnet.seconds.ticks().saturating_mul(magnets);
                self.field.magnetised = self.field.magnetised.max(ticks);
            }
            Loot::Bomb => {
                self.detonate(cx, f64::INFINITY);
                // The rest of a pile would find nothing to kill, so it lands out of reach.
                let aside = self.field.facing.perp() * (*self.config.drops.pickup_radius + 3.0);
                self.drop_loot(cx.stage(), loot, value - 1, self.field.feet.xz() + aside);
            }
            Loot::Echo => self.bank_echoes(cx, value),
            Loot::Trophy => self.open_loot_chest(cx, Tier::Legendary, self.field.feet.xz()),
        }
    }

    /// They go to the account at once, so that no way of ending the match can lose them.
    pub(super) fn bank_echoes(&mut self, cx: &mut Context<Self>, echoes: u64) {
        let news = match self.player.update(|ledger| ledger.deposit(ECHOES, echoes)) {
            Ok(()) => {
                self.tally.echoes += echoes;
                tr!("survivors.loot.echoes", echoes = echoes)
            }
            Err(refusal) => refusal.into(),
        };
        cx.screen(&self.player).message(news);
    }

    pub(super) fn gain_experience(&mut self, cx: &mut Context<Self>, shards: u64) {
        let (rules, experience) = (&self.config.experience, &mut self.survivor.experience);
        let first = experience.level + 1;
        experience.gain(shards as f64 * self.survivor.stats.experience, rules);
        let last = experience.level;
        let rewarded = if rules.reward_every_level { first } else { last.max(first) }..=last;
        self.owed.extend(rewarded.map(Occasion::LevelUp));
        self.publish_levels(cx, first..=last);
    }

    pub(super) fn publish_levels(&self, cx: &mut Context<Self>, levels: RangeInclusive<u32>) {
        for level in levels {
            cx.publish("level-up", Call::new(&self.player).with("level", level));
        }
    }
}
