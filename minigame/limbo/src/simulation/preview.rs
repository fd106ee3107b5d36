use vestibule_api::testkit::Kit;

use crate::Limbo;
use crate::hub::Hub;
use crate::journey::Journey;
use crate::level::RoomKind;
use crate::prelude::*;

/// One level of a zone, to be drawn.
#[non_exhaustive]
pub struct LevelPreview {
    /// Before the zone's first clear.
    pub grey: Scene,
    /// After it.
    pub restored: Scene,
    /// The lowest and the highest `(x, z)` that it covers.
    pub corners: [IVec2; 2],
    /// The middle of each room that is not just a fight, and what it is.
    pub rooms: Vec<(DVec3, &'static str)>,
}

/// `None` if there is no such zone. The first level ignores `seed`.
pub fn level(kit: &mut Kit, zone: &str, level: u32, seed: u64) -> Option<LevelPreview> {
    kit.module(|limbo: &mut Limbo, _| {
        let scenario = Arc::new(limbo.scenario(limbo.content.zone(zone)?, level, seed));
        let rooms = scenario.level.rooms.iter();
        let named = rooms.filter(|room| !matches!(room.kind, RoomKind::Fight { .. }));
        Some(LevelPreview {
            grey: scenario.scene(false),
            restored: scenario.scene(true),
            corners: scenario.terrain.corners(),
            rooms: named.map(|room| (room.floor_centre(), room.kind.into())).collect(),
        })
    })
}

/// The hub, and how it would look to a player who entered it now.
pub fn hub(kit: &mut Kit, player: &Player) -> (Scene, Option<Arc<dyn Look>>) {
    let hub = kit.module(|limbo: &mut Limbo, cx| Hub::new(limbo, cx.exhibits()));
    (hub.scene(), hub.look(&player.record()))
}

/// Credits a player with every zone, to see the hub fully grown when they next enter it.
pub fn restore_everything(kit: &mut Kit, player: &Player) {
    kit.module(|limbo: &mut Limbo, _| {
        for zone in &limbo.content.zones {
            player.update(|ledger| ledger.record::<Journey>().progress(zone).clears = 1);
        }
    });
}
