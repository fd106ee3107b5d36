//! The passives. What each one does to a player is in `equipment::Stats`.

use crate::prelude::*;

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
#[strum(serialize_all = "kebab-case", const_into_str)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Passive {
    AttackSpeed,
    Chronomancer,
    CriticalChance,
    Dodge,
    EbonyHeart,
    ExperienceBoost,
    HealthBoost,
    Luck,
    ShadowGlide,
    ShadowJump,
    ShadowStep,
    Shields,
    Vampirism,
    // Found only as a lost passive. As a doc comment, it would stop schemars listing the keys.
    TwilightCoin,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct PassiveRules {
    pub(crate) base: Factor,
    chest_base: Option<Factor>,
    limit: Option<Amount>,
}

impl PassiveRules {
    pub(crate) fn chest_base(&self, chest_share: f64) -> f64 {
        self.chest_base.map_or(*self.base * chest_share, |base| *base)
    }

    pub(crate) fn limit(&self) -> f64 {
        self.limit.map_or(f64::INFINITY, |limit| *limit)
    }
}

impl Passive {
    /// Those that rewards offer.
    pub(crate) fn offered() -> impl Iterator<Item = Self> {
        Self::iter().filter(|&passive| passive != Self::TwilightCoin)
    }

    /// No icon can be eaten, thrown or worn, which a client would act out on a right click.
    pub(crate) fn icon(self) -> ItemKind {
        match self {
            Self::AttackSpeed => item!("blaze_powder"),
            Self::Chronomancer => item!("clock"),
            Self::CriticalChance => item!("flint"),
            Self::Dodge => item!("feather"),
            Self::EbonyHeart => item!("echo_shard"),
            Self::ExperienceBoost => item!("lapis_lazuli"),
            Self::HealthBoost => item!("glistering_melon_slice"),
            Self::Luck => item!("gold_nugget"),
            Self::ShadowGlide => item!("phantom_membrane"),
            Self::ShadowJump => item!("rabbit_foot"),
            Self::ShadowStep => item!("sugar"),
            Self::Shields => item!("heart_of_the_sea"),
            Self::Vampirism => item!("fermented_spider_eye"),
            Self::TwilightCoin => item!("sunflower"),
        }
    }

    /// The armour that shows it, and where that is worn, from 0 for the head to 3 for the feet.
    pub(crate) fn armor(self) -> (usize, ItemKind) {
        match self {
            Self::Chronomancer => (0, item!("copper_helmet")),
            Self::ExperienceBoost => (0, item!("turtle_helmet")),
            Self::Luck => (0, item!("golden_helmet")),
            Self::Vampirism => (0, item!("netherite_helmet")),
            Self::EbonyHeart => (1, item!("netherite_chestplate")),
            Self::HealthBoost => (1, item!("iron_chestplate")),
            Self::Shields => (1, item!("diamond_chestplate")),
            Self::TwilightCoin => (1, item!("golden_chestplate")),
            Self::AttackSpeed => (2, item!("copper_leggings")),
            Self::CriticalChance => (2, item!("netherite_leggings")),
            Self::Dodge => (2, item!("chainmail_leggings")),
            Self::ShadowGlide => (3, item!("diamond_boots")),
            Self::ShadowJump => (3, item!("leather_boots")),
            Self::ShadowStep => (3, item!("netherite_boots")),
        }
    }
}
