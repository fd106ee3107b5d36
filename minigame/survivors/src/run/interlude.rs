//! The shrine, the leaderboards and the summary cover the screen, so a match waits for them.

use vestibule_api::{Button, Context, Dialog, Player, tr};

use super::{Phase, Run};
use crate::Survivors;

/// Shows `dialog`. If the player is in a match, that is paused until the dialog closes.
pub(crate) fn show_pausing(
    cx: &mut Context<Survivors>,
    player: &Player,
    dialog: Dialog<Survivors>,
) {
    let close = Button::new(tr!("vestibule.dialog.close"), |_, cx, call| {
        report_cover(cx, call.player, false);
        Ok(())
    });
    report_cover(cx, player.clone(), true);
    cx.screen(player).dialog(dialog.exit(close));
}

fn report_cover(cx: &mut Context<Survivors>, player: Player, covered: bool) {
    let Some(world) = cx.world_of::<Run>(&player) else { return };
    cx.tell(world, move |run, cx| {
        if run.is_of(&player) {
            run.set_covered(cx, covered);
        }
    });
}

impl Run {
    fn set_covered(&mut self, cx: &mut Context<Self>, covered: bool) {
        self.covered = covered;
        match self.phase {
            _ if covered => {}
            Phase::Paused { .. } if self.offer.is_some() => self.show_offer(cx),
            Phase::Paused { .. } => self.phase = Phase::Playing,
            _ => {}
        }
    }
}
