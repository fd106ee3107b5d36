//! The text above and below the list of players.

use vestibule_model::Text;

use crate::prelude::*;
use crate::text::put_text;

/// A backend's header and footer, as it sent them.
#[derive(Clone, Debug, PartialEq)]
pub struct BackendTabList(Vec<u8>);

impl BackendTabList {
    /// `None` for two empty strings, which is how a server takes its text down.
    pub(crate) fn read(body: &[u8]) -> Option<Self> {
        (body != [8, 0, 0, 8, 0, 0]).then(|| Self(body.to_vec()))
    }
}

impl Writer<'_, ClientPlay> {
    /// Replaces the header and the footer. An empty one takes no room.
    pub fn tab_list(&mut self, header: &Text, footer: &Text) {
        self.packet(ClientboundPlay::TabList, |body| {
            put_text(body, header);
            put_text(body, footer);
        });
    }

    /// Puts the backend's header and footer back.
    pub fn backend_tab_list(&mut self, tab_list: &BackendTabList) {
        self.packet(ClientboundPlay::TabList, |body| body.put_slice(&tab_list.0));
    }
}
