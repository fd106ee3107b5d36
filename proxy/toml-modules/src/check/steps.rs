//! Lists of actions.

use vestibule_api::Located;

use super::{Checker, Given, Site, Table};
use crate::delivery::why_unconfirmable;
use crate::format::{Deed, Formulas, Name, Step};
use crate::formula::{Formula, Kind, as_number};
use crate::plan::EVERYONE;
use crate::stakes::Stakes;

impl<'a> Checker<'a> {
    pub(super) fn steps(&mut self, site: &Site<'a>, steps: &'a [Located<Step>]) -> Stakes {
        steps.iter().fold(Stakes::default(), |before, step| {
            self.condition(site, &step.condition);
            let (then, otherwise) = (self.step(site, step), self.steps(site, &step.otherwise));
            let refuses = then.refuses && (step.condition.is_none() || otherwise.refuses);
            let own = Stakes { refuses, ..then | otherwise };
            if let Some(cause) = before.clash(own).or(own.clash(before)) {
                self.fault(site, step, cause);
            }
            before | own
        })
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
                self.follow(site, name, site, Table::Dialogs, name);
            }
            Deed::Menu(name) => {
                self.among(site, name, "menu", name, script.menus.keys().map(|it| &**it));
                self.follow(site, name, site, Table::Menus, name);
            }
            Deed::Set(values) => {
                self.assignments(site, values, false);
                stakes.spends = values.iter().any(|(name, it)| it.subtracts_from(name));
            }
            Deed::Add(values) => {
                self.assignments(site, values, true);
                stakes.spends = values.values().any(|amount| amount.is_negative());
            }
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
                stakes.pays = !stakes.charges;
                stakes.pays_another = step.to.is_some();
            }
            Deed::Give(items) => {
                items.values().for_each(|count| self.amount(site, count));
                stakes.commands = true;
            }
            Deed::Rcon { command, expect, server } => {
                stakes.unconfirmable = why_unconfirmable(command, expect.as_deref());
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
            Deed::Random(branches) => stakes = self.random(site, step, branches),
        }
        stakes.refuses |= matches!(step.deed, Deed::Refuse(_));
        stakes
    }

    /// A roll stands until its list happens, so one that is always refused would stand for ever.
    fn random(
        &mut self,
        site: &Site<'a>,
        at: &Located<Step>,
        branches: &'a [Located<Step>],
    ) -> Stakes {
        let all = Vec::from_iter(branches.chunks(1).map(|branch| self.steps(site, branch)));
        if all.iter().any(|it| it.refuses) && !all.iter().all(|it| it.refuses) {
            let cause = "a player who rolled this `random`'s `refuse` would keep it for ever, since \
                a roll stands until its list happens; use a `message` for a blank";
            self.fault(site, at, cause);
        }
        all.into_iter().fold(Stakes::default(), |all, one| all | one)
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
            Some((_, own_name)) => self.follow(site, name, &inner, Table::Actions, own_name),
            None => Stakes {
                hands_over: self.library.offers.actions.contains(&**name),
                ..Stakes::default()
            },
        }
    }
}
