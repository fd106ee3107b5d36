//! Items: as a slot's contents, and as NBT inside a dialog.

use vestibule_model::{Item, ItemKind, Text, item};

use crate::nbt::{Compound, put_compound};
use crate::prelude::*;
use crate::protocol::BuiltIn;
use crate::text::describe_spans;

const MAX_COUNT: u8 = 99;
const MAX_LORE_LINES: usize = 256;

/// The components that add the game's own lines to a tooltip.
const HIDDEN: [&str; 6] = [
    "attribute_modifiers",
    "potion_contents",
    "jukebox_playable",
    "instrument",
    "fireworks",
    "bundle_contents",
];

/// Writes a slot's contents.
pub(crate) fn put_item(out: &mut Vec<u8>, item: Option<&Item>, protocol: &Protocol) {
    let Some(item) = item.filter(|item| is_not_air(item.kind)) else { return out.put_varint(0) };
    let (shown, count) = (protocol.item(item.kind), item.count.clamp(1, MAX_COUNT));
    out.put_varint(count.into());
    out.put_varint(shown.id);

    let mut patch = Patch::start(out, protocol);
    if !protocol.has(Change::TooltipSplitLines) {
        patch.add("tooltip_display", |out| {
            let hidden =
                HIDDEN.iter().filter_map(|name| protocol.id_in(BuiltIn::DataComponentType, name));
            let hide_everything = false;
            out.put_bool(hide_everything);
            out.put_list(Vec::from_iter(hidden), Encode::put_varint);
        });
    }
    // The client would cut the count down to the kind's own stack size.
    if count > shown.kind.stack_size() {
        patch.add("max_stack_size", |out| out.put_varint(count.into()));
    }
    if let Some(name) = &item.name {
        patch.add("custom_name", |out| put_compound(out, |nbt| describe_name(nbt, name)));
    }
    if !item.lore.is_empty() {
        patch.add("lore", |out| {
            out.put_list(item.lore.iter().take(MAX_LORE_LINES), |out, line| {
                put_compound(out, |nbt| describe_lore(nbt, line));
            });
        });
    }
    if item.glint {
        patch.add("enchantment_glint_override", |out| out.put_bool(true));
    }
    if let Some(model) = item.model {
        patch.add("item_model", |out| out.put_string(protocol.item(model).kind.name()));
    }
}

/// Fills in the NBT form of an item that [`is_not_air`].
pub(super) fn describe_item(nbt: &mut Compound<'_>, item: &Item, protocol: &Protocol) {
    let kind = protocol.item(item.kind).kind;
    nbt.string("id", kind.name()).int("count", item.count.clamp(1, kind.stack_size()));
    nbt.compound("components", |components| {
        components.compound("tooltip_display", |display| {
            display.strings("hidden_components", &HIDDEN);
        });
        if let Some(name) = &item.name {
            components.compound("custom_name", |nbt| describe_name(nbt, name));
        }
        if !item.lore.is_empty() {
            components.list("lore", item.lore.iter().take(MAX_LORE_LINES), describe_lore);
        }
        if item.glint {
            components.bool("enchantment_glint_override", true);
        }
        if let Some(model) = item.model {
            components.string("item_model", protocol.item(model).kind.name());
        }
    });
}

/// Air is an item to the registry, but the client refuses a stack of it.
pub(super) fn is_not_air(kind: ItemKind) -> bool {
    kind != item!("air")
}

/// The client would make a name italic.
fn describe_name(nbt: &mut Compound<'_>, name: &Text) {
    describe_spans(nbt.bool("italic", false), name);
}

/// The client would make lore italic and purple.
fn describe_lore(nbt: &mut Compound<'_>, line: &Text) {
    describe_spans(nbt.bool("italic", false).string("color", "gray"), line);
}

/// A list of added components, whose count comes first.
struct Patch<'a> {
    out: &'a mut Vec<u8>,
    count_at: usize,
    protocol: &'a Protocol,
}

impl<'a> Patch<'a> {
    fn start(out: &'a mut Vec<u8>, protocol: &'a Protocol) -> Self {
        let (count_at, added, removed) = (out.len(), 0, 0);
        out.put_slice(&[added, removed]);
        Self { out, count_at, protocol }
    }

    fn add(&mut self, component: &str, value: impl FnOnce(&mut Vec<u8>)) {
        let Some(id) = self.protocol.id_in(BuiltIn::DataComponentType, component) else { return };
        self.out[self.count_at] += 1;
        self.out.put_varint(id);
        value(self.out);
    }
}
