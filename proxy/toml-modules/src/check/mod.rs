//! What no single value shows: that each name refers to something, and each value is of the type
//! that its place needs.
//!
//! Actions are followed from whatever starts them into the dialogs, menus and actions that they
//! lead to, so a `{name}` is accepted only if every way there gives it a value.

mod fields;
mod formulas;
mod offers;
mod steps;
mod visits;
mod windows;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use vestibule_api::{ConfigError, Located, did_you_mean};

use self::fields::Role;
pub(crate) use self::offers::add_offers;
use self::visits::Visit;
use crate::commands::SENDER;
use crate::format::{Command, HUB};
use crate::formula::Kind;
use crate::library::{Library, Script};
use crate::triggers::{FIRST, FIRST_JOIN, JOIN, QUIT};

const SIDEBAR_LINES: usize = 15;

/// They are all in one record, which should stay small.
const MOST_VARIABLES: usize = 64;

struct Checker<'a> {
    library: &'a Library,
    /// Whether every file could be read. If not, a name may be of one that could not.
    is_whole: bool,
    faults: Vec<ConfigError>,
    /// The faults as text, since a place may be reached by several ways.
    found: BTreeSet<String>,
    nodes: BTreeSet<String>,
    visited: BTreeMap<Target<'a>, Vec<Visit>>,
    depth: usize,
}

/// A file, a table of it, and a name in that.
type Target<'a> = (&'a str, Table, &'a str);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Table {
    Actions,
    Dialogs,
    Menus,
}

/// A place in a file, by what is known there.
#[derive(Clone)]
struct Site<'a> {
    script: &'a Arc<Script>,
    given: Given,
}

#[derive(Clone, Default)]
struct Given {
    names: BTreeMap<String, Kind>,
    /// What leads here is off, so any name might have a value.
    is_open: bool,
    is_in_timer: bool,
}

/// Returns the faults, and the permissions that formulas test.
pub(crate) fn check(library: &Library, is_whole: bool) -> (Vec<ConfigError>, BTreeSet<String>) {
    let (faults, found, nodes, visited) = Default::default();
    let mut checker = Checker { library, is_whole, faults, found, nodes, visited, depth: 0 };
    for site in library.scripts().map(Site::of) {
        checker.variables(&site);
        site.script.commands.values().for_each(|command| checker.command(&site, command));
        checker.triggers(&site);
        checker.displays(&site);
    }
    library.scripts().for_each(|script| checker.unreached(script));
    (checker.faults, checker.nodes)
}

impl<'a> Checker<'a> {
    fn variables(&mut self, site: &Site<'a>) {
        for (index, variable) in site.script.variables.values().enumerate() {
            self.field(site, variable, Role::Variable);
            if index == MOST_VARIABLES {
                self.fault(
                    site,
                    variable,
                    format!("a file has at most {MOST_VARIABLES} variables"),
                );
            }
        }
        site.script.currencies.values().for_each(|currency| self.words(site, [&currency.name]));
    }

    fn command(&mut self, site: &Site<'a>, command: &'a Command) {
        let mut site = self.fields(site, &command.arguments, Role::Argument);
        if let Some(subject) = &command.subject {
            let players = site.given.names.iter().filter(|(_, kind)| **kind == Kind::Player);
            let players = Vec::from_iter(players.map(|(name, _)| name.clone()));
            self.among(&site, subject, "argument of the type `player`", subject, players);
            site = site.with(SENDER, Kind::Player);
        }
        self.words(&site.clone().with("wait", Kind::Text), &command.cooldown_message);
        self.steps(&site, &command.steps);
    }

    fn triggers(&mut self, site: &Site<'a>) {
        let events = &self.library.offers.events;
        for (event, steps) in &site.script.on {
            let mut site = site.clone();
            match (event.as_str(), events.get(event)) {
                (FIRST_JOIN | QUIT, _) => {}
                (JOIN, _) => site = site.with(FIRST, Kind::Flag),
                (_, Some(values)) => {
                    site = values.iter().fold(site, |it, name| it.with(name, Kind::Unknown))
                }
                _ => {
                    site.given.is_open = true;
                    let known = events.keys().map(String::as_str).chain([FIRST_JOIN, JOIN, QUIT]);
                    if !self.is_of_module_off(event) {
                        self.among(&site, steps, "event", event, known);
                    }
                }
            }
            self.steps(&site, steps);
        }
        for timer in site.script.timers.values() {
            let site =
                Site { given: Given { is_in_timer: true, ..Given::default() }, ..site.clone() };
            let length = if timer.rotate { 1 } else { usize::MAX };
            for round in timer.steps.chunks(length) {
                self.steps(&site, round);
            }
        }
        for region in site.script.regions.values() {
            self.world(site, region.world.as_ref());
            self.steps(site, &region.enter);
            self.steps(site, &region.leave);
        }
        for (name, dialog) in
            site.script.dialogs.iter().filter(|(_, it)| it.required_until.is_some())
        {
            self.condition(site, &dialog.required_until);
            self.visit(site, Table::Dialogs, name);
        }
    }

    fn displays(&mut self, site: &Site<'a>) {
        for bar in site.script.bars.values() {
            self.condition(site, &bar.condition);
            self.words(site, [&bar.text]);
            bar.progress.iter().for_each(|progress| self.formula_of(site, progress, Kind::Number));
        }
        for waypoint in site.script.waypoints.values() {
            self.condition(site, &waypoint.condition);
            self.world(site, waypoint.world.as_ref());
        }
        if let Some(sidebar) = &site.script.sidebar {
            self.condition(site, &sidebar.condition);
            self.words(site, sidebar.lines.iter().chain([&sidebar.title]));
            if let Some(line) = sidebar.lines.get(SIDEBAR_LINES) {
                self.fault(site, line, format!("a sidebar has at most {SIDEBAR_LINES} lines"));
            }
        }
        if let Some(tab) = &site.script.tab {
            self.condition(site, &tab.condition);
            self.words(site, tab.header.iter().chain(&tab.footer));
        }
    }

    /// What nothing leads to now may be for a file that is off.
    fn unreached(&mut self, script: &'a Arc<Script>) {
        let site = Site { script, given: Given { is_open: true, ..Given::default() } };
        let actions = script.actions.keys().map(|name| (Table::Actions, name));
        let dialogs = script.dialogs.keys().map(|name| (Table::Dialogs, name));
        let menus = script.menus.keys().map(|name| (Table::Menus, name));
        // Menus add no values, so a visit that starts at one covers most that lead back to it.
        for (table, name) in actions.chain(menus).chain(dialogs) {
            self.visit(&site, table, name);
        }
    }

    fn world(&mut self, site: &Site<'a>, world: Option<&Located<String>>) {
        let known = self.library.offers.backends.iter().map(String::as_str).chain([HUB]);
        if let Some(world) = world {
            self.among(site, world, "world", world, known);
        }
    }

    fn is_of_module_off(&self, name: &str) -> bool {
        name.split_once('.')
            .is_some_and(|(module, _)| self.library.offers.modules_off.contains(module))
    }

    /// Returns whether `name` is one of `known`, which are each a `what`.
    fn among<T>(
        &mut self,
        site: &Site<'a>,
        at: &Located<T>,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> bool {
        let known = Vec::from_iter(known);
        let is_known = known.iter().any(|it| it.as_ref() == name);
        if !is_known {
            self.fault(
                site,
                at,
                format!("there is no {what} `{name}`{}", did_you_mean(name, known)),
            );
        }
        is_known
    }

    /// For a name that any module may offer.
    fn offered<T>(
        &mut self,
        site: &Site<'a>,
        at: &Located<T>,
        what: &str,
        name: &str,
        known: &BTreeSet<String>,
    ) {
        let hint = did_you_mean(name, known);
        let is_near = hint.ends_with('?');
        // A name that is near to none may well be of the file that could not be read.
        if !known.contains(name) && (self.is_whole || is_near) {
            let doubt = if is_near { "" } else { " in any module that is on" };
            self.fault(site, at, format!("there is no {what} `{name}`{doubt}{hint}"));
        }
    }

    fn fault<T>(&mut self, site: &Site<'a>, at: &Located<T>, cause: impl AsRef<str>) {
        let fault = site.script.origin.fault(at, cause);
        if self.found.insert(fault.to_string()) {
            self.faults.push(fault);
        }
    }
}

impl<'a> Site<'a> {
    fn of(script: &'a Arc<Script>) -> Self {
        Self { script, given: Given::default() }
    }

    fn with(mut self, name: &str, kind: Kind) -> Self {
        self.given.names.insert(name.to_owned(), kind);
        self
    }
}
