//! A typed, bounded value: a variable, a command's argument or a dialog's input.

use std::ops::RangeInclusive;

use serde::Deserialize;
use vestibule_api::{Located, RconTemplate, Value, Within};

use super::{Name, TextTemplate};
use crate::formula::{Constant, Kind, MAX_NUMBER, as_flag, as_number, number, to_plain};

type Bound = Within<f64, { -MAX_NUMBER }, MAX_NUMBER>;

const DEFAULT_MAX_LENGTH: u16 = 64;

#[derive(Clone, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Field {
    /// A variable has its key for a name.
    pub(crate) name: Option<Name>,
    #[serde(rename = "type")]
    pub(crate) kind: Type,
    pub(crate) default: Option<Constant>,
    pub(crate) min: Option<Bound>,
    pub(crate) max: Option<Bound>,
    pub(crate) max_length: Option<Within<u16, 1, 256>>,
    #[serde(default)]
    pub(crate) options: Vec<String>,
    pub(crate) label: Option<Located<TextTemplate>>,
    /// One for each option.
    #[serde(default)]
    pub(crate) labels: Vec<Located<TextTemplate>>,
    pub(crate) step: Option<Bound>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Type {
    Integer,
    Decimal,
    Flag,
    Word,
    Text,
    Choice,
    Player,
}

impl Field {
    pub(crate) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub(crate) fn range(&self) -> RangeInclusive<f64> {
        self.min.map_or(0.0, |min| *min)..=self.max.map_or(MAX_NUMBER as f64, |max| *max)
    }

    pub(crate) fn max_length(&self) -> u16 {
        self.max_length.map_or(DEFAULT_MAX_LENGTH, |length| *length)
    }

    /// Its `default`, or else the empty value of its type.
    pub(crate) fn initial(&self) -> Value {
        let given = self.default.as_ref().and_then(|default| self.fit(&default.0));
        given.unwrap_or_else(|| match self.kind {
            Type::Integer | Type::Decimal => number(self.clamp(0.0)),
            Type::Flag => false.into(),
            _ => self.options.first().map_or("", String::as_str).into(),
        })
    }

    /// The nearest value that it can hold, if there is one.
    pub(crate) fn fit(&self, value: &Value) -> Option<Value> {
        let text = || String::from_iter(to_plain(value).chars().take(self.max_length().into()));
        match self.kind {
            Type::Integer => Some(number(self.clamp(as_number(value)?.floor()))),
            Type::Decimal => Some(number(self.clamp(as_number(value)?))),
            Type::Flag => as_flag(value).map(Value::Flag),
            Type::Word if !text().is_empty() && !RconTemplate::is_word(&text()) => None,
            Type::Word | Type::Text => Some(text().into()),
            Type::Choice => {
                let typed = to_plain(value);
                let option = self.options.iter().find(|it| it.eq_ignore_ascii_case(&typed));
                option.cloned().map(Value::Text)
            }
            Type::Player => Some(value.clone()).filter(|it| matches!(it, Value::Player(_))),
        }
    }

    fn clamp(&self, number: f64) -> f64 {
        number.max(*self.range().start()).min(*self.range().end())
    }
}

impl From<Type> for Kind {
    fn from(declared: Type) -> Self {
        match declared {
            Type::Integer | Type::Decimal => Self::Number,
            Type::Flag => Self::Flag,
            Type::Word | Type::Choice => Self::Word,
            Type::Text => Self::Text,
            Type::Player => Self::Player,
        }
    }
}
