//! The error of a [`Reader`](super::reader::Reader), worded for owners.

use std::fmt::Display;

use serde::de::{Error, Expected, Unexpected};
use vestibule_model::{did_you_mean, nearest_name};

use crate::excerpt::may_be_secret;

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct ReadError {
    pub(crate) cause: String,
    /// The index of each child on the way from the root.
    pub(crate) path: Vec<usize>,
    pub(crate) is_in_key: bool,
    /// Whether it is about an unknown key that may be a misspelling of a secret's key.
    pub(crate) may_be_secret: bool,
}

impl ReadError {
    pub(crate) fn within(mut self, index: usize) -> Self {
        self.path.insert(0, index);
        self
    }

    pub(crate) fn within_key(self, index: usize) -> Self {
        Self { is_in_key: true, ..self.within(index) }
    }
}

impl Error for ReadError {
    fn custom<T: Display>(cause: T) -> Self {
        Self { cause: cause.to_string(), path: Vec::new(), is_in_key: false, may_be_secret: false }
    }

    /// It names the kind of value and never the value, which may be secret.
    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(_) => "true or false",
            Unexpected::Signed(_) | Unexpected::Unsigned(_) | Unexpected::Float(_) => "a number",
            Unexpected::Seq => "a list",
            Unexpected::Map => "a table",
            _ => "text in quotes",
        };
        Self::custom(format_args!("expected {expected}, not {found}"))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format_args!("unknown variant `{name}`{}", did_you_mean(name, known)))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        let cause = format!("unknown field `{name}`{}", did_you_mean(name, known));
        let is_secret = |key: &str| key == "url" || may_be_secret(key);
        let mut known = known.iter().copied();
        let may_be_secret = match nearest_name(name, known.clone()) {
            Some(meant) => is_secret(meant),
            None => known.any(is_secret),
        };
        Self { may_be_secret, ..Self::custom(cause) }
    }
}
