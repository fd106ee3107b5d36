//! Names, lengths of time and places.

use std::borrow::Borrow;
use std::ops::{Deref, RangeInclusive};
use std::time::Duration;

use serde::Deserialize;
use vestibule_api::glam::IVec3;
use vestibule_api::{Located, Permission, Place, TimeSpan, Within};

/// What `world` and `send` call the hub.
pub(crate) const HUB: &str = "hub";

const MAX_NAME_LENGTH: usize = 32;
const SPANS: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_hours(3_650 * 24);

/// What an owner calls something. It has no dot, which is what joins it to its file's name.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    schemars::JsonSchema,
    derive_more::AsRef,
    derive_more::Deref,
)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
#[as_ref(str)]
#[deref(forward)]
pub(crate) struct Name(String);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
        let starts_well = name.starts_with(|c: char| c.is_ascii_lowercase());
        if starts_well && name.len() <= MAX_NAME_LENGTH && name.chars().all(is_allowed) {
            return Ok(Self(name));
        }
        Err(format!(
            "`{name}` is not a name: begin with a letter, and use up to {MAX_NAME_LENGTH} of a to z, \
             digits, `-` and `_`"
        ))
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub(crate) struct PermissionNode(pub(crate) String);

impl TryFrom<String> for PermissionNode {
    type Error = String;

    fn try_from(node: String) -> Result<Self, String> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
        if node.len() > Permission::MAX_LENGTH {
            return Err(format!("a permission has at most {} characters", Permission::MAX_LENGTH));
        }
        if node.split('.').all(|part| !part.is_empty() && part.chars().all(is_allowed)) {
            return Ok(Self(node.to_ascii_lowercase()));
        }
        Err(format!("`{node}` is not a permission; write one like \"shop.vip\""))
    }
}

/// A length of time, such as `"1h 30m"`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub(crate) struct Span(pub(crate) Duration);

impl TryFrom<String> for Span {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let span = text.parse::<TimeSpan>().map_err(|error| format!("`{text}` {error}"))?;
        let length = span.duration().filter(|it| SPANS.contains(it));
        length.map(Self).ok_or_else(|| format!("`{text}` is not a time from 1s to 3650d"))
    }
}

/// A block's x, y and z.
#[derive(Clone, Copy, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "Vec<Within<i32, -30_000_000, 30_000_000>>")]
#[schemars(with = "Vec<Within<i32, -30_000_000, 30_000_000>>")]
pub(crate) struct Point(pub(crate) IVec3);

impl<T: Deref<Target = i32>> TryFrom<Vec<T>> for Point {
    type Error = &'static str;

    fn try_from(axes: Vec<T>) -> Result<Self, Self::Error> {
        match &axes[..] {
            [x, y, z] => Ok(Self(IVec3::new(**x, **y, **z))),
            _ => Err("a place is three numbers: [x, y, z]"),
        }
    }
}

/// One of a backend's dimensions, with its namespace.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub(crate) struct Dimension(String);

impl Default for Dimension {
    fn default() -> Self {
        Self("minecraft:overworld".to_owned())
    }
}

impl TryFrom<String> for Dimension {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.to_ascii_lowercase().as_str() {
            own @ ("overworld" | "the_nether" | "the_end") => Ok(Self(format!("minecraft:{own}"))),
            other if other.contains(':') => Ok(Self(other.to_owned())),
            _ => Err(format!(
                "`{name}` is not `overworld`, `the_nether`, `the_end`, or an id like `pack:mines`"
            )),
        }
    }
}

/// Whether `place` is in that world and dimension. With no `world`, any backend matches.
pub(crate) fn is_in_world(
    place: &Place,
    world: Option<&Located<String>>,
    wanted: &Dimension,
) -> bool {
    let world = world.map(|world| world.as_str());
    match place {
        Place::Backend { name, dimension } => {
            world.is_none_or(|world| *world == **name) && **dimension == *wanted.0
        }
        Place::Hub => world == Some(HUB),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_has_units_and_bounds() {
        let read = |text: &str| Span::try_from(text.to_owned()).map(|span| span.0.as_secs()).ok();
        assert_eq!([read("1h 30m"), read("2 Days"), read(" 5 s ")], [5400, 172_800, 5].map(Some));
        for text in ["", "5", "0s", "-1s", "1M", "perm", "9999d"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
