//! Blocks of mods and of newer versions: what stands in for them, and how the owner is told.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use vestibule_model::{Block, block};

use super::{Entry, Palette};
use crate::limits::MAX_UNKNOWN_NAMES;

const MAX_LABEL: usize = 100;

/// A block of the same shape, as far as the last word of its name tells. Otherwise air.
pub(super) fn stand_in(name: &str) -> Block {
    match name.rsplit(['_', ':']).next().unwrap_or(name) {
        "stairs" => block!("stone_stairs"),
        "slab" => block!("stone_slab"),
        "wall" => block!("cobblestone_wall"),
        "fence" => block!("oak_fence"),
        "gate" => block!("oak_fence_gate"),
        "door" => block!("oak_door"),
        "trapdoor" => block!("oak_trapdoor"),
        "log" | "wood" => block!("oak_log"),
        "planks" => block!("oak_planks"),
        "leaves" => block!("oak_leaves"),
        "glass" => block!("glass"),
        "pane" => block!("glass_pane"),
        "dirt" | "soil" => block!("dirt"),
        "ore" if name.contains("deepslate") => block!("deepslate"),
        "ore" | "block" | "bricks" | "tiles" => block!("stone"),
        word if word.ends_with("stone") => block!("stone"),
        _ => Block::AIR,
    }
}

/// A file's text, made fit for one line of the log.
pub(super) fn label(saved: &str) -> String {
    saved.chars().flat_map(char::escape_debug).take(MAX_LABEL).collect()
}

#[derive(Default)]
pub(crate) struct UnknownBlocks {
    /// How many there are of each, and what they became.
    named: BTreeMap<String, (u64, Block)>,
    unnamed: u64,
}

impl UnknownBlocks {
    pub(crate) fn add(&mut self, palette: &Palette) {
        for Entry { block, unknown, uses } in palette.0.iter().flatten() {
            let Some(label) = unknown.as_ref().filter(|_| *uses > 0) else { continue };
            if self.named.len() < MAX_UNKNOWN_NAMES || self.named.contains_key(label) {
                self.named.entry(label.clone()).or_insert((0, *block)).0 += uses;
            } else {
                self.unnamed += uses;
            }
        }
    }

    pub(crate) fn into_warnings(self) -> Vec<String> {
        let mut named = Vec::from_iter(self.named);
        named.sort_by_key(|(_, (count, _))| Reverse(*count));
        let named = named.into_iter().map(|(label, (count, block))| {
            format!("there is no block `{label}`, so {count} of it became `{}`", block.name())
        });
        let rest = self.unnamed;
        named.chain((rest > 0).then(|| format!("{rest} more blocks are not known"))).collect()
    }
}
