//! Formulas: conditions, amounts, and the new values of variables.
//!
//! One is parsed when its file is read. What a player typed only ever enters it as a value.

mod parse;
mod value;

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer};
use vestibule_api::Value;

pub(crate) use self::value::{Kind, LARGEST, as_flag, as_number, displayed, number, shown};

#[derive(Clone, Debug, PartialEq, JsonSchema)]
#[schemars(with = "Constant")]
pub(crate) enum Formula {
    Literal(Value),
    Name(String),
    Placeholder(String),
    Test(Test, String),
    Not(Box<Formula>),
    Binary(Operator, Box<[Formula; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Test {
    Permission,
    Module,
    World,
    Ready,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Plus,
    Minus,
    Times,
    Over,
}

/// What a formula asks of its surroundings.
pub(crate) trait Facts {
    fn value(&self, name: &str) -> Option<Value>;
    fn placeholder(&self, name: &str) -> Value;
    fn passes(&self, test: Test, subject: &str) -> bool;
}

/// An error is a sentence for the owner, with nothing in it that a player typed.
impl Formula {
    pub(crate) fn value(&self, facts: &impl Facts) -> Result<Value, String> {
        Ok(match self {
            Self::Literal(value) => value.clone(),
            Self::Name(name) => facts.value(name).ok_or_else(|| format!("{self} has no value"))?,
            Self::Placeholder(name) => facts.placeholder(name),
            Self::Test(test, subject) => facts.passes(*test, subject).into(),
            Self::Not(inner) => (!inner.flag(facts)?).into(),
            Self::Binary(operator, sides) => operator.apply(&sides[0], &sides[1], facts)?,
        })
    }

    /// Whether it is plainly below zero, as `-1` and `-2 * {count}` are.
    pub(crate) fn is_negative(&self) -> bool {
        match self {
            Self::Literal(value) => as_number(value).is_some_and(|it| it < 0.0),
            Self::Binary(Operator::Minus, sides) => {
                matches!(&sides[0], Self::Literal(value) if as_number(value) == Some(0.0))
            }
            Self::Binary(Operator::Times | Operator::Over, sides) => {
                sides[0].is_negative() != sides[1].is_negative()
            }
            _ => false,
        }
    }

    /// Whether it takes something from that variable, as `{keys} - 1` does.
    pub(crate) fn subtracts_from(&self, variable: &str) -> bool {
        let Self::Binary(Operator::Minus, sides) = self else { return false };
        matches!(&sides[0], Self::Name(name) if name == variable)
            || sides[0].subtracts_from(variable)
    }

    pub(crate) fn flag(&self, facts: &impl Facts) -> Result<bool, String> {
        as_flag(&self.value(facts)?).ok_or_else(|| format!("{self} is neither true nor false"))
    }

    pub(crate) fn number(&self, facts: &impl Facts) -> Result<f64, String> {
        as_number(&self.value(facts)?).ok_or_else(|| format!("{self} is not a number"))
    }
}

impl Operator {
    fn apply(self, left: &Formula, right: &Formula, facts: &impl Facts) -> Result<Value, String> {
        let equal = || Ok::<_, String>(value::equal(&left.value(facts)?, &right.value(facts)?));
        let numbers = || Ok::<_, String>((left.number(facts)?, right.number(facts)?));
        let compare = |holds: fn(&f64, &f64) -> bool| numbers().map(|(a, b)| holds(&a, &b).into());
        let reckon = |result: fn(f64, f64) -> f64| match numbers().map(|(a, b)| result(a, b))? {
            result if result.abs() <= LARGEST as f64 => Ok(number(result)),
            _ => Err("a formula divides by zero, or its result is too large".to_owned()),
        };
        match self {
            Self::Or => Ok((left.flag(facts)? || right.flag(facts)?).into()),
            Self::And => Ok((left.flag(facts)? && right.flag(facts)?).into()),
            Self::Equal => Ok(equal()?.into()),
            Self::Unequal => Ok((!equal()?).into()),
            Self::Less => compare(f64::lt),
            Self::AtMost => compare(f64::le),
            Self::Greater => compare(f64::gt),
            Self::AtLeast => compare(f64::ge),
            Self::Plus => reckon(|a, b| a + b),
            Self::Minus => reckon(|a, b| a - b),
            Self::Times => reckon(|a, b| a * b),
            Self::Over => reckon(|a, b| a / b),
        }
    }
}

/// Enough of it for an owner to find it by.
impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Literal(value) => write!(f, "`{}`", shown(value)),
            Self::Name(name) => write!(f, "`{{{name}}}`"),
            Self::Placeholder(name) => write!(f, "`%{name}%`"),
            Self::Test(_, subject) => write!(f, "the test of `{subject}`"),
            Self::Not(inner) => write!(f, "the opposite of {inner}"),
            Self::Binary(_, sides) => write!(f, "what is made of {} and {}", sides[0], sides[1]),
        }
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Constant::deserialize(deserializer)?.0 {
            Value::Text(source) => parse::parse(&source).map_err(D::Error::custom),
            value => Ok(Self::Literal(value)),
        }
    }
}

/// A number, a flag or a string, taken as it stands.
#[derive(Clone)]
pub(crate) struct Constant(pub(crate) Value);

impl<'de> Deserialize<'de> for Constant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ConstantVisitor).map(Self)
    }
}

impl JsonSchema for Constant {
    fn schema_name() -> Cow<'static, str> {
        "Constant".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> schemars::Schema {
        json_schema!({"anyOf": [{"type": "number"}, {"type": "boolean"}, {"type": "string"}]})
    }
}

struct ConstantVisitor;

impl Visitor<'_> for ConstantVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, true or false, or something in quotes")
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E: Error>(self, integer: i64) -> Result<Value, E> {
        self.visit_f64(integer as f64)
    }

    fn visit_f64<E: Error>(self, written: f64) -> Result<Value, E> {
        value::bounded(written).map_err(E::custom)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }
}
