//! Follows actions into the dialogs, menus and named actions that they lead to.

use std::cell::RefMut;

use vestibule_api::Located;

use super::{Bindings, Site};
use crate::format::BUILT_IN;
use crate::formula::Kind;
use crate::side_effects::SideEffects;

/// It bounds the stack. What lies deeper is checked as if nothing led to it.
const MAX_DEPTH: usize = 64;

/// To one target. Each dialog on the way there can double the sets of values that it is given.
const MAX_VISITS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Table {
    Actions,
    Dialogs,
    Menus,
}

pub(super) struct Visit {
    bindings: Bindings,
    effects: SideEffects,
}

impl Visit {
    /// What passed with fewer values passes with more, unless one of those hides another name.
    fn covers(&self, site: &Site<'_>) -> bool {
        let (earlier, now) = (&self.bindings, &site.bindings);
        let mut added = now.names.keys().filter(|name| !earlier.names.contains_key(*name));
        let hides = |name: &str| {
            site.file.variables.contains_key(name) || BUILT_IN.iter().any(|(it, _)| *it == name)
        };
        (earlier.is_open, earlier.is_in_timer) == (now.is_open, now.is_in_timer)
            && earlier.names.iter().all(|(name, kind)| now.names.get(name) == Some(kind))
            && !added.any(|name| hides(name))
    }
}

impl Site<'_> {
    /// Checks what no file leads to: a plugin, or a file that is off, may give it any values.
    pub(super) fn unreached(mut self) {
        self.bindings.is_open = true;
        let actions = self.file.actions.keys().map(|name| (Table::Actions, name));
        let dialogs = self.file.dialogs.keys().map(|name| (Table::Dialogs, name));
        let menus = self.file.menus.keys().map(|name| (Table::Menus, name));
        // Menus add no values, so a visit that starts at one covers most that lead back to it.
        for (table, name) in actions.chain(menus).chain(dialogs) {
            self.visit(table, name);
        }
    }

    /// Visits what the action `at` leads to, unless too many ways lead there.
    pub(super) fn follow(
        &self,
        at: &Located<String>,
        to: &Self,
        table: Table,
        name: &str,
    ) -> SideEffects {
        let is_covered = to.visits(table, name).iter().any(|visit| visit.covers(to));
        if is_covered || to.visits(table, name).len() < MAX_VISITS {
            return to.visit(table, name);
        }
        let cause = format!("`{name}` is reached with more than {MAX_VISITS} sets of values");
        self.fault(at, format!("{cause}; let the inputs on the way to it share names"));
        SideEffects::empty()
    }

    /// Checks what has this name, unless an earlier visit covers this one.
    pub(super) fn visit(&self, table: Table, name: &str) -> SideEffects {
        let mut effects = SideEffects::empty();
        if let Some(earlier) = self.visits(table, name).iter().find(|visit| visit.covers(self)) {
            return earlier.effects;
        }
        if self.depth == MAX_DEPTH {
            return effects;
        }
        let index = self.visits(table, name).len();
        self.visits(table, name).push(Visit { bindings: self.bindings.clone(), effects });
        let mut inner = Self { depth: self.depth + 1, ..self.clone() };
        // A window's buttons start transactions of their own, outside any timer.
        inner.bindings.is_in_timer &= table == Table::Actions;
        match table {
            Table::Dialogs => self.file.dialogs.get(name).iter().for_each(|it| inner.dialog(it)),
            Table::Menus => self.file.menus.get(name).iter().for_each(|it| inner.menu(it)),
            Table::Actions => {
                if let Some(action) = self.file.actions.get(name) {
                    inner.clone().with("wait", Kind::Text).texts(&action.cooldown_message);
                    effects = inner.steps(&action.steps);
                }
            }
        }
        self.visits(table, name)[index].effects = effects;
        effects
    }

    fn visits(&self, table: Table, name: &str) -> RefMut<'_, Vec<Visit>> {
        let target = (self.file.name.clone(), table, name.to_owned());
        RefMut::map(self.findings.borrow_mut(), |it| it.visits.entry(target).or_default())
    }
}
