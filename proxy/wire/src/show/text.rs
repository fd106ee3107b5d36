//! Text as NBT components.

use vestibule_api::{Text, runtime::Style};

use crate::encode::truncate;
use crate::nbt::{self, Compound, put_compound};

/// Together these keep any text well within the client's 2 MiB budget for reading one NBT value.
const MAX_SPANS: usize = 1024;
const MAX_LENGTH: usize = 16_384;

/// Writes text as a packet's field.
pub(crate) fn put_text(out: &mut Vec<u8>, text: &Text) {
    let mut spans = spans(text);
    match (spans.next().unwrap_or_default(), spans.next()) {
        ((plain, style), None) if style == Style::default() => nbt::put_text(out, plain),
        _ => put_compound(out, |component| describe_text(component, text)),
    }
}

/// Fills in a component.
pub(super) fn describe_text(component: &mut Compound<'_>, text: &Text) {
    let mut first_two = spans(text);
    match (first_two.next().unwrap_or_default(), first_two.next()) {
        (only, None) => describe_span(component, only),
        _ => describe_spans(component, text),
    }
}

/// Fills in a component whose own style the spans inherit, unless they set theirs.
pub(super) fn describe_spans(component: &mut Compound<'_>, text: &Text) {
    component.string("text", "");
    // The client refuses an empty list.
    if spans(text).next().is_some() {
        component.list("extra", spans(text), describe_span);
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

fn spans(text: &Text) -> impl Iterator<Item = (&str, Style)> {
    let clipped = text.spans().scan(MAX_LENGTH, |room, (text, style)| {
        let text = truncate(text, *room);
        *room = room.saturating_sub(text.len());
        Some((text, style))
    });
    clipped.filter(|(text, _)| !text.is_empty()).take(MAX_SPANS)
}
