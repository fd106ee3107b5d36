//! Staff who watch a match. Nothing in it notices them.

use vestibule_api::{Context, GameMode, Player, TICKS_PER_SECOND, tr};

use super::Run;

impl Run {
    pub(super) fn seat_spectator(&self, cx: &mut Context<Self>, spectator: &Player) {
        let watched = cx.stage().avatar(&self.player).map(|avatar| avatar.position());
        if let Some(avatar) = cx.stage().avatar_mut(spectator) {
            avatar.mode = GameMode::Spectator;
            avatar.teleport(watched.unwrap_or(avatar.position()));
        }
        cx.screen(spectator).message(tr!("survivors.spectate.watching", name = self.player.name()));
    }

    /// It is asked again and again, since a spectator may arrive after the player has gone.
    pub(super) fn dismiss_stranded_spectators(&self, cx: &mut Context<Self>) {
        let is_due = cx.ticks().is_multiple_of(TICKS_PER_SECOND.into());
        if !is_due || cx.stage().avatar(&self.player).is_some() {
            return;
        }
        let here: Vec<_> = cx.stage().avatars().iter().map(|a| a.player().clone()).collect();
        for spectator in here {
            if cx.world_of::<Self>(&spectator) != cx.world_of(&self.player) {
                cx.dismiss(&spectator);
                cx.screen(&spectator).message(tr!("survivors.spectate.over"));
            }
        }
    }
}
