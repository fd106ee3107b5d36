//! `[backend]` in the config: where on the backend mining earns, and what sells.

use crate::prelude::*;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct BackendRules {
    pub(crate) enabled: bool,
    pub(crate) give_cooldown_seconds: Within<u64, 0, 86_400>,
    pub(crate) max_walk_speed: Within<f64, 1, 4>,
    regions_only: bool,
    regions: Vec<Region>,
    pub(crate) sell_seconds: Within<u64, 1, 20>,
    drops: BTreeMap<Block, BlockDrop>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Region {
    /// Every backend, unless it names one.
    backend: Option<String>,
    dimension: String,
    from: [i32; 3],
    to: [i32; 3],
    auto_sell: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BlockDrop {
    item: ItemKind,
    most: Within<u64, 1, 64>,
}

/// A position on one of the backends.
pub(crate) struct WorldPosition {
    pub(crate) backend: Option<Arc<str>>,
    pub(crate) position: BackendPosition,
}

impl WorldPosition {
    pub(crate) fn on_backend_of(player: &Player, position: BackendPosition) -> Self {
        Self { backend: player.backend(), position }
    }
}

impl BackendRules {
    pub(crate) fn earns_at(&self, at: &WorldPosition) -> bool {
        !self.regions_only || self.regions.iter().any(|region| region.contains(at))
    }

    pub(crate) fn sells_at(&self, at: &WorldPosition) -> bool {
        self.regions.iter().any(|region| region.auto_sell && region.contains(at))
    }

    /// What a block drops, and how many at most.
    pub(crate) fn loot(&self, block: Block) -> Option<(ItemKind, u64)> {
        match self.drops.get(&block) {
            Some(loot) => Some((loot.item, *loot.most)),
            None => Some((block.name().parse().ok()?, 1)),
        }
    }
}

impl Region {
    fn contains(&self, at: &WorldPosition) -> bool {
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
