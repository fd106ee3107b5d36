use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::{Player, Text, Value, tr};

/// What a player may type at one place of a [`Command`](crate::Command).
/// Anything else is refused before the handler runs, with the reason.
#[derive(Clone)]
pub struct Argument(Kind, Option<Suggester>);

type Suggester = Arc<dyn Fn(&Player) -> Vec<String> + Send + Sync>;

#[derive(Clone, Debug)]
enum Kind {
    Word,
    Rest,
    OneOf(Vec<String>),
    Integer(RangeInclusive<i64>),
    Decimal(RangeInclusive<f64>),
    Player,
    Name,
}

impl Argument {
    /// Any one word.
    pub fn word() -> Self {
        Self(Kind::Word, None)
    }

    /// The rest of the line.
    pub fn rest() -> Self {
        Self(Kind::Rest, None)
    }

    /// One of these words, which the client offers to complete.
    pub fn one_of<W: Into<String>>(words: impl IntoIterator<Item = W>) -> Self {
        Self(Kind::OneOf(words.into_iter().map(Into::into).collect()), None)
    }

    /// A whole number in `range`.
    pub fn integer(range: RangeInclusive<i64>) -> Self {
        Self(Kind::Integer(range), None)
    }

    /// A number in `range`, whole or not, with a point or a comma.
    pub fn decimal(range: RangeInclusive<f64>) -> Self {
        Self(Kind::Decimal(range), None)
    }

    /// The name of a player who is online, which the client offers to complete.
    pub fn player() -> Self {
        Self(Kind::Player, None)
    }

    /// A word for [`Context::find_player`](crate::Context::find_player): the name of someone who
    /// need not be online. The client offers to complete those who are.
    pub fn name() -> Self {
        Self(Kind::Name, None)
    }

    /// Has the client offer these words too, as they are when it asks. Others are still accepted.
    #[must_use]
    pub fn suggest(self, words: impl Fn(&Player) -> Vec<String> + Send + Sync + 'static) -> Self {
        Self(self.0, Some(Arc::new(words)))
    }

    pub(super) fn takes_the_rest(&self) -> bool {
        matches!(self.0, Kind::Rest)
    }

    pub(super) fn has_suggestions(&self) -> bool {
        self.1.is_some() || matches!(self.0, Kind::OneOf(_) | Kind::Player | Kind::Name)
    }

    pub(super) fn parse(
        &self,
        typed: &str,
        online: &dyn Fn() -> Vec<Player>,
    ) -> Result<Value, Text> {
        match &self.0 {
            Kind::Word | Kind::Rest | Kind::Name => Ok(typed.into()),
            Kind::OneOf(words) => {
                let word = words.iter().find(|word| word.eq_ignore_ascii_case(typed));
                word.map(|word| word.as_str().into()).ok_or_else(|| {
                    tr!("vestibule.command.not-one-of", typed = typed, words = words.join(", "))
                })
            }
            Kind::Integer(range) => {
                let integer = typed.parse().ok().filter(|integer| range.contains(integer));
                integer.map(Value::Integer).ok_or_else(|| {
                    let (min, max) = (*range.start(), *range.end());
                    tr!("vestibule.command.not-in-range", typed = typed, min = min, max = max)
                })
            }
            Kind::Decimal(range) => {
                let number = typed.replace(',', ".").parse().ok();
                let number = number.filter(|it: &f64| it.is_finite() && range.contains(it));
                number.map(Value::Number).ok_or_else(|| {
                    let (min, max) = (range.start().to_string(), range.end().to_string());
                    tr!("vestibule.command.not-a-number", typed = typed, min = min, max = max)
                })
            }
            Kind::Player => {
                let player = online().into_iter().find(|p| p.name().eq_ignore_ascii_case(typed));
                player
                    .map(Value::Player)
                    .ok_or_else(|| tr!("vestibule.command.not-online", typed = typed))
            }
        }
    }

    pub(super) fn suggestions(
        &self,
        asker: &Player,
        online: &dyn Fn() -> Vec<Player>,
    ) -> Vec<String> {
        let mut words = match &self.0 {
            Kind::OneOf(words) => words.clone(),
            Kind::Player | Kind::Name => {
                online().iter().map(|player| player.name().to_owned()).collect()
            }
            Kind::Word | Kind::Rest | Kind::Integer(_) | Kind::Decimal(_) => Vec::new(),
        };
        words.extend(self.1.iter().flat_map(|more| more(asker)));
        words
    }
}

impl fmt::Debug for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
