//! `pickaxe.toml`, whose comments explain each key. Each system reads its own table.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use vestibule_api::{ConfigError, TICKS_PER_SECOND, Text, Within};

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
    pub(crate) fn in_force(mut self) -> Result<Self, ConfigError> {
        ConfigError::all(self.faults())?;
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

    fn faults(&self) -> Vec<ConfigError> {
        let mut faults = self.mine.faults();
        faults.extend(repeats("skins", "skins", self.skins.iter().map(|skin| &skin.id)));
        let crystals = self.crystals.kinds.iter().map(|kind| &kind.id);
        faults.extend(repeats("crystals", "crystals.kinds", crystals));
        faults.extend(repeats("abilities", "abilities", self.abilities.iter().map(|it| &it.id)));
        faults.extend(repeats("pets", "pets.kinds", self.pets.kinds.iter().map(|pet| &pet.id)));
        faults.extend(repeats("sets of armour", "armour", self.armour.iter().map(|set| &set.id)));
        faults.extend(self.skill_tree.faults());

        let slots = &self.crystals.slot_levels;
        if slots.len() > MOST_CRYSTAL_SLOTS || !slots.is_sorted() {
            let most = MOST_CRYSTAL_SLOTS;
            let cause = format!("`crystals.slot-levels` takes up to {most} levels, lowest first");
            faults.push(fault("crystals.slot-levels", cause));
        }
        if self.crystals.tiers.is_empty() {
            faults.push(fault("crystals.tiers", "`crystals.tiers` must list one tier at least"));
        }
        for (index, pet) in self.pets.kinds.iter().enumerate() {
            if !pet.mob.is_living() {
                let cause = format!("the `mob` of the pet `{}` must be a creature", pet.id);
                faults.push(fault(&format!("pets.kinds.{index}.mob"), cause));
            }
        }
        for (index, tier) in self.mine.tiers.iter().enumerate() {
            for ore in tier.ores.keys().filter(|ore| !self.economy.prices.contains_key(&ore.item)) {
                let cause = format!("the ore `{}` is not in `economy.prices`", ore.item.name());
                faults.push(fault(&format!("mine.tiers.{index}.ores"), cause));
            }
        }
        faults
    }
}

pub(crate) fn fault(key: &str, cause: impl Into<String>) -> ConfigError {
    ConfigError::at_key("pickaxe.toml", key, cause)
}

fn repeats<'a>(what: &str, list: &str, ids: impl Iterator<Item = &'a String>) -> Vec<ConfigError> {
    let mut seen = BTreeSet::new();
    let repeated = ids.enumerate().filter(|(_, id)| !seen.insert(*id));
    let refuse = |(index, id)| {
        fault(&format!("{list}.{index}.id"), format!("two {what} have the id `{id}`"))
    };
    repeated.map(refuse).collect()
}
