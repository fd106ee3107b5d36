//! Following actions into the dialogs, menus and named actions that they lead to.

use vestibule_api::Located;

use super::{Checker, Given, Site, Table};
use crate::formula::Kind;
use crate::scope::BUILT_IN;
use crate::stakes::Stakes;

/// It bounds the stack. What lies deeper is checked as if nothing led to it.
const DEEPEST: usize = 64;

/// To one target. Each dialog on the way there can double the sets of values that it is given.
const MOST_VISITS: usize = 256;

pub(super) struct Visit {
    given: Given,
    stakes: Stakes,
}

impl Visit {
    /// What passed with fewer values passes with more, unless one of those hides another name.
    fn covers(&self, Site { script, given }: &Site<'_>) -> bool {
        let earlier = &self.given;
        let mut more = given.names.keys().filter(|name| !earlier.names.contains_key(*name));
        let hides = |name: &String| {
            script.variables.contains_key(name.as_str())
                || BUILT_IN.iter().any(|(it, _)| *it == name.as_str())
        };
        (earlier.is_open, earlier.is_in_timer) == (given.is_open, given.is_in_timer)
            && earlier.names.iter().all(|(name, kind)| given.names.get(name) == Some(kind))
            && !more.any(hides)
    }
}

impl<'a> Checker<'a> {
    /// Visits what the action `at` leads to, unless too many ways lead there.
    pub(super) fn follow(
        &mut self,
        from: &Site<'a>,
        at: &Located<String>,
        to: &Site<'a>,
        table: Table,
        name: &'a str,
    ) -> Stakes {
        let visits = self.visited.entry((to.script.name.as_str(), table, name)).or_default();
        if visits.len() < MOST_VISITS || visits.iter().any(|visit| visit.covers(to)) {
            return self.visit(to, table, name);
        }
        let cause = format!("`{name}` is reached with more than {MOST_VISITS} sets of values");
        self.fault(from, at, format!("{cause}; let the inputs on the way to it share names"));
        Stakes::default()
    }

    /// Checks what has this name, unless an earlier visit has shown all that this one could.
    pub(super) fn visit(&mut self, site: &Site<'a>, table: Table, name: &'a str) -> Stakes {
        let target = (site.script.name.as_str(), table, name);
        let visits = self.visited.entry(target).or_default();
        if let Some(earlier) = visits.iter().find(|visit| visit.covers(site)) {
            return earlier.stakes;
        }
        if self.depth == DEEPEST {
            return Stakes::default();
        }
        let index = visits.len();
        visits.push(Visit { given: site.given.clone(), stakes: Stakes::default() });
        self.depth += 1;
        let stakes = self.target(site, table, name);
        self.depth -= 1;
        self.visited.entry(target).or_default()[index].stakes = stakes;
        stakes
    }

    fn target(&mut self, site: &Site<'a>, table: Table, name: &str) -> Stakes {
        let (script, mut stakes) = (site.script, Stakes::default());
        // What a window's buttons do is a deal of its own.
        let window = Site { script, given: Given { is_in_timer: false, ..site.given.clone() } };
        match table {
            Table::Dialogs => {
                script.dialogs.get(name).into_iter().for_each(|it| self.dialog(&window, it))
            }
            Table::Menus => {
                script.menus.get(name).into_iter().for_each(|it| self.menu(&window, it))
            }
            Table::Actions => {
                if let Some(action) = script.actions.get(name) {
                    self.words(&site.clone().with("wait", Kind::Text), &action.cooldown_message);
                    stakes = self.steps(site, &action.steps);
                }
            }
        }
        stakes
    }
}
