//! Text as NBT components.

use vestibule_api::Text;
use vestibule_api::runtime::{Extras, Style};

use super::click::Click;
use crate::encode::truncate;
use crate::nbt::{self, Compound, put_compound};

/// Together these keep any text well within the client's 2 MiB budget for reading one NBT value.
const MAX_SPANS: usize = 1024;
const MAX_LENGTH: usize = 16_384;

type Piece<'a> = (&'a str, Style, Option<&'a Extras>);

/// Writes text as a packet's field.
pub(crate) fn put_text(out: &mut Vec<u8>, text: &Text) {
    match only_span(text) {
        Some((plain, style)) if style == Style::default() => nbt::put_text(out, plain),
        _ => put_compound(out, |component| describe_text(component, text)),
    }
}

/// Fills in a component.
pub(super) fn describe_text(component: &mut Compound<'_>, text: &Text) {
    match only_span(text) {
        Some(only) => describe_span(component, only),
        None => describe_spans(component, text),
    }
}

/// Fills in a component whose own style the spans inherit, unless they set theirs.
pub(super) fn describe_spans(component: &mut Compound<'_>, text: &Text) {
    let mut room = Room { spans: MAX_SPANS, length: MAX_LENGTH };
    if text.pieces().all(|(.., extras)| extras.is_none()) {
        return describe_children(component, room.fit(text.spans()), describe_span);
    }
    // What the text says comes before what it does. Neighbours that do the same say so once.
    let pieces = text.pieces().map(|(text, style, extras)| (text, (style, extras)));
    let pieces = Vec::from_iter(room.fit(pieces).map(|(text, (style, does))| (text, style, does)));
    let runs = pieces.chunk_by(|(.., a), (.., b)| a == b);
    describe_children(component, runs, |child, run| describe_run(child, run, &mut room));
}

fn describe_run(component: &mut Compound<'_>, run: &[Piece<'_>], room: &mut Room) {
    match run {
        [(text, style, _)] => describe_span(component, (text, *style)),
        _ => describe_children(component, run.iter().map(|it| (it.0, it.1)), describe_span),
    }
    let [(.., Some(extras)), ..] = run else { return };
    let click = extras.click.as_ref().and_then(|(kind, value)| Click::new(*kind, value));
    if let Some(click) = click.filter(|click| room.take(click.length())) {
        component.compound("click_event", |event| click.describe(event));
    }
    if let Some(hover) = extras.hover.as_ref().filter(|_| room.take(0)) {
        component.compound("hover_event", |event| {
            event.string("action", "show_text").compound("value", |value| {
                describe_children(value, room.fit(hover.spans()), describe_span);
            });
        });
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

fn describe_span(component: &mut Compound<'_>, (text, style): (&str, Style)) {
    component.string("text", text);
    if let Some(color) = style.color {
        component.color("color", color);
    }
    let flags = [
        ("bold", style.bold),
        ("italic", style.italic),
        ("underlined", style.underlined),
        ("strikethrough", style.strikethrough),
        ("obfuscated", style.obfuscated),
    ];
    for (name, _) in flags.into_iter().filter(|(_, set)| *set) {
        component.bool(name, true);
    }
}

/// `None` if there are several, or if it does something.
fn only_span(text: &Text) -> Option<(&str, Style)> {
    let mut pieces = text.pieces().filter(|(text, ..)| !text.is_empty());
    match (pieces.next().unwrap_or_default(), pieces.next()) {
        ((text, style, None), None) => Some((truncate(text, MAX_LENGTH), style)),
        _ => None,
    }
}

/// What is left for one text, with its hovers and clicks.
struct Room {
    spans: usize,
    length: usize,
}

impl Room {
    fn fit<'a, T>(
        &mut self,
        spans: impl Iterator<Item = (&'a str, T)>,
    ) -> impl Iterator<Item = (&'a str, T)> {
        spans.filter(|(text, _)| !text.is_empty()).map_while(|(text, look)| {
            let text = Some(truncate(text, self.length)).filter(|text| !text.is_empty())?;
            self.spans = self.spans.checked_sub(1)?;
            self.length = self.length.saturating_sub(text.len());
            Some((text, look))
        })
    }

    /// An event weighs as much as a span, and is sent whole or not at all.
    fn take(&mut self, length: usize) -> bool {
        let fits = self.spans > 0 && self.length >= length;
        if fits {
            (self.spans, self.length) = (self.spans - 1, self.length - length);
        }
        fits
    }
}
