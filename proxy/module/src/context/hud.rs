//! What one module or world keeps on one player's screen, so that only changes travel.

use std::collections::BTreeMap;

use vestibule_model::{ActionBar, BossBar, Localize, Sidebar, TabList, Waypoint};

use crate::{Player, Show};

#[derive(Default)]
pub(super) struct Hud {
    pub(super) bars: BTreeMap<String, Element<BossBar>>,
    pub(super) sidebar: Element<Sidebar>,
    pub(super) action_bar: Element<ActionBar>,
    pub(super) tab_list: Element<TabList>,
    pub(super) waypoints: BTreeMap<String, Waypoint>,
}

impl Hud {
    /// Shows what placeholders, or a change of language, have changed.
    pub(super) fn refresh(&mut self, player: &Player, mut show: impl FnMut(Show)) {
        for (key, bar) in &mut self.bars {
            if let Some(bar) = bar.refresh(player) {
                show(Show::Bar(key.clone(), bar));
            }
        }
        if let Some(sidebar) = self.sidebar.refresh(player) {
            show(Show::Sidebar(sidebar));
        }
        if let Some(action_bar) = self.action_bar.refresh(player) {
            show(Show::ActionBar(action_bar));
        }
        if let Some(tab_list) = self.tab_list.refresh(player) {
            show(Show::TabList(tab_list));
        }
    }
}

#[derive_where::derive_where(Default)]
pub(super) struct Element<T> {
    declared: Option<T>,
    shown: Option<T>,
}

impl<T: Localize + Clone + PartialEq> Element<T> {
    /// Returns what to show, if that differs from before.
    pub(super) fn declare(&mut self, declared: Option<T>, player: &Player) -> Option<Option<T>> {
        if declared == self.declared {
            return None;
        }
        self.declared = declared;
        self.refresh(player)
    }

    fn refresh(&mut self, player: &Player) -> Option<Option<T>> {
        let shown = self.declared.clone().localized(player);
        (shown != self.shown).then(|| {
            self.shown.clone_from(&shown);
            shown
        })
    }
}
