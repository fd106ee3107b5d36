//! Terrain is drawn in roles, such as floor or wall. A palette maps each role to blocks.

use super::random::one_of;
use crate::prelude::*;

/// `Floor` is in the rooms, `Ground` is around them, and `Cover` is plants and the like on it.
// A doc comment on a variant would stop schemars from listing a palette's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    Floor,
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
    Cover,
}

/// Where a role has several blocks, each place picks one.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Palette(BTreeMap<Role, Vec<Located<Block>>>);

impl Palette {
    /// Refuses what would change where a player can walk.
    pub(crate) fn check(&self) -> Result<(), (&Located<Block>, String)> {
        for (role, blocks) in &self.0 {
            let (solid, verb) = match role {
                Role::Floor | Role::Ground | Role::Path | Role::Patch => (true, "stood on"),
                Role::Cover => (false, "walked through"),
                _ => continue,
            };
            if let Some(block) = blocks.iter().find(|block| block.is_solid() != solid) {
                return Err((block, format!("`{}` cannot be {verb}", block.name())));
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
pub(crate) struct Palettes<'a> {
    pub(crate) grey: &'a Palette,
    /// A role that it leaves out stays grey.
    pub(crate) restored: Option<&'a Palette>,
}

impl Palettes<'_> {
    pub(crate) fn block(self, role: Role, at: IVec3) -> Block {
        let own = self.restored.and_then(|palette| palette.pick(role, at));
        let last_resort = if role == Role::Cover { Block::AIR } else { block!("stone") };
        own.or_else(|| self.grey.pick(role, at)).unwrap_or(last_resort)
    }
}
