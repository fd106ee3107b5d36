//! The module's name, and the files that it ships.

use crate::prelude::*;

pub(crate) const MODULE: &str = "pickaxe";

pub(crate) const MENU: File =
    File::new("menus/pickaxe.toml", include_str!("../../config/menus/pickaxe.toml"));

pub(crate) const ALL: &[File] = &[
    File::new("pickaxe.toml", include_str!("../../config/pickaxe.toml")),
    MENU,
    File::new("locales/en/pickaxe.toml", include_str!("../../config/locales/en/pickaxe.toml")),
    File::new("locales/es/pickaxe.toml", include_str!("../../config/locales/es/pickaxe.toml")),
];
