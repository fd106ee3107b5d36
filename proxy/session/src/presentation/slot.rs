//! What a client shows only one of, ours or the backend's: the sidebar, and the tab list's header
//! and footer. The backend's is remembered while ours covers it.

use vestibule_api::{Priority, Sidebar, TabList, Text};
use vestibule_module::ActorId;
use vestibule_wire::{BackendTabList, SIDEBAR_LINES, SIDEBAR_OBJECTIVE};

use super::Out;
use super::claims::Claims;

#[derive_where::derive_where(Default)]
pub(crate) struct Slot<Ours, Theirs> {
    claims: Claims<Ours>,
    backends: Option<Theirs>,
    shown: Option<Ours>,
    changed: bool,
}

impl<Ours, Theirs> Slot<Ours, Theirs> {
    /// The backend fills or empties it. Returns whether the client may hear of that.
    pub(crate) fn backend_sets(&mut self, theirs: Option<Theirs>) -> bool {
        (self.backends, self.changed) = (theirs, true);
        self.shown.is_none()
    }

    pub(super) fn set(&mut self, owner: ActorId, claim: Option<(Priority, Ours)>) {
        self.claims.set(owner, claim);
        self.changed = true;
    }

    pub(super) fn reset(&mut self) {
        (self.backends, self.shown, self.changed) = (None, None, true);
    }
}

/// Of the backend's sidebar this holds only the objective's name. Its objectives and scores always
/// pass through, so that its sidebar is whole when we give the slot back.
impl Slot<Sidebar, String> {
    pub(crate) fn backend_removes(&mut self, objective: &str) {
        self.changed |= self.backends.take_if(|name| name == objective).is_some();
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

impl Slot<TabList, BackendTabList> {
    pub(super) fn draw(&mut self, out: &mut Out<'_>) {
        if !std::mem::take(&mut self.changed) {
            return;
        }
        let wanted = self.claims.winner(self.backends.is_some());
        match (wanted, &self.backends) {
            _ if wanted == self.shown.as_ref() => return,
            (Some(wanted), _) => out.tab_list(&wanted.header, &wanted.footer),
            (None, Some(backends)) => out.backend_tab_list(backends),
            (None, None) => out.tab_list(&Text::default(), &Text::default()),
        }
        self.shown = wanted.cloned();
    }
}
