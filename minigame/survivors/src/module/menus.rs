//! The leaderboards and the summary. Like the shrine, they cover the screen and so pause a match.

use super::{Cx, Survivors};
use crate::leaderboard::PAGE_TICKS;
use crate::prelude::*;
use crate::run::{Request, Run};
use crate::summary::LastMatch;

pub(super) fn open_top(survivors: &mut Survivors, cx: &mut Cx, call: Call) -> Outcome {
    let pages = survivors.leaderboards.pages().into_iter();
    let dialog = pages.fold(Dialog::new(tr!("survivors.top.title")), Dialog::text);
    show_pausing(cx, &call.player, dialog);
    Ok(())
}

pub(super) fn open_summary(_: &mut Survivors, cx: &mut Cx, call: Call) -> Outcome {
    let last = call.player.record::<LastMatch>();
    let summary = last.summary.as_ref().ok_or_else(|| tr!("survivors.summary.none"))?;
    show_pausing(cx, &call.player, summary.dialog());
    Ok(())
}

/// Starts the timer that turns the hologram to the next leaderboard.
pub(super) fn turn_pages(cx: &mut Cx) {
    cx.after(PAGE_TICKS, |survivors, cx| {
        survivors.leaderboards.turn_page();
        turn_pages(cx);
    });
}

/// Shows `dialog`. If the player is in a match, that is paused until the dialog closes.
pub(super) fn show_pausing(cx: &mut Cx, player: &Player, dialog: Dialog<Survivors>) {
    let close = Button::new(tr!("vestibule.dialog.close"), |_, cx, call| {
        notify_run(cx, call.player, Request::MenuClosed);
        Ok(())
    });
    notify_run(cx, player.clone(), Request::MenuOpened);
    cx.screen(player).dialog(dialog.exit(close));
}

/// Passes `request` to the player's match, if they play in one. A refusal is not shown.
pub(super) fn notify_run(cx: &mut Cx, player: Player, request: Request) {
    if let Some(world) = cx.world_of::<Run>(&player) {
        cx.tell(world, move |run, cx| _ = run.handle(cx, &player, request));
    }
}
