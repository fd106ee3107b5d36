//! Terrain is made of roles. A palette says which blocks play them.

use std::collections::BTreeMap;

use serde::Deserialize;
use vestibule_api::glam::IVec3;
use vestibule_api::{Block, Located, block};

use super::dice::one_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    /// Of the rooms.
    Floor,
    /// Of the land around them.
    Ground,
    Path,
    Patch,
    Rock,
    Wall,
    Trunk,
    Crown,
    Accent,
    Light,
    Fluid,
    /// Plants and the like, on the ground.
    Cover,
}

/// Where a role has several blocks, each place picks one.
#[derive(Deserialize)]
pub(crate) struct Palette(BTreeMap<Role, Vec<Located<Block>>>);

impl Palette {
    /// Refuses what would change where a player can walk.
    pub(crate) fn check(&self) -> Result<(), (&Located<Block>, String)> {
        for (role, blocks) in &self.0 {
            let (solid, cause) = match role {
                Role::Floor | Role::Ground | Role::Path | Role::Patch => {
                    (true, "cannot be stood on")
                }
                Role::Cover => (false, "cannot be walked through"),
                _ => continue,
            };
            if let Some(block) = blocks.iter().find(|block| block.is_solid() != solid) {
                return Err((block, format!("`{}` {cause}", block.name())));
            }
        }
        Ok(())
    }

    pub(crate) fn pick(&self, role: Role, at: IVec3) -> Option<Block> {
        match self.0.get(&role)?.as_slice() {
            [] => None,
            [only] => Some(**only),
            several => Some(**one_of(several, at)),
        }
    }
}

/// The blocks of one zone, grey or restored.
#[derive(Clone, Copy)]
pub(crate) struct Paint<'a> {
    pub(crate) grey: &'a Palette,
    /// A role that it leaves out stays grey.
    pub(crate) restored: Option<&'a Palette>,
}

impl Paint<'_> {
    pub(crate) fn block(self, role: Role, at: IVec3) -> Block {
        let own = self.restored.and_then(|palette| palette.pick(role, at));
        let last_resort = if role == Role::Cover { Block::AIR } else { block!("stone") };
        own.or_else(|| self.grey.pick(role, at)).unwrap_or(last_resort)
    }
}
