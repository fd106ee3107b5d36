//! Dialogs. The client disconnects on any that it finds invalid.

use azalea_protocol::packets::game::ClientboundClearDialog;

use vestibule_model::{ButtonView, DialogBody, DialogView, FieldKind, FieldView, Text};

use super::item::{describe_item, is_not_air};
use crate::prelude::*;

use crate::nbt::{Compound, put_compound};
use crate::text::describe_text;

/// A button's action is this, the dialog's token, a slash and the button's number.
pub(crate) const ACTION_PREFIX: &str = "vestibule:dialog/";
const TEXT_WIDTH: u16 = 300;

/// The client reads a dialog within a budget of 2 MiB, and counts up to 16 bytes for one of ours.
const MAX_DIALOG_BYTES: usize = 128 * 1024;

impl Writer<'_, ClientPlay> {
    /// Shows a dialog in place of any other. Its presses carry `token`.
    ///
    /// Returns false, having written nothing, for one too large for a client to read.
    pub fn show_dialog(&mut self, token: u64, dialog: &DialogView) -> bool {
        let mut nbt = Vec::new();
        put_compound(&mut nbt, |nbt| describe_dialog(nbt, token, dialog, self.protocol()));
        let fits = nbt.len() <= MAX_DIALOG_BYTES;
        if fits {
            self.packet(ClientboundPlay::ShowDialog, |body| {
                let not_from_the_registry = 0;
                body.put_varint(not_from_the_registry);
                body.put_slice(&nbt);
            });
        }
        fits
    }

    /// Closes any dialog.
    pub fn clear_dialog(&mut self) {
        self.send(ClientboundPlay::ClearDialog, ClientboundClearDialog);
    }
}

fn describe_dialog(nbt: &mut Compound<'_>, token: u64, dialog: &DialogView, protocol: &Protocol) {
    let DialogView { title, body, fields, buttons, exit, columns, escapable } = dialog;
    // A notice with no button of ours gets the client's, which only the client can act on.
    let after_action = if buttons.is_empty() && exit.is_none() { "close" } else { "none" };
    text(nbt, "title", title)
        .bool("can_close_with_escape", *escapable)
        .bool("pause", false)
        .string("after_action", after_action)
        .list("body", body, |nbt, body| describe_body(nbt, body, protocol))
        .list("inputs", fields.iter().filter(|field| can_be_shown(field)), describe_field);

    let exit_key = if buttons.is_empty() {
        nbt.string("type", "minecraft:notice");
        "action"
    } else {
        nbt.string("type", "minecraft:multi_action").int("columns", *columns.max(&1));
        nbt.list("actions", buttons.iter().enumerate(), |nbt, (number, button)| {
            describe_button(nbt, button, "minecraft:dynamic/custom", token, number);
        });
        "exit_action"
    };
    if let Some(exit) = exit {
        nbt.compound(exit_key, |nbt| {
            describe_button(nbt, exit, "minecraft:custom", token, buttons.len());
        });
    }
}

fn describe_body(nbt: &mut Compound<'_>, body: &DialogBody, protocol: &Protocol) {
    match body {
        DialogBody::Item(item, description) if is_not_air(item.kind) => {
            nbt.string("type", "minecraft:item")
                .compound("item", |nbt| describe_item(nbt, item, protocol))
                .compound("description", |nbt| describe_paragraph(nbt, description, protocol));
        }
        DialogBody::Item(_, contents) | DialogBody::Text(contents) => {
            describe_paragraph(nbt.string("type", "minecraft:plain_message"), contents, protocol);
        }
    }
}

fn describe_paragraph(nbt: &mut Compound<'_>, contents: &Text, protocol: &Protocol) {
    nbt.compound("contents", |it| describe_text(it, contents, Some(protocol)))
        .int("width", TEXT_WIDTH);
}

fn can_be_shown(field: &FieldView) -> bool {
    !matches!(&field.kind, FieldKind::Choice { options } if options.is_empty())
}

fn describe_field(nbt: &mut Compound<'_>, field: &FieldView) {
    text(nbt, "label", &field.label).string("key", &field.key());
    match &field.kind {
        FieldKind::Text { initial, max_length } => {
            let max_length = *max_length.max(&1);
            nbt.string("type", "minecraft:text")
                .int("max_length", max_length)
                .string("initial", truncate(initial, max_length.into()));
        }
        FieldKind::Flag { initial } => {
            nbt.string("type", "minecraft:boolean").bool("initial", *initial);
        }
        FieldKind::Choice { options } => {
            nbt.string("type", "minecraft:single_option");
            nbt.list("options", options, |nbt, (id, label)| {
                text(nbt, "display", label).string("id", id);
            });
        }
        FieldKind::Slider { start, end, step } => {
            nbt.string("type", "minecraft:number_range").float("start", *start).float("end", *end);
            // The game counts steps from here, and would otherwise start halfway.
            nbt.float("initial", *start);
            if step.is_finite() && *step > 0.0 {
                nbt.float("step", *step);
            }
        }
    }
}

fn describe_button(
    nbt: &mut Compound<'_>,
    button: &ButtonView,
    kind: &str,
    token: u64,
    number: usize,
) {
    text(nbt, "label", &button.label).int("width", button.width.clamp(1, 1024));
    if let Some(tooltip) = &button.tooltip {
        text(nbt, "tooltip", tooltip);
    }
    nbt.compound("action", |action| {
        action.string("type", kind).string("id", &format!("{ACTION_PREFIX}{token}/{number}"));
    });
}

fn text<'c, 'a>(nbt: &'c mut Compound<'a>, name: &str, text: &Text) -> &'c mut Compound<'a> {
    nbt.compound(name, |component| describe_text(component, text, None))
}
