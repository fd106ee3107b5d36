//! Turning keys and placeholders into what one player reads.

use std::sync::Arc;

use super::{Content, Style, Text};

/// A placeholder's text may hold placeholders, even itself.
const MAX_DEPTH: u8 = 8;

/// Whoever a text is for.
#[doc(hidden)]
pub trait Reader {
    fn translation(&self, key: &str) -> Option<Arc<Text>>;
    fn placeholder(&self, name: &str) -> Option<Text>;
}

/// Something that holds text.
#[doc(hidden)]
pub trait Localize {
    /// Replaces every key and placeholder with literal text.
    fn localize(&mut self, reader: &dyn Reader);

    #[must_use]
    fn localized(mut self, reader: &dyn Reader) -> Self
    where
        Self: Sized,
    {
        self.localize(reader);
        self
    }
}

impl Localize for Text {
    fn localize(&mut self, reader: &dyn Reader) {
        let mut resolver = Resolver { reader, resolved: Text::default() };
        resolver.append(self, &[], Style::default(), 0);
        *self = resolver.resolved;
    }
}

impl<T: Localize> Localize for Option<T> {
    fn localize(&mut self, reader: &dyn Reader) {
        if let Some(value) = self {
            value.localize(reader);
        }
    }
}

impl<T: Localize> Localize for [T] {
    fn localize(&mut self, reader: &dyn Reader) {
        self.iter_mut().for_each(|value| value.localize(reader));
    }
}

struct Resolver<'a> {
    reader: &'a dyn Reader,
    resolved: Text,
}

impl Resolver<'_> {
    fn append(&mut self, text: &Text, args: &[(&str, Text)], outer: Style, depth: u8) {
        if depth > MAX_DEPTH {
            return;
        }
        for part in &text.parts {
            let style = part.style.inside(outer);
            match &part.content {
                Content::Literal(literal) => self.resolved.push_literal(literal, style),
                Content::Variable(name) => match args.iter().find(|(arg, _)| arg == name) {
                    Some((_, value)) => self.append(value, &[], style, depth + 1),
                    None => self.resolved.push_literal(&format!("{{{name}}}"), style),
                },
                Content::Placeholder(name) => match self.reader.placeholder(name) {
                    Some(value) => self.append(&value, &[], style, depth + 1),
                    None => self.resolved.push_literal(&format!("%{name}%"), style),
                },
                Content::Key { key, args } => match self.reader.translation(key) {
                    Some(template) => self.append(&template, args, style, depth + 1),
                    None => self.resolved.push_literal(key, style),
                },
            }
        }
    }
}
