//! The markup of config and locale files. Whatever is not well-formed is kept as it stands.

use super::{Color, Content, Part, Style, Text};

pub(super) fn parse(source: &str) -> Text {
    let mut text = Text::default();
    let mut style = Style::default();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let (head, tail) = rest.split_at(first.len_utf8());
        rest = if let Some(after) = rest.strip_prefix("&&") {
            text.push_literal("&", style);
            after
        } else if let ('&' | '§', Some((changed, after))) = (first, code(tail, style)) {
            style = changed;
            after
        } else if let Some((content, after)) = slot(first, tail) {
            text.parts.push(Part { content, style });
            after
        } else {
            text.push_literal(head, style);
            tail
        };
    }
    text
}

/// Reads what follows an `&`. As in the game's own codes, a colour ends bold and its kin.
fn code(source: &str, mut style: Style) -> Option<(Style, &str)> {
    let colored = |color| Style { color: Some(color), ..Style::default() };
    if let Some(color) = source.get(..7).and_then(|hex| hex.parse().ok()) {
        return Some((colored(color), &source[7..]));
    }
    let mut chars = source.chars();
    match chars.next()?.to_ascii_lowercase() {
        'k' => style.obfuscated = true,
        'l' => style.bold = true,
        'm' => style.strikethrough = true,
        'n' => style.underlined = true,
        'o' => style.italic = true,
        'r' => style = Style::default(),
        digit => style = colored(Color::from_code(digit)?),
    }
    Some((style, chars.as_str()))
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_colour_ends_formatting() {
        let text = parse("&#7ee8fa&lA&cB&rC");
        let spans: Vec<_> = text.spans().map(|(s, style)| (s, style.color, style.bold)).collect();
        let hex = Some(Color::hex(0x7ee8fa));
        assert_eq!(spans, [("A", hex, true), ("B", Some(Color::RED), false), ("C", None, false)]);
    }

    #[test]
    fn what_is_not_markup_stays() {
        for source in ["50% of 10%", "you & I", "&#12", "{ }", "{open", "&", "&#ñññññ"] {
            assert_eq!(parse(source).to_string(), source);
        }
        assert_eq!(parse("R&&D").to_string(), "R&D");
    }

    #[test]
    fn a_value_takes_the_style_of_its_place_and_is_not_read_again() {
        let text = parse("&a{a}{b}").arg("a", "{b}§c").arg("b", 1);
        assert_eq!(text.to_string(), "{b}c1");
        assert!(text.spans().all(|(_, style)| style.color == Some(Color::GREEN)));
    }

    proptest! {
        #[test]
        fn parsing_never_adds_text(source in "[&#%{}a-f0-9ñ§ ]{0,30}") {
            prop_assert!(parse(&source).to_string().len() <= source.len());
        }
    }
}
