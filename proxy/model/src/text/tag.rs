//! The syntax of MiniMessage's tags.

use super::Color;
use super::effect::{self, Effect};

/// What stands between a `<` and its `>`.
pub(super) struct Tag {
    /// In lower case.
    pub(super) name: String,
    pub(super) args: Vec<String>,
    pub(super) is_closing: bool,
}

/// Why a tag is shown as it stands.
pub(super) enum Unobeyed {
    /// It may well be meant as text, as `<player>` is.
    Text,
    /// With the cause, for the owner.
    Fault(String),
}

impl<T: Into<String>> From<T> for Unobeyed {
    fn from(cause: T) -> Self {
        Self::Fault(cause.into())
    }
}

impl Tag {
    /// Reads what follows a `<`, up to and with the `>`.
    pub(super) fn read(source: &str) -> Result<(Self, &str), Unobeyed> {
        let unslashed = source.strip_prefix('/');
        let source = unslashed.unwrap_or(source);
        let end = source.find(|c: char| !c.is_ascii_alphanumeric() && !"!#_-".contains(c));
        let (name, mut rest) = source.split_at(end.ok_or(Unobeyed::Text)?);
        if !name.starts_with(|c: char| c.is_ascii_alphabetic() || "!#".contains(c)) {
            return Err(Unobeyed::Text);
        }
        let (name, mut args) = (name.to_ascii_lowercase(), Vec::new());
        let unended = || match effect::is_known(&name) {
            true => Unobeyed::from("its `>` or a closing quote is missing"),
            false => Unobeyed::Text,
        };
        while let Some(after) = rest.strip_prefix(':') {
            let (arg, after) = argument(after, effect::is_object(&name)).ok_or_else(unended)?;
            args.push(arg);
            rest = after;
        }
        let rest = rest.strip_prefix('>').or_else(|| rest.strip_prefix("/>"));
        let rest = rest.ok_or_else(|| if args.is_empty() { Unobeyed::Text } else { unended() })?;
        Ok((Self { name, args, is_closing: unslashed.is_some() }, rest))
    }

    /// Whether it ends `effect`, which began with a tag called `name`.
    pub(super) fn closes(&self, name: &str, effect: &Effect) -> bool {
        match effect {
            _ if self.name == name => true,
            Effect::Color(color) => {
                matches!(&*self.name, "color" | "colour" | "c")
                    || Color::from_name(&self.name) == Some(*color)
            }
            Effect::Decoration(own, _) => effect::decoration(&self.name) == Some(*own),
            Effect::Gradient(_) => matches!(&*self.name, "gradient" | "rainbow"),
            Effect::Shadow(_) => self.name == "shadow",
            _ => false,
        }
    }
}

/// In quotes, a backslash escapes the quote and itself. Where a tag `may_close_itself`, a `/` at
/// its end is not part of the argument, as it is of an address.
fn argument(source: &str, may_close_itself: bool) -> Option<(String, &str)> {
    let Some(quote) = source.chars().next().filter(|c| matches!(c, '\'' | '"')) else {
        let (bare, rest) = source.split_at(source.find([':', '>', '<'])?);
        let unslashed =
            bare.strip_suffix('/').filter(|_| may_close_itself && rest.starts_with('>'));
        return Some((unslashed.unwrap_or(bare).to_owned(), rest));
    };
    let (mut value, mut chars) = (String::new(), source[1..].chars());
    loop {
        match chars.next()? {
            '\\' if chars.as_str().starts_with([quote, '\\']) => value.extend(chars.next()),
            // An apostrophe within a word does not end it.
            c if c == quote && [":", ">", "/>"].iter().any(|it| chars.as_str().starts_with(it)) => {
                return Some((value, chars.as_str()));
            }
            c => value.push(c),
        }
    }
}
