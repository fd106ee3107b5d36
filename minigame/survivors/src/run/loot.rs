//! From a kill to a level.

use std::ops::RangeInclusive;

use vestibule_api::{Call, Context};
use vestibule_combat::Pull;

use super::Run;
use super::field::Field;
use super::reward_screen::Occasion;
use crate::drops::Loot;

impl Run {
    pub(super) fn bury_the_dead(&mut self, cx: &mut Context<Self>) {
        for dead in self.field.enemies.bury(cx.stage(), &mut self.field.effects) {
            let Field { pickups, land, .. } = &mut self.field;
            self.config.drops.scatter(cx.stage(), pickups, &**land, &dead, &mut self.rng);
            self.survivor.kills += 1;
            if dead.kind.is_boss() {
                self.clear_world(cx);
            } else {
                self.field.sacrifices += 1;
            }
        }
    }

    /// In a cleared world everything flies to the player, who is about to leave it.
    pub(super) fn collect_loot(&mut self, cx: &mut Context<Self>) {
        let (rules, cleared) = (&self.config.drops, self.field.is_cleared());
        let pull = |loot| if cleared { Pull::IRRESISTIBLE } else { rules.pull(loot) };
        let mut collected = self.field.pickups.attract(cx.stage(), self.field.feet, pull);
        for &(loot, value) in &collected {
            match loot {
                Loot::Shard => self.gain_experience(cx, value),
                Loot::Emerald => self.survivor.earn(value),
                Loot::Chicken => {
                    self.survivor.vitals.heal(value as f64 * *self.config.drops.chicken.healing);
                }
            }
        }
        collected.dedup_by_key(|(loot, _)| *loot);
        for (loot, _) in collected {
            cx.screen(&self.player).sound(loot.sound());
        }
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
