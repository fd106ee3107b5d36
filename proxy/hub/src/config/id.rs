use std::borrow::Borrow;
use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;
use vestibule_api::fold_name;

/// Above that of an exhibit whose module has the longest name.
const MAX_LENGTH: usize = 100;

/// The name of a world or of a thing in it. Case does not matter, and `_` is `-`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline)]
pub(crate) struct Id(String);

impl Id {
    /// `None` for a name that could not be typed as one word of a command.
    pub(crate) fn new(written: &str) -> Option<Self> {
        let name = fold_name(written);
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        (is_word && (1..=MAX_LENGTH).contains(&name.len())).then_some(Self(name))
    }

    pub(crate) fn hub() -> Self {
        Self("hub".to_owned())
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Id {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        // The reader refuses two spellings of a longer key, but keeps `a` and `A` apart for palettes.
        if matches!(written.as_bytes(), [b'A'..=b'Z']) {
            return Err(format!(
                "write `{written}` in lower case, as a name of one letter must be"
            ));
        }
        Self::new(&written).ok_or_else(|| {
            format!("`{written}` is no name: use up to {MAX_LENGTH} of a to z, 0 to 9 and `-`")
        })
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
