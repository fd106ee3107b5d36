//! Dialogs and chest menus. The client has room for one, ours or the backend's.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use vestibule_model::{Answer, DialogView, MenuView};
use vestibule_module::{ActorId, Ticket};
use vestibule_wire::{ClickMode, ContainerClick, DialogPress};

use super::Out;

/// The backend's are 1 to 100.
const WINDOW_IDS: RangeInclusive<i32> = 101..=127;

#[derive(Default)]
pub(crate) struct Windows {
    wanted: Option<Window>,
    /// A dialog with no Escape, which returns when whatever took its place is gone.
    covered: Option<Window>,
    shown: Shown,
    backends: Option<BackendScreen>,
    changed: bool,
    serial: u64,
    events: VecDeque<WindowEvent>,
}

struct Window {
    owner: ActorId,
    ticket: Ticket,
    view: View,
}

enum View {
    /// Once answered, it stays up and ignores presses until its owner closes or replaces it.
    Dialog {
        dialog: Box<DialogView>,
        answered: bool,
    },
    Menu(MenuView),
}

#[derive(Default)]
enum Shown {
    #[default]
    Nothing,
    /// Its presses carry the token, which no other dialog of this connection has.
    Dialog {
        token: u64,
        of: (ActorId, Ticket),
    },
    Menu {
        window: i32,
        menu: MenuView,
        predicted: bool,
    },
}

#[derive(PartialEq)]
pub(crate) enum BackendScreen {
    Dialog,
    Other,
}

/// What the session must do about a change of window.
pub(crate) enum WindowEvent {
    Answer(ActorId, Ticket, Answer),
    /// A menu of ours has replaced any container of the backend's, unknown to it.
    MenuOpened,
    /// A click may have changed what the client shows of the player's own items.
    InventoryStale,
}

/// What modules say.
impl Windows {
    pub(super) fn open_dialog(&mut self, owner: ActorId, ticket: Ticket, dialog: Box<DialogView>) {
        self.open(Window { owner, ticket, view: View::Dialog { dialog, answered: false } });
    }

    pub(super) fn open_menu(&mut self, owner: ActorId, ticket: Ticket, menu: MenuView) {
        self.open(Window { owner, ticket, view: View::Menu(menu) });
    }

    /// Closes one of an owner's windows, or with `None`, any.
    pub(super) fn close(&mut self, owner: ActorId, ticket: Option<Ticket>) {
        let meant = |w: &mut Window| w.owner == owner && ticket.is_none_or(|t| t == w.ticket);
        self.covered.take_if(meant);
        self.changed |= self.wanted.take_if(meant).is_some();
    }

    fn open(&mut self, window: Window) {
        self.close(window.owner, None);
        self.displace();
        (self.wanted, self.changed) = (Some(window), true);
    }

    fn displace(&mut self) {
        let dismissed = match self.wanted.take() {
            Some(window) if window.is_mandatory() => self.covered.replace(window),
            window => window,
        };
        if let Some(Window { owner, ticket, .. }) = dismissed.filter(|w| !w.is_answered()) {
            self.events.push_back(WindowEvent::Answer(owner, ticket, Answer::Closed));
        }
    }
}

/// What the client says. Anything forged, stale or repeated finds nothing here to act on.
impl Windows {
    pub(crate) fn press(&mut self, press: &DialogPress) {
        let Shown::Dialog { token, of } = self.shown else { return };
        let Some(Window { owner, ticket, view: View::Dialog { dialog, answered } }) =
            &mut self.wanted
        else {
            return;
        };
        if token == press.token
            && of == (*owner, *ticket)
            && !*answered
            && let Some(answer) = dialog.answer(press.button, &press.values)
        {
            *answered = true;
            self.events.push_back(WindowEvent::Answer(*owner, *ticket, answer));
        }
    }

    pub(crate) fn is_ours(window: i32) -> bool {
        WINDOW_IDS.contains(&window)
    }

    /// A click in one of our windows. With `counts` false it is only undone.
    pub(crate) fn click(&mut self, click: ContainerClick, counts: bool) {
        self.events.push_back(WindowEvent::InventoryStale);
        let Shown::Menu { window, menu: shown, predicted } = &mut self.shown else { return };
        if *window != click.window {
            return;
        }
        (*predicted, self.changed) = (true, true);
        if let Some(Window { owner, ticket, view: View::Menu(menu) }) = &self.wanted
            && let Some(index) = click.slot.filter(|&slot| slot < menu.slots.len())
            && matches!(click.mode, ClickMode::Click | ClickMode::Shift)
            && menu == shown
            && counts
        {
            let (right, shift) = (click.button == 1, click.mode == ClickMode::Shift);
            let answer = Answer::Slot { index, right, shift };
            self.events.push_back(WindowEvent::Answer(*owner, *ticket, answer));
        }
    }

    pub(crate) fn client_closed(&mut self, closed: i32) {
        if matches!(self.shown, Shown::Menu { window, .. } if window == closed) {
            self.screen_closed();
        } else if !Self::is_ours(closed) {
            self.backend_screen_gone();
        }
    }
}

/// What the backend, or a change of world, does to the screen.
impl Windows {
    /// The backend is about to show a container or a dialog.
    pub(crate) fn make_way(&mut self, screen: BackendScreen, out: &mut Out<'_>) {
        self.displace();
        self.backends = Some(screen);
        self.clear(out);
    }

    /// Whatever was open has closed: by the backend, a respawn or the player.
    pub(crate) fn screen_closed(&mut self) {
        if matches!(std::mem::take(&mut self.shown), Shown::Menu { .. }) {
            self.displace();
            self.events.push_back(WindowEvent::InventoryStale);
        }
        self.backend_screen_gone();
    }

    /// The backend has cleared the dialog. If that was ours, it goes back up.
    pub(crate) fn dialog_cleared(&mut self) {
        if matches!(self.shown, Shown::Dialog { .. }) {
            self.shown = Shown::Nothing;
        }
        self.backends.take_if(|screen| *screen == BackendScreen::Dialog);
        self.changed = true;
    }

    pub(crate) fn backend_screen_gone(&mut self) {
        (self.backends, self.changed) = (None, true);
    }

    pub(super) fn reset(&mut self) {
        self.shown = Shown::Nothing;
        self.backend_screen_gone();
    }
}

impl Windows {
    pub(crate) fn poll_event(&mut self) -> Option<WindowEvent> {
        self.events.pop_front()
    }

    pub(super) fn draw(&mut self, out: &mut Out<'_>) {
        if !std::mem::take(&mut self.changed) {
            return;
        }
        if self.wanted.is_none() && self.backends.is_none() {
            self.wanted = self.covered.take();
        }
        let Some(window) = self.wanted.take() else { return self.clear(out) };
        self.backends = None;
        match &window.view {
            View::Dialog { answered: true, .. } => {}
            View::Dialog { dialog, .. } => {
                self.draw_dialog(out, (window.owner, window.ticket), dialog)
            }
            View::Menu(menu) => self.draw_menu(out, menu),
        }
        self.wanted = Some(window);
    }

    fn draw_dialog(&mut self, out: &mut Out<'_>, wanted: (ActorId, Ticket), dialog: &DialogView) {
        match self.shown {
            Shown::Dialog { of, .. } if of == wanted => return,
            // The client would return to the chest when the dialog closed.
            Shown::Menu { .. } => self.clear(out),
            _ => {}
        }
        self.serial += 1;
        if out.show_dialog(self.serial, dialog) {
            self.shown = Shown::Dialog { token: self.serial, of: wanted };
        } else {
            tracing::warn!(owner = ?wanted.0, "a dialog is too large for a client to read");
            self.events.push_back(WindowEvent::Answer(wanted.0, wanted.1, Answer::Closed));
        }
    }

    fn draw_menu(&mut self, out: &mut Out<'_>, wanted: &MenuView) {
        if let Shown::Menu { window, menu, predicted } = &mut self.shown
            && (&menu.title, menu.slots.len()) == (&wanted.title, wanted.slots.len())
        {
            if std::mem::take(predicted) {
                out.menu_contents(*window, wanted, None);
            } else {
                let changed =
                    (0..menu.slots.len()).filter(|&slot| menu.slots[slot] != wanted.slots[slot]);
                changed.for_each(|slot| out.menu_slot(*window, wanted, slot));
            }
            return menu.clone_from(wanted);
        }
        // One chest replaces another directly, which leaves the pointer where it is.
        if matches!(self.shown, Shown::Dialog { .. }) {
            self.clear(out);
        }
        self.serial += 1;
        let window = WINDOW_IDS.start() + (self.serial % WINDOW_IDS.count() as u64) as i32;
        out.open_menu(window, wanted);
        out.menu_contents(window, wanted, None);
        self.shown = Shown::Menu { window, menu: wanted.clone(), predicted: false };
        self.events.push_back(WindowEvent::MenuOpened);
    }

    fn clear(&mut self, out: &mut Out<'_>) {
        match std::mem::take(&mut self.shown) {
            Shown::Nothing => {}
            Shown::Dialog { .. } => out.clear_dialog(),
            Shown::Menu { window, .. } => out.close_menu(window),
        }
    }
}

impl Window {
    fn is_answered(&self) -> bool {
        matches!(self.view, View::Dialog { answered: true, .. })
    }

    fn is_mandatory(&self) -> bool {
        matches!(&self.view, View::Dialog { dialog, answered: false } if !dialog.escapable)
    }
}
