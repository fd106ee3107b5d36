//! What each player may switch on and off.

use super::{Config, Progress};
use crate::prelude::*;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumIter,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Setting {
    AutoSell,
    RightClickMenu,
    EnchantMessages,
    Effects,
    Visitors,
}

impl Config {
    pub(crate) fn is_on(&self, progress: &Progress, setting: Setting) -> bool {
        let chosen = progress.settings.get(&setting).filter(|_| self.systems.settings);
        let default = match setting {
            Setting::AutoSell => self.autosell_default,
            Setting::Visitors => self.mine.visitors_default,
            Setting::RightClickMenu | Setting::EnchantMessages | Setting::Effects => true,
        };
        self.offers(setting) && chosen.copied().unwrap_or(default)
    }

    /// Whether there is anything for a setting to switch.
    pub(crate) fn offers(&self, setting: Setting) -> bool {
        match setting {
            Setting::AutoSell => self.systems.currencies,
            Setting::EnchantMessages => self.systems.enchants,
            Setting::Visitors => *self.mine.max_visitors > 0,
            Setting::RightClickMenu | Setting::Effects => true,
        }
    }
}
