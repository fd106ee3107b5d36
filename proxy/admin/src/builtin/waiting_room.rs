use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{
    Biome, BiomeId, Chunk, Color, Context, Dimension, DimensionId, Player, Scene, Setup, Sky,
    World, block, tr,
};

use super::Builtin;

const HALF_WIDTH: i32 = 4;

/// Where players are when there is no hub: a floor, and walls that cannot be seen.
#[derive(Clone, Copy)]
pub(crate) struct WaitingRoom {
    dimension: DimensionId,
    biome: BiomeId,
}

impl WaitingRoom {
    pub(super) fn declare(setup: &mut Setup<'_, Builtin>) -> Self {
        let dusk = Color::hex(0x20202a);
        Self {
            dimension: setup.dimension(Dimension::new("waiting_room", 16, Sky::Night)),
            biome: setup.biome(Biome::new("waiting_room", dusk, dusk)),
        }
    }
}

impl World for WaitingRoom {
    type Module = Builtin;

    fn scene(&self) -> Scene {
        let terrain = |chunk: &mut Chunk| {
            let corner = |reach: i32, y| IVec3::new(reach, y, reach);
            chunk.fill(corner(-HALF_WIDTH - 1, 1), corner(HALF_WIDTH + 1, 3), block!("barrier"));
            chunk.fill(corner(-HALF_WIDTH, 1), corner(HALF_WIDTH, 3), block!("air"));
            chunk.fill(corner(-HALF_WIDTH, 0), corner(HALF_WIDTH, 0), block!("smooth_stone"));
        };
        Scene::new(self.dimension, self.biome, terrain, DVec3::new(0.5, 1.0, 0.5)).view_distance(2)
    }

    fn on_enter(&mut self, cx: &mut Context<Self>, player: &Player) {
        cx.screen(player).action_bar(tr!("vestibule.waiting-room"));
    }
}
