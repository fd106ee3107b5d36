//! Points of interest: eight far-off chests, each with a prize of its own.

use std::f64::consts::TAU;

use vestibule_api::glam::FloatExt;
use vestibule_api::rand::seq::SliceRandom;

use super::{Site, Structure};
use crate::prelude::*;

const OCTANTS: usize = 8;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct PointRules {
    pub(crate) nearest: Within<f64, 16, 100_000>,
    pub(crate) furthest: Within<f64, 16, 100_000>,
    pub(crate) echoes: Within<u64, 0, 1_000_000>,
    pub(crate) experience: Within<u64, 0, 1_000_000>,
    pub(crate) arcana: Share,
    pub(crate) stone_levels: Within<usize, 1, 100>,
    pub(crate) banner_radius: Factor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub(crate) enum Point {
    /// It comes first, so that every world has one.
    Tribute,
    EchoCache,
    OneUp,
    Geyser,
    SealedShard,
    LostPassive,
    Feast,
    ArcaneShard,
    Bomb,
    WeaponStone,
    PassiveStone,
    Banner,
}

/// One in each octant, counted from the `first` bearing. That is the starting portal's, so no
/// point covers it on the compass.
pub(super) fn place(rules: &PointRules, first: f64, seed: u64) -> Vec<Site> {
    let mut rng = Rng::seed_from_u64(seed);
    let mut points = Point::VARIANTS.to_vec();
    points[1..].shuffle(&mut rng);
    points[..OCTANTS].shuffle(&mut rng);
    let sites = (0..OCTANTS).map(|octant| {
        let bearing = first + (octant as f64 + rng.random_range(0.15..0.85)) * TAU / OCTANTS as f64;
        let distance = rules.nearest.lerp(*rules.furthest, rng.random());
        let column = (DVec2::from_angle(bearing) * distance).as_ivec2();
        Site { structure: Structure::Point(points[octant]), column, seed }
    });
    sites.collect()
}

impl Point {
    /// Its mark on the compass, and then its name.
    pub(crate) fn name(self) -> Text {
        let (symbol, color) = self.mark();
        (Text::plain(symbol) + " " + self.text("name")).color(color)
    }

    pub(crate) fn about(self) -> Text {
        self.text("about")
    }

    fn text(self, part: &str) -> Text {
        tr!(format!("survivors.point.{}.{part}", self.into_str()))
    }

    pub(crate) fn mark(self) -> (&'static str, Color) {
        match self {
            Self::EchoCache => ("♦", Color::AQUA),
            Self::OneUp => ("❤", Color::RED),
            Self::Geyser => ("↑", Color::GREEN),
            Self::SealedShard => ("❖", Color::hex(0xb266ff)),
            Self::LostPassive => ("★", Color::GOLD),
            Self::Feast => ("✚", Color::RED),
            Self::ArcaneShard => ("✦", Color::hex(0xff8fc8)),
            Self::Bomb => ("☢", Color::GOLD),
            Self::WeaponStone => ("⚔", Color::GRAY),
            Self::PassiveStone => ("⛨", Color::WHITE),
            Self::Banner => ("⚑", Color::WHITE),
            Self::Tribute => ("♛", Color::YELLOW),
        }
    }
}
