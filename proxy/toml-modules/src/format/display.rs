//! What stays on the screen for as long as its `if` holds.

use serde::Deserialize;
use vestibule_api::{BarColor, Color, Located, Priority};

use super::{Condition, Dimension, Point, TextTemplate};
use crate::formula::Formula;

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bar {
    pub(crate) text: Located<TextTemplate>,
    pub(crate) progress: Option<Located<Formula>>,
    pub(crate) color: Option<BarColor>,
    #[serde(rename = "if")]
    pub(crate) condition: Condition,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sidebar {
    pub(crate) title: Located<TextTemplate>,
    pub(crate) lines: Vec<Located<TextTemplate>>,
    #[serde(default = "low")]
    pub(crate) priority: Priority,
    #[serde(rename = "if")]
    pub(crate) condition: Condition,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tab {
    #[serde(default)]
    pub(crate) header: Vec<Located<TextTemplate>>,
    #[serde(default)]
    pub(crate) footer: Vec<Located<TextTemplate>>,
    #[serde(default = "low")]
    pub(crate) priority: Priority,
    #[serde(rename = "if")]
    pub(crate) condition: Condition,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Waypoint {
    pub(crate) world: Option<Located<String>>,
    #[serde(default)]
    pub(crate) dimension: Dimension,
    pub(crate) at: Point,
    pub(crate) color: Option<Color>,
    #[serde(rename = "if")]
    pub(crate) condition: Condition,
}

/// A permanent display should give way to a game's, and to the backend's.
fn low() -> Priority {
    Priority::Low
}
