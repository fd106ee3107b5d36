//! What rides on players' heads.

use vestibule_api::Stage;
use vestibule_module::{PlayerExt, SessionId};

use super::{Peers, Tracker};
use crate::Out;

/// The pairs of a player and their passenger that one client has been told of, by its ids.
#[derive(Default)]
pub(crate) struct Passengers(Vec<(i32, i32)>);

impl Passengers {
    /// Follows the updates of `entities` and `peers`.
    pub(crate) fn update(
        &mut self,
        stage: &Stage,
        viewer: SessionId,
        entities: &mut Tracker,
        peers: &Peers,
        out: &mut Out<'_>,
    ) {
        let pairs = stage.avatars().iter().filter_map(|avatar| {
            let passenger = entities.id_of(avatar.passenger?)?;
            Some((peers.id_of(avatar.player().session(), viewer)?, passenger))
        });
        let pairs: Vec<_> = pairs.collect();
        for &(player, passenger) in self.0.iter().filter(|pair| !pairs.contains(pair)) {
            // A client dismounts by itself what it has removed.
            if entities.set_seated(passenger, false) && peers.has_body(player) {
                out.passenger(player, None);
            }
        }
        for &(player, passenger) in pairs.iter().filter(|pair| !self.0.contains(pair)) {
            entities.set_seated(passenger, true);
            out.passenger(player, Some(passenger));
        }
        self.0 = pairs;
    }
}
