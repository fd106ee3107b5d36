//! Points of interest: eight far-off chests, each with a prize of its own.

use std::f64::consts::TAU;

use serde::Deserialize;
use vestibule_api::glam::{DVec2, FloatExt};
use vestibule_api::rand::seq::SliceRandom;
use vestibule_api::rand::{Rng as _, SeedableRng};
use vestibule_api::{Color, Rng, Text, Within, tr};

use super::{Site, Structure};
use crate::config::{Factor, Share};

const OCTANTS: usize = 8;

#[derive(Debug, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Point {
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
    Tribute,
}

/// One in each octant, counted from the `first` bearing, which their marks on the compass leave
/// clear. One is always a tribute.
pub(super) fn place(rules: &PointRules, first: f64, seed: u64) -> Vec<Site> {
    let mut rng = Rng::seed_from_u64(seed);
    let mut points = Point::ALL;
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
    pub(crate) const ALL: [Self; 12] = [
        Self::Tribute,
        Self::EchoCache,
        Self::OneUp,
        Self::Geyser,
        Self::SealedShard,
        Self::LostPassive,
        Self::Feast,
        Self::ArcaneShard,
        Self::Bomb,
        Self::WeaponStone,
        Self::PassiveStone,
        Self::Banner,
    ];

    /// Its mark on the compass, and then its name.
    pub(crate) fn name(self) -> Text {
        let (symbol, color) = self.mark();
        (Text::plain(symbol) + " " + self.text("name")).color(color)
    }

    pub(crate) fn about(self) -> Text {
        self.text("about")
    }

    pub(crate) fn mark(self) -> (&'static str, Color) {
        let (_, symbol, color) = self.row();
        (symbol, color)
    }

    fn text(self, part: &str) -> Text {
        tr!(format!("survivors.point.{}.{part}", self.row().0))
    }

    fn row(self) -> (&'static str, &'static str, Color) {
        match self {
            Self::EchoCache => ("echo-cache", "♦", Color::AQUA),
            Self::OneUp => ("one-up", "❤", Color::RED),
            Self::Geyser => ("geyser", "↑", Color::GREEN),
            Self::SealedShard => ("sealed-shard", "❖", Color::hex(0xb266ff)),
            Self::LostPassive => ("lost-passive", "★", Color::GOLD),
            Self::Feast => ("feast", "✚", Color::RED),
            Self::ArcaneShard => ("arcane-shard", "✦", Color::hex(0xff8fc8)),
            Self::Bomb => ("bomb", "☢", Color::GOLD),
            Self::WeaponStone => ("weapon-stone", "⚔", Color::GRAY),
            Self::PassiveStone => ("passive-stone", "⛨", Color::WHITE),
            Self::Banner => ("banner", "⚑", Color::WHITE),
            Self::Tribute => ("tribute", "♛", Color::YELLOW),
        }
    }
}
