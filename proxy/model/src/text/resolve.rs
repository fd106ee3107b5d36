//! Turning keys and placeholders into what one player reads.

use std::cell::Cell;
use std::sync::Arc;

use super::{Argument, Content, Look, Object, Part, Text};

/// A placeholder's text may hold placeholders, even itself.
const MAX_DEPTH: u8 = 8;

/// Each level may repeat the next many times, so the whole has a bound too: more than a client shows.
const MAX_BYTES: usize = 1 << 18;

/// What a part counts for, beside its letters.
const PART_BYTES: usize = 16;

/// Whoever a text is for.
pub trait Reader {
    /// The text under `key`, in their language.
    fn translation(&self, key: &str) -> Option<Arc<Text>>;

    /// Their value for `%name%`.
    fn placeholder(&self, name: &str) -> Option<Text>;
}

impl<R: Reader> Reader for &R {
    fn translation(&self, key: &str) -> Option<Arc<Text>> {
        R::translation(self, key)
    }

    fn placeholder(&self, name: &str) -> Option<Text> {
        R::placeholder(self, name)
    }
}

/// Something that holds text.
pub trait Localize {
    /// Replaces every key and placeholder with literal text.
    fn localize(&mut self, reader: &dyn Reader);

    /// The same, by value.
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
        *self = Resolver::resolve(reader, &Cell::new(MAX_BYTES), self, &[], 0);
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
    bytes_left: &'a Cell<usize>,
    resolved: Text,
}

impl Resolver<'_> {
    fn resolve(
        reader: &dyn Reader,
        bytes_left: &Cell<usize>,
        text: &Text,
        args: &[Argument],
        depth: u8,
    ) -> Text {
        let mut resolver = Resolver { reader, bytes_left, resolved: Text::default() };
        resolver.append(text, args, &Look::default(), depth);
        resolver.resolved.painted()
    }

    fn append(&mut self, text: &Text, args: &[Argument], outer: &Look, depth: u8) {
        if depth > MAX_DEPTH {
            return;
        }
        for part in &text.parts {
            let Self { reader, bytes_left, .. } = *self;
            let Some(left) = bytes_left.get().checked_sub(PART_BYTES + part.shown().len()) else {
                return;
            };
            bytes_left.set(left);
            let mut look = part.look.inside(outer);
            let fill = |inner: &Text| Self::resolve(reader, bytes_left, inner, args, depth + 1);
            look.fill(fill);
            let look = &look;
            match &part.content {
                Content::Literal(literal) => self.resolved.push_literal(literal, look),
                Content::Object(object) => {
                    let (kind, args) =
                        (object.kind.clone(), object.args.iter().map(fill).collect());
                    let content = Content::Object(Arc::new(Object { kind, args }));
                    self.resolved.parts.push(Part { content, look: look.clone() });
                }
                Content::Variable(name) => match args.iter().find(|(arg, _)| arg == name) {
                    Some((_, value)) => self.append(value, &[], look, depth + 1),
                    None => self.resolved.push_literal(&format!("{{{name}}}"), look),
                },
                Content::Placeholder(name) => match self.reader.placeholder(name) {
                    Some(value) => self.append(&value, &[], look, depth + 1),
                    None => self.resolved.push_literal(&format!("%{name}%"), look),
                },
                Content::Key { key, args } => match self.reader.translation(key) {
                    Some(template) => self.append(&template, args, look, depth + 1),
                    None => self.resolved.push_literal(key, look),
                },
            }
        }
    }
}
