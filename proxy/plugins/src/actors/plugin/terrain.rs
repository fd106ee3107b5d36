//! What a kind of world is made of: a build from the plugin's folder, and boxes of blocks over it.

use std::collections::BTreeSet;

use vestibule_api::glam::IVec3;
use vestibule_api::{Block, Build, Chunk, ConfigError, Setup, Terrain};

use super::Plugin;
use crate::convert::table;
use crate::error::{Result, fault};
use crate::limits::{self, require_room};
use crate::resources::Resources;

pub(super) const HIGHEST: i32 = 511;

table! {
    /// A box of one block, with both of its corners.
    #[derive(Clone)]
    input Fill {
        from: IVec3,
        to: IVec3,
        /// Such as `"snow_block"` or `"oak_stairs[facing=east]"`.
        block: Block,
    }
}

#[derive(Clone)]
pub(crate) struct PluginTerrain {
    pub(super) build: Option<Build>,
    /// Each with its lowest corner first.
    fills: Vec<Fill>,
}

impl PluginTerrain {
    pub(super) fn of_fills(mut fills: Vec<Fill>) -> Result<Self> {
        require_room(fills.len().saturating_sub(1), limits::FILLS, "fills")?;
        let mut blocks = 0u64;
        for fill in &mut fills {
            (fill.from, fill.to) = (fill.from.min(fill.to), fill.from.max(fill.to));
            if fill.from.y < 0 || fill.to.y > HIGHEST {
                return Err(fault(format!("a world's blocks have a `y` from 0 to {HIGHEST}")));
            }
            // No chunk is drawn more of it than this.
            let size = (fill.to - fill.from + 1).min(IVec3::new(16, HIGHEST + 1, 16));
            blocks += size.as_u64vec3().element_product();
        }
        if blocks > limits::FILLED_BLOCKS {
            return Err(fault("its fills are too many and too large; join those that overlap"));
        }
        Ok(Self { build: None, fills })
    }

    /// Puts a file of the plugin's under the fills.
    pub(super) fn load_build(
        &mut self,
        setup: &Setup<'_, Plugin>,
        plugin: &Resources,
        path: &str,
    ) -> Result<(), ConfigError> {
        let folder = &plugin.package.folder;
        let label = folder.label_of(&path[..path.floor_char_boundary(200)]);
        let build = Build::open_within(&folder.path, path)
            .map_err(|error| ConfigError::new(&label, error.to_string()))?;
        if !plugin.usage.add_build(build.memory()) {
            let most = plugin.usage.budget.memory >> 22;
            let cause = format!("a plugin's builds may take {most} MiB, a quarter of `memory-mib`");
            return Err(ConfigError::new(&label, cause));
        }
        build.warnings().iter().for_each(|cause| setup.warn(ConfigError::new(&label, cause)));
        setup.depends_on(&build.digest());
        self.build = Some(build);
        Ok(())
    }

    /// The `y` of its highest block.
    pub(super) fn top(&self) -> i32 {
        let tops = self.fills.iter().map(|fill| fill.to.y);
        tops.chain(self.build.as_ref().map(|build| build.max().y)).fold(0, i32::max)
    }

    /// Where the blocks of one kind are, in the order of x, y and z.
    pub(crate) fn find(&self, kind: Block) -> Result<Vec<IVec3>> {
        let is_wanted = |block: Block| block.name() == kind.name();
        let built = self.build.iter().flat_map(|it| it.find(is_wanted)).map(|(at, _)| at);
        let filled = self.fills.iter().filter(|fill| is_wanted(fill.block));
        let filled = filled.flat_map(|fill| positions(fill.from, fill.to));
        let mut found = BTreeSet::new();
        for (count, at) in built.chain(filled).enumerate() {
            require_room(count, limits::FOUND_BLOCKS, "blocks of that kind")?;
            let over = self.fills.iter().rfind(|it| at.clamp(it.from, it.to) == at);
            if over.is_none_or(|fill| is_wanted(fill.block)) {
                found.insert(at.to_array());
            }
        }
        Ok(found.into_iter().map(IVec3::from).collect())
    }
}

impl Terrain for PluginTerrain {
    fn generate(&self, chunk: &mut Chunk) {
        self.build.iter().for_each(|build| build.generate(chunk));
        self.fills.iter().for_each(|fill| chunk.fill(fill.from, fill.to, fill.block));
    }
}

/// The blocks of a box, with both of its corners.
pub(crate) fn positions(min: IVec3, max: IVec3) -> impl Iterator<Item = IVec3> {
    let columns = (min.x..=max.x).flat_map(move |x| (min.z..=max.z).map(move |z| (x, z)));
    columns.flat_map(move |(x, z)| (min.y..=max.y).map(move |y| IVec3::new(x, y, z)))
}
