//! What each level of the pickaxe opens.

use super::{Config, Level, Progress};
use crate::prelude::*;

pub(crate) struct Unlock {
    pub(crate) level: u32,
    pub(crate) what: Text,
}

impl Config {
    /// Everything that a new pickaxe lacks and can reach, in the order that it comes.
    pub(crate) fn unlocks(&self) -> Vec<Unlock> {
        let mut unlocks = Vec::new();
        let mut add = |level: Level, kind: &str, name: Text| {
            let what = tr!(format!("pickaxe.unlock.{kind}"), name = name);
            unlocks.push(Unlock { level: *level, what });
        };
        for (enchant, rules) in self.all_enchants() {
            add(rules.unlock_level, "enchant", self.name_of(enchant));
        }
        for (number, tier) in (1..).zip(&self.mine.tiers) {
            add(tier.level, "mine", Text::from(number));
        }
        for (number, level) in (1..).zip(&self.crystals.slot_levels) {
            add(*level, "slot", Text::from(number));
        }
        self.skins.iter().for_each(|skin| add(skin.level, "skin", skin.name()));
        self.abilities.iter().for_each(|ability| add(ability.level, "ability", ability.name()));
        self.pets.kinds.iter().for_each(|pet| add(pet.level, "pet", pet.name()));
        self.armour.iter().for_each(|set| add(set.level, "armour", set.name()));
        unlocks.retain(|unlock| (2..=*self.progression.max_level).contains(&unlock.level));
        unlocks.sort_by_key(|unlock| unlock.level);
        unlocks
    }
}

pub(crate) fn require_level(progress: &Progress, level: Level) -> Outcome {
    if progress.level < *level {
        return Err(tr!("pickaxe.unlock.needs", level = *level).into());
    }
    Ok(())
}
