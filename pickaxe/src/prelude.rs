//! What most files of the game use from other crates.

pub(crate) use std::collections::{BTreeMap, BTreeSet};
pub(crate) use std::sync::Arc;

pub(crate) use schemars::JsonSchema;
pub(crate) use serde::{Deserialize, Serialize};
pub(crate) use strum::{Display, EnumIter, IntoEnumIterator};
pub(crate) use vestibule_api::glam::{DVec3, IVec2, IVec3, Vec3};
pub(crate) use vestibule_api::rand::{Rng as _, SeedableRng};
pub(crate) use vestibule_api::*;
