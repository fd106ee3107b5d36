//! What most files of the game use: its units, and the names of other crates.

pub(crate) use std::collections::{BTreeMap, BTreeSet};
pub(crate) use std::sync::Arc;

pub(crate) use schemars::JsonSchema;
pub(crate) use serde::{Deserialize, Serialize};
pub(crate) use strum::{EnumIter, IntoEnumIterator, IntoStaticStr, VariantArray};
pub(crate) use vestibule_api::glam::{DVec2, DVec3, IVec2, IVec3, Vec3, Vec3Swizzles};
pub(crate) use vestibule_api::rand::{Rng as _, SeedableRng};
pub(crate) use vestibule_api::*;
pub(crate) use vestibule_combat::*;

// Named, because the API has an `Amount` too.
pub(crate) use crate::units::{Amount, *};
