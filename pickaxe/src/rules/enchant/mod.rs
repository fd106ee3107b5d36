//! The enchants, and how strong each is on one pickaxe.

mod added;
mod mastery;
mod price;
mod trade;

use std::fmt;

use strum::IntoStaticStr;

use self::added::AddedId;
pub(crate) use self::added::{AddedEnchant, AddedEnchants};
pub(crate) use self::mastery::Masteries;
pub(crate) use self::price::Price;
pub(crate) use self::trade::{Amount, Disenchant, OwnedEnchant};
use crate::prelude::*;
use crate::rules::{Config, Level, Progress, Stat, Stats};

pub(crate) const HIGHEST_ENCHANT_LEVEL: i64 = 5_000;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    EnumIter,
    IntoStaticStr,
    JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Enchant {
    Efficiency,
    Fortune,
    ExpBoost,
    Haste,
    Speed,
    NightVision,
    TokenFinder,
    CrystalFinder,
    Merchant,
    Vein,
    Explosive,
    Laser,
    Jackhammer,
    Nuke,
    #[serde(skip)]
    #[strum(disabled)]
    Added(AddedId),
}

/// Its id, in commands and in the store.
impl fmt::Display for Enchant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Added(id) => f.write_str(id),
            built_in => f.write_str(built_in.into()),
        }
    }
}

impl Enchant {
    /// An id that is not built in is taken for an added enchant's, whose module may be away.
    pub(crate) fn with_id(id: &str) -> Self {
        let built_in = Self::iter().find(|it| <&str>::from(it) == id);
        built_in.unwrap_or_else(|| Self::Added(AddedId::truncated(id)))
    }

    /// The stat that its value adds to, in percent.
    pub(crate) fn stat(self) -> Option<Stat> {
        match self {
            Self::Fortune => Some(Stat::Fortune),
            Self::ExpBoost => Some(Stat::PickaxeExp),
            Self::Haste => Some(Stat::MiningSpeed),
            Self::Speed => Some(Stat::WalkSpeed),
            Self::NightVision => Some(Stat::CrystalChance),
            Self::Merchant => Some(Stat::SellPrice),
            _ => None,
        }
    }

    pub(crate) fn changes_other_blocks(self) -> bool {
        matches!(self, Self::Vein | Self::Explosive | Self::Laser | Self::Jackhammer | Self::Nuke)
    }
}

/// One table of `[enchants]`.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct EnchantRules {
    pub(crate) icon: ItemKind,
    pub(crate) unlock_level: Level,
    pub(crate) max_level: Within<u32, 0, HIGHEST_ENCHANT_LEVEL>,
    pub(crate) price: Price,
    value: Slope,
    chance: Slope,
    pub(crate) mastery: Within<u64, 1, 1_000_000_000>,
    pub(crate) announce: bool,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Slope {
    first: Within<f64, 0, 1_000_000>,
    per_level: Within<f64, 0, 1_000_000>,
}

impl Slope {
    fn at(&self, level: u32) -> f64 {
        *self.first + *self.per_level * f64::from(level.saturating_sub(1))
    }
}

/// What an enchant does at one level and rank of mastery.
#[derive(Clone, Copy)]
pub(crate) struct Strength {
    pub(crate) value: f64,
    /// In percent, before the `enchant-chance` stat.
    chance: f64,
}

impl Strength {
    /// How likely it is to fire on one block, from 0 to 1.
    pub(crate) fn odds(self, stats: &Stats) -> f64 {
        (self.chance / 100.0 * stats.multiplier(Stat::EnchantChance)).min(1.0)
    }
}

impl Config {
    /// Every enchant that is on, the built-in ones first.
    pub(crate) fn all_enchants(&self) -> impl Iterator<Item = (Enchant, EnchantRules)> {
        let added = self.added.all().into_iter().map(|it| (Enchant::Added(it.id), it.rules));
        self.enchants.iter().map(|(enchant, rules)| (*enchant, *rules)).chain(added)
    }

    /// `None` if it is off, or its module is away.
    pub(crate) fn rules_of(&self, enchant: Enchant) -> Option<EnchantRules> {
        self.enchants.get(&enchant).copied().or_else(|| Some(self.added.get(enchant)?.rules))
    }

    pub(crate) fn name_of(&self, enchant: Enchant) -> Text {
        match (enchant, self.added.get(enchant)) {
            (_, Some(added)) => added.name.clone(),
            (Enchant::Added(id), None) => Text::plain(id.to_string()),
            _ => tr!(format!("pickaxe.enchants.names.{enchant}")),
        }
    }

    /// Whether it can fire on the backend where this player is.
    pub(crate) fn works_on_backend(&self, enchant: Enchant, player: &Player) -> bool {
        match self.added.get(enchant) {
            Some(added) => !added.is_mine_only && player.has_module(&added.module),
            None => !enchant.changes_other_blocks(),
        }
    }

    /// The level that counts, which is less than the one owned if the maximum has been lowered.
    pub(crate) fn enchant_level(&self, progress: &Progress, enchant: Enchant) -> u32 {
        let max = self.rules_of(enchant).map_or(0, |rules| *rules.max_level);
        progress.enchants.get(&enchant).map_or(0, OwnedEnchant::level).min(max)
    }

    /// Every enchant that is at work on a pickaxe.
    pub(crate) fn strengths(
        &self,
        progress: &Progress,
    ) -> impl Iterator<Item = (Enchant, Strength)> {
        progress.enchants.keys().filter_map(|&enchant| {
            let level = self.enchant_level(progress, enchant);
            Some((enchant, self.strength_at(progress, enchant, level)?))
        })
    }

    /// What `level` would do on this pickaxe. Mastery raises the chance of an enchant that may
    /// fail to fire, and the value of one that cannot.
    pub(crate) fn strength_at(
        &self,
        progress: &Progress,
        enchant: Enchant,
        level: u32,
    ) -> Option<Strength> {
        let rules = self.rules_of(enchant).filter(|_| level > 0)?;
        let (value, chance) = (rules.value.at(level), rules.chance.at(level));
        let mastery = 1.0 + self.mastery(progress, enchant).percent / 100.0;
        Some(if chance < 100.0 {
            Strength { value, chance: chance * mastery }
        } else {
            Strength { value: value * mastery, chance }
        })
    }
}
