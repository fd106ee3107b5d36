//! Dialogs and chest menus.

use serde::Deserialize;
use vestibule_api::{ItemKind, Located, Within};

use super::{Condition, Field, Steps, TextTemplate};

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Dialog {
    pub(crate) title: Located<TextTemplate>,
    #[serde(default)]
    pub(crate) body: Vec<Located<TextTemplate>>,
    #[serde(default)]
    pub(crate) inputs: Vec<Located<Field>>,
    #[serde(default)]
    pub(crate) buttons: Vec<Button>,
    pub(crate) columns: Option<Within<u8, 1, 8>>,
    /// Until this holds of a player, the dialog opens by itself and cannot be left.
    pub(crate) required_until: Condition,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Button {
    pub(crate) label: Located<TextTemplate>,
    pub(crate) tooltip: Option<Located<TextTemplate>>,
    #[serde(rename = "if")]
    pub(crate) condition: Condition,
    #[serde(default, rename = "do")]
    pub(crate) steps: Steps,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Menu {
    pub(crate) title: Located<TextTemplate>,
    rows: Option<Within<u8, 1, 6>>,
    pub(crate) fill: Option<ItemKind>,
    #[serde(default)]
    pub(crate) items: Vec<MenuItem>,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct MenuItem {
    pub(crate) slot: Located<Within<usize, 0, 53>>,
    pub(crate) item: ItemKind,
    pub(crate) count: Option<Within<u32, 1, 99>>,
    pub(crate) name: Option<Located<TextTemplate>>,
    #[serde(default)]
    pub(crate) lore: Vec<Located<TextTemplate>>,
    #[serde(default)]
    pub(crate) glint: bool,
    #[serde(rename = "if")]
    pub(crate) condition: Condition,
    #[serde(default, rename = "do")]
    pub(crate) steps: Steps,
    pub(crate) right_click: Option<Steps>,
}

impl Menu {
    /// As many as its items need, unless it says.
    pub(crate) fn rows(&self) -> u8 {
        let last = self.items.iter().map(|item| **item.slot).max().unwrap_or(0);
        self.rows.map_or(last as u8 / 9 + 1, |rows| *rows)
    }
}
