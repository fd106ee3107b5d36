//! How much of a pit's ore is left, and filling it again.

use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{Block, Stage};

use super::Pit;

/// Half a player's width, and the step that their client may be ahead of us.
const ELBOW_ROOM: f64 = 0.6;

pub(super) struct Seam {
    pit: Pit,
    /// The blocks gone from each layer, from the top.
    mined: Vec<u32>,
    /// The y of the next layer to fill. One is filled each tick so that no tick is long,
    /// from the top down so that there is at once something to stand on.
    refilling: Option<i32>,
}

impl Seam {
    pub(super) fn new(pit: Pit) -> Self {
        Self { mined: vec![0; layer_index(pit.floor())], pit, refilling: None }
    }

    pub(super) fn pit(&self) -> &Pit {
        &self.pit
    }

    /// Removes the block at `at`, if it is ore.
    pub(super) fn take(&mut self, stage: &mut Stage, at: IVec3) -> bool {
        let is_ore = self.pit.contains(at) && !stage.block(at).is_air();
        if is_ore {
            stage.set_block(at, Block::AIR);
            self.mined[layer_index(at.y)] += 1;
        }
        is_ore
    }

    /// Rounded down.
    pub(super) fn percent_mined(&self) -> u32 {
        self.mined.iter().sum::<u32>() * 100 / self.pit.volume()
    }

    pub(super) fn start_refill(&mut self, seed: u64) {
        self.pit.reseed(seed);
        self.refilling = Some(Pit::TOP);
    }

    pub(super) fn is_refilling(&self) -> bool {
        self.refilling.is_some()
    }

    /// Fills the next layer, after lifting out anyone whom it would bury.
    pub(super) fn refill_layer(&mut self, stage: &mut Stage) {
        let Some(y) = self.refilling else { return };
        for avatar in stage.avatars_mut() {
            if self.is_at_or_under(y, avatar.position()) {
                avatar.teleport(Pit::SPAWN);
            }
        }
        for at in self.pit.layer(y) {
            stage.set_block(at, self.pit.ore_at(at));
        }
        self.mined[layer_index(y)] = 0;
        self.refilling = (y > self.pit.min.y).then_some(y - 1);
    }

    fn is_at_or_under(&self, layer: i32, feet: DVec3) -> bool {
        let min = self.pit.min.as_dvec3().with_y(f64::MIN) - ELBOW_ROOM;
        let max = (self.pit.max.as_dvec3() + 1.0 + ELBOW_ROOM).with_y(f64::from(layer + 1));
        feet.cmpgt(min).all() && feet.cmplt(max).all()
    }
}

fn layer_index(y: i32) -> usize {
    (Pit::TOP - y) as usize
}
