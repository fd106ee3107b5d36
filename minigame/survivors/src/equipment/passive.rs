//! The passives. What each one does to a player is in [`Stats`].

use serde::Deserialize;
use vestibule_api::{ItemKind, item};
use vestibule_combat::figure;

use super::Stats;
use crate::config::{Amount, Factor};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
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
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PassiveRules {
    pub(super) base: Factor,
    limit: Option<Amount>,
}

impl PassiveRules {
    pub(super) fn limit(&self) -> f64 {
        self.limit.map_or(f64::INFINITY, |limit| *limit)
    }
}

impl Passive {
    pub(crate) const ALL: [Self; 13] = [
        Self::AttackSpeed,
        Self::Chronomancer,
        Self::CriticalChance,
        Self::Dodge,
        Self::EbonyHeart,
        Self::ExperienceBoost,
        Self::HealthBoost,
        Self::Luck,
        Self::ShadowGlide,
        Self::ShadowJump,
        Self::ShadowStep,
        Self::Shields,
        Self::Vampirism,
    ];

    pub(super) fn key(self) -> &'static str {
        match self {
            Self::AttackSpeed => "attack-speed",
            Self::Chronomancer => "chronomancer",
            Self::CriticalChance => "critical-chance",
            Self::Dodge => "dodge",
            Self::EbonyHeart => "ebony-heart",
            Self::ExperienceBoost => "experience-boost",
            Self::HealthBoost => "health-boost",
            Self::Luck => "luck",
            Self::ShadowGlide => "shadow-glide",
            Self::ShadowJump => "shadow-jump",
            Self::ShadowStep => "shadow-step",
            Self::Shields => "shields",
            Self::Vampirism => "vampirism",
        }
    }

    /// None can be eaten, thrown or worn, which a client would act out on a right click.
    pub(super) fn icon(self) -> ItemKind {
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
        }
    }

    /// The stat that it changes.
    pub(super) fn reading(self, stats: &Stats) -> String {
        let percent = |share: f64| format!("{}%", figure(share * 100.0, 1));
        match self {
            Self::AttackSpeed => percent(stats.attack_speed),
            Self::Chronomancer => percent(stats.hourglass_time),
            Self::CriticalChance => percent(stats.critical_chance),
            Self::Dodge => percent(stats.dodge_chance),
            Self::EbonyHeart | Self::HealthBoost => figure(stats.max_health, 1),
            Self::ExperienceBoost => percent(stats.experience),
            Self::Luck => figure(stats.luck, 1),
            Self::ShadowGlide => percent(stats.gravity),
            Self::ShadowJump => percent(stats.jump),
            Self::ShadowStep => percent(stats.speed),
            Self::Shields => figure(stats.max_shields, 1),
            Self::Vampirism => percent(stats.vampirism),
        }
    }
}
