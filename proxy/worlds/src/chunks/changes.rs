use vestibule_api::glam::{IVec2, IVec3};
use vestibule_api::{Block, Chunk, Stage};
use vestibule_module::StageExt;

/// The blocks that changed in one tick, each once, with what they are now.
pub(crate) struct Changes(Vec<(IVec3, Block)>);

impl Changes {
    pub(crate) fn take(stage: &mut Stage) -> Self {
        let mut positions = stage.take_block_changes();
        positions.sort_unstable_by_key(|at| order(*at));
        positions.dedup();
        Self(positions.into_iter().map(|at| (at, stage.block(at))).collect())
    }

    pub(super) fn by_chunk(&self) -> impl Iterator<Item = (IVec2, &[(IVec3, Block)])> {
        let runs = self.0.chunk_by(|(a, _), (b, _)| Chunk::containing(*a) == Chunk::containing(*b));
        runs.map(|run| (Chunk::containing(run[0].0), run))
    }

    /// Whether any lies within `range` blocks of `place` on every axis.
    pub(crate) fn any_near(&self, place: IVec3, range: u32) -> bool {
        self.0.iter().any(|(at, _)| at.chebyshev_distance(place) <= range)
    }

    pub(super) fn includes(&self, at: IVec3) -> bool {
        self.0.binary_search_by_key(&order(at), |(changed, _)| order(*changed)).is_ok()
    }
}

fn order(at: IVec3) -> ([i32; 2], [i32; 3]) {
    (Chunk::containing(at).to_array(), at.to_array())
}
