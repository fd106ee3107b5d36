//! Staff who watch a match. They are not participants, so they affect nothing.

use super::{Cx, Run};
use crate::prelude::*;

pub(super) fn admit(cx: &mut Cx, spectator: &Player, watched: &Player) {
    let position = cx.stage().avatar(watched).map(|avatar| avatar.position());
    if let Some(avatar) = cx.stage().avatar_mut(spectator) {
        avatar.mode = GameMode::Spectator;
        avatar.teleport(position.unwrap_or(avatar.position()));
    }
    cx.screen(spectator).message(tr!("survivors.spectate.watching", name = watched.name()));
}

/// Checks once a second, since a spectator may arrive after the `watched` player has gone.
pub(super) fn dismiss_stranded(cx: &mut Cx, watched: &Player) {
    let is_due = cx.ticks().is_multiple_of(TICKS_PER_SECOND.into());
    if !is_due || cx.stage().avatar(watched).is_some() {
        return;
    }
    let here: Vec<_> = cx.stage().avatars().iter().map(|a| a.player().clone()).collect();
    for spectator in here {
        if cx.world_of::<Run>(&spectator) != cx.world_of(watched) {
            cx.dismiss(&spectator);
            cx.screen(&spectator).message(tr!("survivors.spectate.over"));
        }
    }
}
