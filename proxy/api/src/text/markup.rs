//! The markup of config and locale files. Whatever is not well-formed is kept as it stands.

use super::look::Look;
use super::style::Decoration;
use super::tag::{Effect, Tag};
use super::{Color, Content, Part, Style, Text};

pub(super) fn parse(source: &str) -> Text {
    let mut parser = Parser::default();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let (head, tail) = rest.split_at(first.len_utf8());
        rest = parser.markup(first, tail).unwrap_or_else(|| {
            parser.text.push_literal(head, &parser.look);
            tail
        });
    }
    parser.text.painted()
}

#[derive(Default)]
struct Parser {
    text: Text,
    look: Look,
    /// The tags that are open, each with the look from before it.
    open: Vec<(Effect, Look)>,
}

impl Parser {
    /// Acts on the markup that begins with `first`, if any does, and returns what follows it.
    fn markup<'a>(&mut self, first: char, tail: &'a str) -> Option<&'a str> {
        match first {
            '&' if tail.starts_with('&') => Some(self.escaped(tail)),
            '\\' if tail.starts_with('<') || tail.starts_with("\\<") => Some(self.escaped(tail)),
            '&' | '§' => code(tail, &mut self.look.style),
            '<' => Tag::read(tail).and_then(|(tag, rest)| self.obey(tag).map(|()| rest)),
            _ => {
                let (content, rest) = slot(first, tail)?;
                self.text.parts.push(Part { content, look: self.look.clone() });
                Some(rest)
            }
        }
    }

    fn escaped<'a>(&mut self, source: &'a str) -> &'a str {
        let (sign, rest) = source.split_at(1);
        self.text.push_literal(sign, &self.look);
        rest
    }

    /// `None` if it closes what is not open.
    fn obey(&mut self, tag: Tag) -> Option<()> {
        match tag {
            Tag::Open(effect) => {
                let before = self.look.clone();
                effect.apply(&mut self.look);
                self.open.push((effect, before));
            }
            Tag::Close(name) => {
                let index = self.open.iter().rposition(|(effect, _)| effect.answers_to(&name))?;
                (_, self.look) = self.open.drain(index..).next()?;
            }
            Tag::Reset => (self.look, self.open) = Default::default(),
            Tag::Newline => self.text.push_literal("\n", &self.look),
        }
        Some(())
    }
}

/// Reads what follows an `&`. As in the game's own codes, a colour ends bold and its kin.
fn code<'a>(source: &'a str, style: &mut Style) -> Option<&'a str> {
    let colored = |color| Style { color: Some(color), ..Style::default() };
    if let Some(color) = source.get(..7).and_then(|hex| hex.parse().ok()) {
        *style = colored(color);
        return Some(&source[7..]);
    }
    let mut chars = source.chars();
    match chars.next()?.to_ascii_lowercase() {
        'k' => style.decorate(Decoration::Obfuscated, true),
        'l' => style.decorate(Decoration::Bold, true),
        'm' => style.decorate(Decoration::Strikethrough, true),
        'n' => style.decorate(Decoration::Underlined, true),
        'o' => style.decorate(Decoration::Italic, true),
        'r' => *style = Style::default(),
        digit => *style = colored(Color::from_code(digit)?),
    }
    Some(chars.as_str())
}

/// Reads a `{variable}` or a `%placeholder%`.
fn slot(opening: char, source: &str) -> Option<(Content, &str)> {
    let (closing, content): (_, fn(String) -> Content) = match opening {
        '{' => ('}', Content::Variable),
        '%' => ('%', Content::Placeholder),
        _ => return None,
    };
    let end = source.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-')?;
    let (name, after) = source.split_at(end);
    let after = after.strip_prefix(closing)?;
    name.starts_with(|c: char| c.is_ascii_alphabetic()).then(|| (content(name.to_owned()), after))
}
