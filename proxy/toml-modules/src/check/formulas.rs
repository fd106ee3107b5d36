//! The names in texts and formulas, and the types in formulas.

use vestibule_api::{Located, RconTemplate, Value};

use super::{Checker, Site};
use crate::format::{Condition, HUB, Node, Words};
use crate::formula::{Formula, Kind, Operator, Test};
use crate::scope::BUILT_IN;

impl<'a> Checker<'a> {
    pub(super) fn words<'w>(
        &mut self,
        site: &Site<'a>,
        all: impl IntoIterator<Item = &'w Located<Words>>,
    ) {
        for words in all {
            for name in &words.names {
                self.name(site, words, name);
            }
            words.placeholders.iter().for_each(|name| self.placeholder(site, words, name));
        }
    }

    pub(super) fn condition(&mut self, site: &Site<'a>, condition: &Condition) {
        condition.iter().for_each(|formula| self.formula_of(site, formula, Kind::Flag));
    }

    pub(super) fn formula_of(&mut self, site: &Site<'a>, formula: &Located<Formula>, wanted: Kind) {
        self.expect(site, formula, formula, wanted);
    }

    pub(super) fn formula(&mut self, site: &Site<'a>, formula: &Located<Formula>) -> Kind {
        self.kind(site, formula, formula)
    }

    pub(super) fn name<T>(&mut self, site: &Site<'a>, at: &Located<T>, name: &str) -> Kind {
        let (variables, given) = (&site.script.variables, &site.given.names);
        let built_in = BUILT_IN.iter().find(|(it, _)| *it == name).map(|(_, kind)| kind);
        match (variables.get(name), given.get(name).or(built_in)) {
            (Some(_), _) if given.contains_key(name) => {
                let cause = format!("here `{{{name}}}` is both a variable and a value; rename one");
                self.fault(site, at, cause);
            }
            (Some(variable), _) => return variable.kind.into(),
            (None, Some(kind)) => return *kind,
            (None, None) if site.given.is_open => {}
            (None, None) => {
                let own = variables.keys().map(|it| &**it).chain(given.keys().map(String::as_str));
                self.among(site, at, "value", name, own.chain(BUILT_IN.map(|(name, _)| name)));
            }
        }
        Kind::Unknown
    }

    fn placeholder<T>(&mut self, site: &Site<'a>, at: &Located<T>, name: &str) {
        self.offered(site, at, "placeholder", name, &self.library.offers.placeholders);
    }

    fn kind(&mut self, site: &Site<'a>, at: &Located<Formula>, part: &Formula) -> Kind {
        use Operator::*;
        let (operands, needed, result) = match part {
            Formula::Literal(Value::Flag(_)) => return Kind::Flag,
            Formula::Literal(Value::Text(text)) if RconTemplate::is_word(text) => {
                return Kind::Word;
            }
            Formula::Literal(Value::Text(_)) => return Kind::Text,
            Formula::Literal(_) => return Kind::Number,
            Formula::Name(name) => return self.name(site, at, name),
            Formula::Placeholder(name) => {
                self.placeholder(site, at, name);
                return Kind::Unknown;
            }
            Formula::Test(test, subject) => {
                self.test(site, at, *test, subject);
                return Kind::Flag;
            }
            Formula::Not(inner) => (std::slice::from_ref(&**inner), Kind::Flag, Kind::Flag),
            Formula::Binary(operator, sides) => match operator {
                Or | And => (&sides[..], Kind::Flag, Kind::Flag),
                Equal | Unequal => {
                    self.comparison(site, at, sides);
                    return Kind::Flag;
                }
                Less | AtMost | Greater | AtLeast => (&sides[..], Kind::Number, Kind::Flag),
                Plus | Minus | Times | Over => (&sides[..], Kind::Number, Kind::Number),
            },
        };
        operands.iter().for_each(|operand| self.expect(site, at, operand, needed));
        result
    }

    fn comparison(&mut self, site: &Site<'a>, at: &Located<Formula>, [left, right]: &[Formula; 2]) {
        let kinds = [self.kind(site, at, left), self.kind(site, at, right)];
        if !kinds.contains(&Kind::Unknown) && described(kinds[0]) != described(kinds[1]) {
            let [a, b] = kinds.map(described);
            self.fault(
                site,
                at,
                format!("{left} is {a} and {right} is {b}, so they are never equal"),
            );
        }
    }

    fn expect(&mut self, site: &Site<'a>, at: &Located<Formula>, part: &Formula, wanted: Kind) {
        let kind = self.kind(site, at, part);
        if kind != Kind::Unknown && described(kind) != described(wanted) {
            let is_bare = kind == Kind::Word && matches!(part, Formula::Literal(_));
            let hint = if is_bare { "; a value's name goes in {braces}" } else { "" };
            self.fault(
                site,
                at,
                format!("{part} is {}, not {}{hint}", described(kind), described(wanted)),
            );
        }
    }

    fn test(&mut self, site: &Site<'a>, at: &Located<Formula>, test: Test, subject: &str) {
        let offers = &self.library.offers;
        let modules = || offers.modules.iter().chain(&offers.modules_off).cloned();
        match test {
            Test::Permission => match Node::try_from(subject.to_owned()) {
                Ok(Node(node)) => _ = self.nodes.insert(node),
                Err(cause) => self.fault(site, at, cause),
            },
            Test::Module => self.offered(site, at, "module", subject, &modules().collect()),
            Test::World => {
                let worlds = offers.backends.iter().cloned().chain([HUB.to_owned()]);
                self.among(site, at, "world", subject, worlds.chain(modules()));
            }
            Test::Ready => self.action_name(site, at, subject),
        }
    }
}

/// Kinds that are described alike may stand for each other.
fn described(kind: Kind) -> &'static str {
    match kind {
        Kind::Number => "a number",
        Kind::Flag => "true or false",
        Kind::Word | Kind::Text | Kind::Player | Kind::Unknown => "text",
    }
}
