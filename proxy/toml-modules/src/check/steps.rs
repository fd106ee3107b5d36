//! Lists of actions.

use vestibule_api::Located;

use super::{Checker, Given, Site, Table};
use crate::format::{Deed, Formulas, Name, Step};
use crate::formula::{Formula, Kind, as_number};
use crate::plan::EVERYONE;
use crate::stakes::Stakes;

/// It bounds the stack. What lies deeper is checked as if nothing led to it.
const DEEPEST: usize = 64;

impl<'a> Checker<'a> {
    pub(super) fn steps(&mut self, site: &Site<'a>, steps: &'a [Located<Step>]) -> Stakes {
        steps.iter().fold(Stakes::default(), |before, step| {
            self.condition(site, &step.condition);
            let own = self.step(site, step) | self.steps(site, &step.otherwise);
            if let Some(cause) = before.clash(own).or(own.clash(before)) {
                self.fault(site, step, cause);
            }
            before | own
        })
    }

    /// Checks what has this name, once for each way of being reached.
    pub(super) fn visit(&mut self, site: &Site<'a>, table: Table, name: &'a str) -> Stakes {
        let key = ((site.script.name.as_str(), table, name), site.given.clone());
        if self.depth == DEEPEST || self.visited.contains_key(&key) {
            return self.visited.get(&key).copied().unwrap_or_default();
        }
        self.visited.insert(key.clone(), Stakes::default());
        self.depth += 1;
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
        self.depth -= 1;
        self.visited.insert(key, stakes);
        stakes
    }

    pub(super) fn action_name<T>(&mut self, site: &Site<'a>, at: &Located<T>, name: &str) {
        if !name.contains('.') {
            self.among(site, at, "action", name, site.script.actions.keys().map(|it| &**it));
        } else if !self.is_of_module_off(name) {
            self.offered(site, at, "action", name, &self.library.offers.actions);
        }
    }

    fn step(&mut self, site: &Site<'a>, step: &'a Located<Step>) -> Stakes {
        let (script, mut stakes) = (site.script, Stakes::default());
        self.recipient(site, step);
        match &step.deed {
            Deed::Message(words)
            | Deed::ActionBar(words)
            | Deed::Refuse(words)
            | Deed::Kick(words) => {
                self.words(site, [words]);
            }
            Deed::Title(title, subtitle) => self.words(site, subtitle.iter().chain([title])),
            Deed::Sound(_) | Deed::Close => {}
            Deed::Malformed(cause) => self.fault(site, step, cause),
            Deed::Dialog(name) => {
                self.among(site, name, "dialog", name, script.dialogs.keys().map(|it| &**it));
                self.visit(site, Table::Dialogs, name);
            }
            Deed::Menu(name) => {
                self.among(site, name, "menu", name, script.menus.keys().map(|it| &**it));
                self.visit(site, Table::Menus, name);
            }
            Deed::Set(values) => self.assignments(site, values, false),
            Deed::Add(values) => self.assignments(site, values, true),
            Deed::Pay(amounts) | Deed::Charge(amounts) => {
                for (currency, amount) in amounts {
                    self.offered(
                        site,
                        amount,
                        "currency",
                        currency,
                        &self.library.offers.currencies,
                    );
                    self.amount(site, amount);
                }
                stakes.charges = matches!(step.deed, Deed::Charge(_));
                stakes.pays_another = step.to.is_some();
            }
            Deed::Give(items) => {
                items.values().for_each(|count| self.amount(site, count));
                stakes.commands = true;
            }
            Deed::Rcon { command, server, .. } => {
                for slot in command.slots() {
                    if self.name(site, command, slot) == Kind::Text {
                        let cause =
                            format!("`{{{slot}}}` is free text, which no backend command takes");
                        self.fault(
                            site,
                            command,
                            format!("{cause}; make it a `word` or a `choice`"),
                        );
                    }
                }
                if let Some(server) = server {
                    self.among(site, server, "backend", server, &self.library.offers.backends);
                }
                stakes.commands = true;
            }
            Deed::Send(world) => {
                self.world(site, Some(world));
                stakes.hands_over = true;
            }
            Deed::Run(name, with) => stakes = self.run(site, name, with),
            Deed::All(steps) => stakes = self.steps(site, steps),
            Deed::Random(steps) => {
                stakes = steps.chunks(1).fold(stakes, |all, one| all | self.steps(site, one))
            }
        }
        stakes
    }

    fn recipient(&mut self, site: &Site<'a>, step: &Step) {
        let Some(to) = &step.to else { return };
        let cause = match to.as_str() {
            EVERYONE if matches!(step.deed, Deed::Pay(_)) => {
                "`pay` goes to one player, not to everyone"
            }
            EVERYONE if site.given.is_in_timer => {
                "a timer already runs for every player: leave `to` out"
            }
            EVERYONE => return,
            name if matches!(self.name(site, to, name), Kind::Player | Kind::Unknown) => return,
            _ => "`to` is `everyone`, or the name of an argument that is a `player`",
        };
        self.fault(site, to, cause);
    }

    fn assignments(&mut self, site: &Site<'a>, values: &Formulas, adds: bool) {
        let variables = &site.script.variables;
        for (name, formula) in values {
            self.among(site, formula, "variable", name, variables.keys().map(|it| &**it));
            let Some(variable) = variables.get(name.as_str()) else { continue };
            match (Kind::from(variable.kind), &**formula) {
                (kind, _) if adds && kind != Kind::Number => {
                    self.fault(site, formula, format!("`{name}` is not a number, so use `set`"));
                }
                (Kind::Word, Formula::Literal(value)) if variable.fit(value).is_none() => {
                    self.fault(site, formula, format!("`{name}` cannot hold {}", **formula));
                }
                (Kind::Word | Kind::Text, _) => drop(self.formula(site, formula)),
                (kind, _) => self.formula_of(site, formula, kind),
            }
        }
    }

    fn amount(&mut self, site: &Site<'a>, amount: &Located<Formula>) {
        self.formula_of(site, amount, Kind::Number);
        if matches!(&**amount, Formula::Literal(value) if as_number(value).is_some_and(|it| it < 0.0))
        {
            self.fault(site, amount, "an amount is never below zero");
        }
    }

    fn run(&mut self, site: &Site<'a>, name: &'a Located<String>, with: &Formulas) -> Stakes {
        self.action_name(site, name, name);
        let action = self.library.action(site.script, name);
        let mut inner = site.clone();
        if let Some((script, _)) = action.filter(|(script, _)| script.name != site.script.name) {
            inner = Site {
                script,
                given: Given { is_in_timer: site.given.is_in_timer, ..Given::default() },
            };
        }
        for (name, formula) in with {
            Name::try_from(name.clone())
                .err()
                .into_iter()
                .for_each(|it| self.fault(site, formula, it));
            inner = inner.with(name, self.formula(site, formula));
        }
        match action {
            Some((_, name)) => self.visit(&inner, Table::Actions, name),
            None => Stakes {
                hands_over: self.library.offers.actions.contains(&**name),
                ..Stakes::default()
            },
        }
    }
}
