//! `pickaxe.toml`, whose comments explain each key. Each system reads its own table.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use vestibule_api::{TICKS_PER_SECOND, Text, Within};

use crate::ability::Ability;
use crate::backend::BackendRules;
use crate::economy::Economy;
use crate::enchant::{Disenchant, Enchant, EnchantRules, Masteries};
use crate::gear::{ArmourSet, Crystals, Skin};
use crate::level::Progression;
use crate::mine::Mines;
use crate::pet::Pets;
use crate::skill::SkillTree;

const MOST_CRYSTAL_SLOTS: usize = 5;

/// What `pickaxe.toml` holds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    pub(crate) prevent_death_drop: bool,
    pub(crate) recovery_timeout_minutes: Within<u64, 0, 525_600>,
    pub(crate) autosell_default: bool,
    pub(crate) progression: Progression,
    pub(crate) display: Display,
    pub(crate) disenchant: Disenchant,
    pub(crate) systems: Systems,
    pub(crate) economy: Economy,
    pub(crate) enchants: BTreeMap<Enchant, EnchantRules>,
    pub(crate) masteries: Masteries,
    pub(crate) skins: Vec<Skin>,
    pub(crate) crystals: Crystals,
    pub(crate) abilities: Vec<Ability>,
    pub(crate) skill_tree: SkillTree,
    pub(crate) pets: Pets,
    pub(crate) armour: Vec<ArmourSet>,
    pub(crate) mine: Mines,
    pub(crate) backend: BackendRules,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Systems {
    pub(crate) currencies: bool,
    pub(crate) enchants: bool,
    pub(crate) skins: bool,
    pub(crate) crystals: bool,
    pub(crate) masteries: bool,
    pub(crate) abilities: bool,
    pub(crate) skill_tree: bool,
    pub(crate) pets: bool,
    pub(crate) armour: bool,
    pub(crate) settings: bool,
    pub(crate) stats: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Display {
    pub(crate) name: Text,
    idle_refresh_millis: Within<u64, 0, 600_000>,
    pub(crate) level_up_title: bool,
    pub(crate) sidebar: bool,
}

impl Display {
    pub(crate) fn idle_refresh_ticks(&self) -> u64 {
        (*self.idle_refresh_millis * u64::from(TICKS_PER_SECOND)).div_ceil(1000)
    }
}

impl Config {
    /// Checks the rules that involve more than one value, and empties the systems that are off:
    /// what is not listed has no effect, so nothing else needs to ask.
    pub(crate) fn in_force(mut self) -> Result<Self, String> {
        self.check()?;
        let on = self.systems;
        self.enchants.retain(|enchant, rules| {
            let has_a_use = match enchant {
                Enchant::Fortune | Enchant::Merchant | Enchant::TokenFinder => on.currencies,
                Enchant::CrystalFinder => on.crystals,
                _ => true,
            };
            on.enchants && has_a_use && *rules.max_level > 0
        });
        self.skins.retain(|_| on.skins);
        self.crystals.slot_levels.retain(|_| on.crystals);
        self.abilities.retain(|_| on.abilities);
        self.skill_tree.branches.retain(|_| on.skill_tree);
        self.pets.kinds.retain(|_| on.pets);
        self.armour.retain(|_| on.armour);
        Ok(self)
    }

    fn check(&self) -> Result<(), String> {
        self.mine.check()?;
        distinct("skins", self.skins.iter().map(|skin| &skin.id))?;
        distinct("crystals", self.crystals.kinds.iter().map(|kind| &kind.id))?;
        distinct("abilities", self.abilities.iter().map(|ability| &ability.id))?;
        distinct("skills", self.skill_tree.skills().map(|skill| &skill.id))?;
        distinct("pets", self.pets.kinds.iter().map(|pet| &pet.id))?;
        distinct("sets of armour", self.armour.iter().map(|set| &set.id))?;
        self.skill_tree.check()?;

        let slots = &self.crystals.slot_levels;
        if slots.len() > MOST_CRYSTAL_SLOTS || !slots.is_sorted() {
            let most = MOST_CRYSTAL_SLOTS;
            return Err(format!("`crystals.slot-levels` takes up to {most} levels, lowest first"));
        }
        if self.crystals.tiers.is_empty() {
            return Err("`crystals.tiers` must list one tier at least".to_owned());
        }
        if let Some(pet) = self.pets.kinds.iter().find(|pet| !pet.mob.is_living()) {
            return Err(format!("the `mob` of the pet `{}` must be a creature", pet.id));
        }
        let mut ores = self.mine.tiers.iter().flat_map(|tier| tier.ores.keys());
        match ores.find(|ore| !self.economy.prices.contains_key(&ore.item)) {
            Some(ore) => Err(format!("the ore `{}` is not in `economy.prices`", ore.item.name())),
            None => Ok(()),
        }
    }
}

fn distinct<'a>(what: &str, mut ids: impl Iterator<Item = &'a String>) -> Result<(), String> {
    let mut seen = BTreeSet::new();
    match ids.find(|id| !seen.insert(*id)) {
        Some(id) => Err(format!("two {what} have the id `{id}`")),
        None => Ok(()),
    }
}
