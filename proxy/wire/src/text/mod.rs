//! Text as NBT components.

mod click;

use vestibule_model::{Extras, Hover, Piece, Style, Text, TextExt};

use self::click::Click;
use crate::Protocol;
use crate::encode::truncate;
use crate::nbt::{self, Compound, put_compound};

/// Together these keep any text well within the client's 2 MiB budget for reading one NBT value.
const MAX_SPANS: usize = 1024;
const MAX_LENGTH: usize = 16_384;

/// Writes text as a packet's field, where nobody can hover over it.
pub(crate) fn put_text(out: &mut Vec<u8>, text: &Text) {
    put_text_for(out, text, None);
}

/// A hover that names an item or an entity needs the `protocol`, since one may lack it.
pub(crate) fn put_text_for(out: &mut Vec<u8>, text: &Text, protocol: Option<&Protocol>) {
    match only_span(text) {
        Some(only) if only.style == Style::default() => nbt::put_text(out, only.text),
        _ => put_compound(out, |component| describe_text(component, text, protocol)),
    }
}

/// Fills in a component.
pub(crate) fn describe_text(
    component: &mut Compound<'_>,
    text: &Text,
    protocol: Option<&Protocol>,
) {
    let mut encoder = Encoder::new(protocol);
    match only_span(text) {
        Some(only) => encoder.piece(component, &only),
        None => encoder.text(component, text),
    }
}

/// Fills in a component whose own style the spans inherit, unless they set theirs.
pub(crate) fn describe_spans(component: &mut Compound<'_>, text: &Text) {
    Encoder::new(None).text(component, text);
}

/// `None` if there are several, or if it is more than styled letters.
fn only_span(text: &Text) -> Option<Piece<'_>> {
    let mut pieces = text.pieces().filter(|piece| !piece.text.is_empty());
    let only = pieces.next().unwrap_or_default();
    let is_plain = only.extras.is_none() && only.object.is_none() && pieces.next().is_none();
    is_plain.then(|| Piece { text: truncate(only.text, MAX_LENGTH), ..only })
}

/// Encodes one text, and tracks how much more of it and its nested texts will fit.
struct Encoder<'a> {
    protocol: Option<&'a Protocol>,
    spans: usize,
    length: usize,
}

impl<'a> Encoder<'a> {
    fn new(protocol: Option<&'a Protocol>) -> Self {
        Self { protocol, spans: MAX_SPANS, length: MAX_LENGTH }
    }

    /// What the text says comes before what it does. Neighbours that do the same say so once.
    fn text(&mut self, component: &mut Compound<'_>, text: &Text) {
        let pieces = text.pieces().filter(|piece| !piece.text.is_empty());
        let pieces = Vec::from_iter(pieces.map_while(|piece| self.fit(piece)));
        if pieces.iter().all(|piece| piece.extras.is_none()) {
            return describe_children(component, pieces.iter(), |child, it| self.piece(child, it));
        }
        let runs = pieces.chunk_by(|a, b| a.extras == b.extras);
        describe_children(component, runs, |child, run| self.run(child, run));
    }

    fn run(&mut self, component: &mut Compound<'_>, run: &[Piece<'_>]) {
        match run {
            [only] => self.piece(component, only),
            _ => describe_children(component, run.iter(), |child, it| self.piece(child, it)),
        }
        if let Some(extras) = run.first().and_then(|piece| piece.extras) {
            self.extras(component, extras);
        }
    }

    fn piece(&mut self, component: &mut Compound<'_>, piece: &Piece<'_>) {
        let object = piece.object.map(|object| (object.fields(), object.values()));
        let fitting = object.filter(|(fields, values)| {
            let length = fields.iter().map(|(_, value)| value.to_string().len()).sum();
            self.take(1 + values.len(), length)
        });
        match fitting {
            None => _ = component.string("text", piece.text),
            Some((fields, values)) => {
                fields.iter().for_each(|(name, value)| _ = component.json(name, value));
                if !values.is_empty() {
                    component.list("with", values, |value, text| self.text(value, text));
                }
            }
        }
        if let Some(color) = piece.style.color {
            component.color("color", color);
        }
        piece.style.decorations().for_each(|name| _ = component.bool(name, true));
    }

    fn extras(&mut self, component: &mut Compound<'_>, extras: &Extras) {
        if let Some(argb) = extras.shadow {
            component.int("shadow_color", argb.cast_signed());
        }
        if let Some(font) = extras.font.as_ref().filter(|font| self.take(0, font.len())) {
            component.string("font", font);
        }
        let insertion = extras.insertion.as_ref().map(ToString::to_string);
        if let Some(insertion) = insertion.filter(|it| self.take(1, it.len())) {
            component.string("insertion", &insertion);
        }
        let click = extras.click.as_ref().map(|(kind, value)| (*kind, value.to_string()));
        let click = click.as_ref().and_then(|(kind, value)| Click::new(*kind, value));
        if let Some(click) = click.filter(|click| self.take(1, click.length())) {
            component.compound("click_event", |event| click.describe(event));
        }
        if let Some(hover) = extras.hover.as_ref().filter(|_| self.take(1, 0)) {
            self.hover(component, hover);
        }
    }

    fn hover(&mut self, component: &mut Compound<'_>, hover: &Hover) {
        match (hover, self.protocol) {
            (Hover::Text(text), _) => component.compound("hover_event", |event| {
                event.string("action", "show_text").compound("value", |it| self.text(it, text));
            }),
            (Hover::Item(kind, count), Some(protocol)) => {
                component.compound("hover_event", |event| {
                    let kind = protocol.item(*kind).kind;
                    event.string("action", "show_item").string("id", kind.name());
                    event.int("count", kind.stack_size().min(*count));
                })
            }
            (Hover::Entity(kind, id, name), Some(protocol)) => {
                component.compound("hover_event", |event| {
                    event.string("action", "show_entity").string("uuid", &id.to_string());
                    event.string("id", protocol.entity(*kind).kind.name());
                    if name.pieces().next().is_some() {
                        event.compound("name", |it| self.text(it, name));
                    }
                })
            }
            (_, None) => component,
        };
    }

    fn fit<'t>(&mut self, piece: Piece<'t>) -> Option<Piece<'t>> {
        let text = Some(truncate(piece.text, self.length)).filter(|text| !text.is_empty())?;
        self.spans = self.spans.checked_sub(1)?;
        self.length = self.length.saturating_sub(text.len());
        Some(Piece { text, ..piece })
    }

    /// For what is sent whole or not at all. An event weighs as much as a span.
    fn take(&mut self, spans: usize, length: usize) -> bool {
        let fits = self.spans >= spans && self.length >= length;
        if fits {
            (self.spans, self.length) = (self.spans - spans, self.length - length);
        }
        fits
    }
}

fn describe_children<T>(
    component: &mut Compound<'_>,
    children: impl Iterator<Item = T>,
    describe: impl FnMut(&mut Compound<'_>, T),
) {
    component.string("text", "");
    let mut children = children.peekable();
    // The client refuses an empty list.
    if children.peek().is_some() {
        component.list("extra", children, describe);
    }
}
