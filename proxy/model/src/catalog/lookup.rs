//! Finding a name in a sorted table, at compile time or at run time.

use std::cmp::Ordering;

use crate::did_you_mean;

type Names = fn() -> Vec<&'static str>;

/// A name that the game does not have.
#[derive(Clone, Debug, thiserror::Error)]
// The nearest is sought only for the message, since code also tries names that may not exist.
#[error("there is no {kind} called `{name}`{}", did_you_mean(&self.name, (self.known)()))]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    known: Names,
}

impl UnknownName {
    pub(super) fn new(kind: &'static str, name: &str, known: Names) -> Self {
        Self { kind, name: name.to_owned(), known }
    }
}

impl PartialEq for UnknownName {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.name) == (other.kind, &other.name)
    }
}

impl Eq for UnknownName {}

/// Implements what every type that is an index into a sorted table has in common.
macro_rules! named_rows {
    ($type:ident, $table:ident, $kind:literal) => {
        impl $type {
            #[doc = concat!("The ", $kind, " with this exact name, for use in constants.")]
            ///
            /// # Panics
            /// If there is none. Use [`str::parse`] for a name that is not a literal.
            pub const fn named(name: &str) -> Self {
                match $crate::catalog::lookup::search!($table, name) {
                    Some(index) => Self(index as u16),
                    None => panic!(concat!("there is no ", $kind, " with this name")),
                }
            }

            /// The name, without the `minecraft:` namespace.
            pub const fn name(self) -> &'static str {
                self.row().name
            }

            /// Its place in [`all`](Self::all), for tables. It may differ in the next release.
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            #[doc = concat!("Every ", $kind, ", in order of name.")]
            pub fn all() -> impl Iterator<Item = Self> {
                (0..$table.len() as u16).map(Self)
            }

            const fn row(self) -> &'static Row {
                &$table[self.0 as usize]
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::catalog::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let name = $crate::catalog::lookup::normalise(text);
                $crate::catalog::lookup::search!($table, name.as_str())
                    .map(|index| Self(index as u16))
                    .ok_or_else(|| $crate::catalog::UnknownName::new($kind, text, Self::names))
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        $crate::catalog::lookup::deserialize_by_name!($type, $table, $kind);
    };
}

macro_rules! deserialize_by_name {
    ($type:ident, $table:ident, $kind:literal) => {
        impl $type {
            fn names() -> Vec<&'static str> {
                $table.iter().map(|row| row.name).collect()
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                $kind.into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": "string", "enum": Self::names()})
            }
        }
    };
}

/// Binary search by `name`. A macro, because a `const fn` cannot be generic over a field.
macro_rules! search {
    ($table:ident, $name:expr) => {{
        let (mut low, mut high) = (0, $table.len());
        loop {
            if low == high {
                break None;
            }
            let middle = (low + high) / 2;
            match $crate::catalog::lookup::compare($table[middle].name, $name) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => break Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
    }};
}

pub(super) use {deserialize_by_name, named_rows, search};

/// Turns the spellings that owners use, `minecraft:stone` and `STONE`, into the table's.
pub(super) fn normalise(text: &str) -> String {
    let name = text.trim().to_ascii_lowercase();
    name.strip_prefix("minecraft:").unwrap_or(&name).to_owned()
}

pub(super) const fn compare(a: &str, b: &str) -> Ordering {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    loop {
        match (a, b) {
            ([], []) => return Ordering::Equal,
            ([], _) => return Ordering::Less,
            (_, []) => return Ordering::Greater,
            ([x, ..], [y, ..]) if *x < *y => return Ordering::Less,
            ([x, ..], [y, ..]) if *x > *y => return Ordering::Greater,
            ([_, a_rest @ ..], [_, b_rest @ ..]) => (a, b) = (a_rest, b_rest),
        }
    }
}
