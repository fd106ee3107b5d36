//! The sidebar. The backend's objectives and scores always pass through, so that its sidebar is
//! whole when we give the slot back.

use vestibule_api::{Sidebar, Text};
use vestibule_module::ActorId;
use vestibule_wire::{SIDEBAR_LINES, SIDEBAR_OBJECTIVE};

use super::Out;
use super::claims::Claims;

#[derive(Default)]
pub(crate) struct Sidebars {
    claims: Claims<Sidebar>,
    /// The objective that the backend wants there.
    backends: Option<String>,
    shown: Option<Sidebar>,
    changed: bool,
}

impl Sidebars {
    /// The backend gives the slot to an objective. Returns whether the client may hear of it.
    pub(crate) fn backend_displays(&mut self, objective: Option<String>) -> bool {
        (self.backends, self.changed) = (objective, true);
        self.shown.is_none()
    }

    pub(crate) fn backend_removes(&mut self, objective: &str) {
        self.changed |= self.backends.take_if(|name| name == objective).is_some();
    }

    pub(super) fn set(&mut self, owner: ActorId, sidebar: Option<Sidebar>) {
        self.claims.set(owner, sidebar.map(|sidebar| (sidebar.priority, sidebar)));
        self.changed = true;
    }

    pub(super) fn wiped(&mut self) {
        (self.backends, self.shown, self.changed) = (None, None, true);
    }

    pub(super) fn draw(&mut self, out: &mut Out<'_>) {
        if !std::mem::take(&mut self.changed) {
            return;
        }
        let wanted = self.claims.winner(self.backends.is_some());
        match (&self.shown, wanted) {
            (None, None) => {}
            (None, Some(wanted)) => {
                out.add_sidebar(&wanted.title);
                draw_lines(out, &[], &wanted.lines);
                out.display_in_sidebar(Some(SIDEBAR_OBJECTIVE));
            }
            (Some(shown), Some(wanted)) => {
                if shown.title != wanted.title {
                    out.retitle_sidebar(&wanted.title);
                }
                draw_lines(out, &shown.lines, &wanted.lines);
            }
            (Some(_), None) => {
                out.remove_sidebar();
                if let Some(objective) = &self.backends {
                    out.display_in_sidebar(Some(objective));
                }
            }
        }
        self.shown = wanted.cloned();
    }
}

fn draw_lines(out: &mut Out<'_>, shown: &[Text], wanted: &[Text]) {
    for index in (0..SIDEBAR_LINES).filter(|&index| shown.get(index) != wanted.get(index)) {
        match wanted.get(index) {
            Some(line) => out.sidebar_line(index, line),
            None => out.remove_sidebar_line(index),
        }
    }
}
