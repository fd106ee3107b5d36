//! The tab list's header and footer. The backend's are kept while ours cover them.

use vestibule_api::{TabList, Text};
use vestibule_module::ActorId;
use vestibule_wire::BackendTabList;

use super::Out;
use super::claims::Claims;

#[derive(Default)]
pub(crate) struct TabLists {
    claims: Claims<TabList>,
    backends: Option<BackendTabList>,
    shown: Option<TabList>,
    changed: bool,
}

impl TabLists {
    /// The backend sets or empties them. Returns whether the client may hear of it.
    pub(crate) fn backend_writes(&mut self, tab_list: Option<BackendTabList>) -> bool {
        (self.backends, self.changed) = (tab_list, true);
        self.shown.is_none()
    }

    pub(super) fn set(&mut self, owner: ActorId, tab_list: Option<TabList>) {
        self.claims.set(owner, tab_list.map(|tab_list| (tab_list.priority, tab_list)));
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
        match (wanted, &self.backends) {
            _ if wanted == self.shown.as_ref() => return,
            (Some(wanted), _) => out.tab_list(&wanted.header, &wanted.footer),
            (None, Some(backends)) => out.backend_tab_list(backends),
            (None, None) => out.tab_list(&Text::default(), &Text::default()),
        }
        self.shown = wanted.cloned();
    }
}
