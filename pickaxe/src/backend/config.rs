//! The `[backend]` table.

use std::collections::BTreeMap;

use serde::Deserialize;
use vestibule_api::{Block, ItemKind, Within};

use super::placed::Spot;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct BackendRules {
    pub(super) enabled: bool,
    pub(super) give_cooldown_seconds: Within<u64, 0, 86_400>,
    pub(super) max_walk_speed: Within<f64, 1, 4>,
    regions_only: bool,
    regions: Vec<Region>,
    pub(super) sell_seconds: Within<u64, 1, 20>,
    drops: BTreeMap<Block, BlockDrop>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Region {
    /// Every backend, unless it names one.
    backend: Option<String>,
    dimension: String,
    from: [i32; 3],
    to: [i32; 3],
    auto_sell: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BlockDrop {
    item: ItemKind,
    most: Within<u64, 1, 64>,
}

impl BackendRules {
    pub(super) fn counts(&self, at: &Spot) -> bool {
        !self.regions_only || self.regions.iter().any(|region| region.contains(at))
    }

    pub(super) fn sells(&self, at: &Spot) -> bool {
        self.regions.iter().any(|region| region.auto_sell && region.contains(at))
    }

    /// What a block drops, and how many at most.
    pub(super) fn loot(&self, block: Block) -> Option<(ItemKind, u64)> {
        match self.drops.get(&block) {
            Some(loot) => Some((loot.item, *loot.most)),
            None => Some((block.name().parse().ok()?, 1)),
        }
    }
}

impl Region {
    fn contains(&self, at: &Spot) -> bool {
        let within = |axis: usize| {
            let (from, to) = (self.from[axis], self.to[axis]);
            (from.min(to)..=from.max(to)).contains(&at.position.block[axis])
        };
        let is_there = self.backend.is_none() || self.backend.as_deref() == at.backend.as_deref();
        is_there && bare(&self.dimension) == bare(&at.position.dimension) && (0..3).all(within)
    }
}

fn bare(name: &str) -> &str {
    name.strip_prefix("minecraft:").unwrap_or(name)
}
