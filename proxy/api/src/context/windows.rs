//! The callbacks of the dialogs and menus that are open.

use std::collections::BTreeMap;

use super::Context;
use crate::dialog::OnPress;
use crate::menu::OnClick;
use crate::runtime::{Answer, Show, Ticket};
use crate::{Call, Click, Outcome, Player};

pub(super) struct Window<S> {
    pub(super) player: Player,
    pub(super) callbacks: Callbacks<S>,
}

pub(super) enum Callbacks<S> {
    Dialog { on_press: Vec<OnPress<S>>, on_exit: Option<OnPress<S>> },
    Menu(BTreeMap<usize, OnClick<S>>),
}

pub(super) fn answer<S: Send + 'static>(
    state: &mut S,
    cx: &mut Context<S>,
    player: &Player,
    ticket: Ticket,
    answer: Answer,
) -> Outcome {
    let Some(window) = cx.windows.get(&ticket).filter(|window| window.player == *player) else {
        return Ok(());
    };
    if let Answer::Slot { index, right, shift } = answer {
        let Callbacks::Menu(on_click) = &window.callbacks else { return Ok(()) };
        let Some(on_click) = on_click.get(&index).cloned() else { return Ok(()) };
        return on_click(state, cx, Click { player: player.clone(), right, shift });
    }
    let callbacks = cx.windows.remove(&ticket).map(|window| window.callbacks);
    let mut call = Call::new(player);
    let callback = match (callbacks, answer) {
        (Some(Callbacks::Dialog { on_press, .. }), Answer::Button { index, values }) => {
            call = values.into_iter().fold(call, |call, (name, value)| call.with(&name, value));
            on_press.into_iter().nth(index)
        }
        (Some(Callbacks::Dialog { on_exit, .. }), _) => on_exit,
        _ => None,
    };
    let outcome = callback.map_or(Ok(()), |callback| callback(state, cx, call));
    // If the callback opened another window, this closes nothing.
    cx.show(player, Show::Close(ticket));
    outcome
}
